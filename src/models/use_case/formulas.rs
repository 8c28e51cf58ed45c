//! Published hours for each point. These models learn nothing.

use super::basis::{Basis, total};
use super::trapezoids;
use crate::drivers::{DriverId, Karner, Ratings};
use crate::history::{Case, Dataset, Total};
use crate::models::{Fitted, Lack, Model, Prediction};
use crate::size::Measure;
use crate::text::number::{counted, decimal};

pub(super) const HOURS_PER_USP: f64 = 2.5;
const HOURS_PER_UCP: f64 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Formula {
    Karner,
    SchneiderWinters,
    Usp,
    Fusp,
}

struct FittedFormula {
    formula: Formula,
    hours_in_unit: f64,
    data: Dataset,
}

impl Model for Formula {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        let hours_in_unit = Lack::unless_effort_unit(data)?;
        Ok(Box::new(FittedFormula { formula: *self, hours_in_unit, data: data.subset([]) }))
    }
}

impl FittedFormula {
    fn adjusted_points(&self, case: &Case) -> Result<f64, Lack> {
        let adjustment = Basis::Usp.adjustment(&self.data, case);
        let lack = |points: &str, measure: Total| {
            Lack::new(points, format!("add a `{}` column to the table", measure.column()))
        };
        match self.formula {
            Formula::Karner | Formula::SchneiderWinters => {
                let stated = case.measures.get(Total::crisp(Measure::Ucp).adjusted());
                stated.ok_or_else(|| lack("use case points", Total::crisp(Measure::Ucp)))
            }
            Formula::Usp => {
                let counted = || Some(Basis::Usp.crisp_points(case).ok()? * adjustment);
                let known =
                    case.measures.get(Total::crisp(Measure::Usp).adjusted()).or_else(counted);
                known.ok_or_else(|| lack("use case size points", Total::crisp(Measure::Usp)))
            }
            Formula::Fusp => {
                let parts = Basis::Usp.parts(case)?;
                Ok(adjustment
                    * total(&parts, |kind, count| trapezoids::weight(kind.scale(), count)))
            }
        }
    }

    /// Schneider and Winters' count, for their model only.
    fn weak_points(&self, case: &Case) -> Option<usize> {
        (self.formula == Formula::SchneiderWinters).then(|| weak_points(&self.data.ratings(case)))
    }

    fn hours_per_point(&self, case: &Case) -> f64 {
        match (self.formula, self.weak_points(case)) {
            (Formula::Usp | Formula::Fusp, _) => HOURS_PER_USP,
            (_, None | Some(0..=2)) => HOURS_PER_UCP,
            (_, Some(3..=4)) => 28.0,
            (_, Some(_)) => 36.0,
        }
    }
}

/// The environmental factors that are rated on the harmful side of 3.
fn weak_points(ratings: &Ratings) -> usize {
    let weak = |id: &DriverId| match id.driver().karner {
        Some(Karner::E(_, weight)) => weight * (ratings.get(*id) - 3.0) < 0.0,
        _ => false,
    };
    DriverId::all().filter(weak).count()
}

impl Fitted for FittedFormula {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let hours = self.adjusted_points(case)? * self.hours_per_point(case);
        let warning = self.weak_points(case).filter(|&weak| weak > 4).map(|weak| {
            format!(
                "{weak} of the 8 environmental factors are unfavourable. From 5, Schneider and \
                 Winters advise changing the project, as it is likely to fail."
            )
        });
        Prediction { warning, ..Prediction::new(hours / self.hours_in_unit) }.checked()
    }

    fn learns(&self) -> bool {
        false
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(points) = self.adjusted_points(case) else { return Vec::new() };
        let unit = match self.formula {
            Formula::Karner | Formula::SchneiderWinters => "UCP",
            Formula::Usp => "USP",
            Formula::Fusp => "FUSP",
        };
        let (points, rate) = (decimal(points, 1), self.hours_per_point(case));
        let reason = self.weak_points(case).map(|weak| {
            format!("That rate is for {}.", counted(weak, "unfavourable environmental factor"))
        });
        let sum = format!("{points} adjusted {unit} at the published {rate} h each.");
        [sum].into_iter().chain(reason).collect()
    }
}
