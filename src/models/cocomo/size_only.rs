//! Equations that know nothing of a project but its lines of code.

use super::project;
use crate::history::{Case, Dataset};
use crate::models::{Fitted, Lack, Model, Prediction};
use crate::text::number::decimal;

/// `person-months = fixed + coefficient * KLOC^exponent`
#[derive(Clone, Copy)]
pub struct SizeOnly {
    fixed: f64,
    coefficient: f64,
    exponent: f64,
}

pub const BAILEY_BASILI: SizeOnly = SizeOnly { fixed: 5.5, coefficient: 0.73, exponent: 1.16 };
pub const DOTY: SizeOnly = SizeOnly { fixed: 0.0, coefficient: 5.288, exponent: 1.047 };
pub const WALSTON_FELIX: SizeOnly = SizeOnly { fixed: 0.0, coefficient: 5.2, exponent: 0.91 };
pub const HALSTEAD: SizeOnly = SizeOnly { fixed: 0.0, coefficient: 5.2, exponent: 1.5 };

impl SizeOnly {
    fn person_months(&self, kloc: f64) -> f64 {
        self.fixed + self.coefficient * kloc.powf(self.exponent)
    }
}

struct InUnit {
    equation: SizeOnly,
    person_month: f64,
}

impl Model for SizeOnly {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Ok(Box::new(InUnit { equation: *self, person_month: project::person_month(data)? }))
    }
}

impl Fitted for InUnit {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let person_months = self.equation.person_months(project::kloc(case)?);
        Prediction::new(person_months * self.person_month).checked()
    }

    fn learns(&self) -> bool {
        false
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(kloc) = project::kloc(case) else { return Vec::new() };
        let SizeOnly { fixed, coefficient, exponent } = self.equation;
        let fixed = if fixed > 0.0 { format!("{fixed} + ") } else { String::new() };
        vec![format!(
            "{fixed}{coefficient} x {} KLOC^{exponent} = {} person-months of 152 h.",
            decimal(kloc, 3),
            decimal(self.equation.person_months(kloc), 2),
        )]
    }
}
