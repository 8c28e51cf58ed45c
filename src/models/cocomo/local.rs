//! Boehm's local calibration: the multipliers stay, and the coefficient and exponent are refitted.

use super::equations::{self, Estimate};
use super::project::{self, Columns};
use super::published::{rated, working};
use crate::history::{Case, Dataset};
use crate::models::statistics::{covariance, mean, variance};
use crate::models::{Fitted, Lack, Model, Prediction};
use crate::text::number::counted;

const LEAST_ROWS: usize = 3;
/// How far a team's own exponent is expected to lie from the published one.
const EXPONENT_DEVIATION: f64 = 0.2;
/// A history may move the exponent no further, so that more code never costs less.
const GREATEST_SHIFT: f64 = 0.5;

pub struct Local;

/// The published estimate is multiplied by `factor * KLOC^shift`.
struct Calibrated {
    factor: f64,
    shift: f64,
    columns: Columns,
    rows: usize,
}

impl Model for Local {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        let data = project::rows_with_kloc(data, LEAST_ROWS)?;
        let (columns, rows) = (Columns::of(&data)?, data.rows.len());
        let published = Calibrated { factor: 1.0, shift: 0.0, columns, rows };
        let (mut sizes, mut errors) = (Vec::new(), Vec::new());
        for row in &data.rows {
            sizes.push(project::kloc(&row.case)?.ln());
            errors.push((row.effort / published.predict(&row.case)?.effort).ln());
        }
        let shift = cautious_slope(&sizes, &errors).clamp(-GREATEST_SHIFT, GREATEST_SHIFT);
        let factor = (mean(&errors) - shift * mean(&sizes)).exp();
        Ok(Box::new(Calibrated { factor, shift, ..published }))
    }
}

/// The least-squares slope, shrunk toward zero by as much as the scatter leaves it in doubt.
fn cautious_slope(x: &[f64], y: &[f64]) -> f64 {
    let (spread, shared) = (variance(x), covariance(x, y));
    if spread < 1e-9 {
        return 0.0;
    }
    let doubt = (variance(y) - shared * shared / spread).max(0.0) / (x.len() - 2) as f64;
    shared / (spread + doubt / EXPONENT_DEVIATION.powi(2))
}

impl Calibrated {
    /// Its schedule is the published one.
    fn estimate(&self, kloc: f64, case: &Case) -> Estimate {
        let edition = self.columns.edition;
        let published = equations::estimate(edition, kloc, &self.columns.ratings(case));
        Estimate {
            coefficient: published.coefficient * self.factor,
            exponent: published.exponent + self.shift,
            person_months: published.person_months * self.factor * kloc.powf(self.shift),
            ..published
        }
    }
}

impl Fitted for Calibrated {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let estimate = self.estimate(project::kloc(case)?, case);
        Prediction::new(estimate.person_months * self.columns.person_month).checked()
    }

    fn schedule(&self, case: &Case) -> Option<f64> {
        let kloc = project::kloc(case).ok()?;
        Some(self.estimate(kloc, case).months)
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(kloc) = project::kloc(case) else { return Vec::new() };
        let (edition, projects) = (self.columns.edition, counted(self.rows, "past project"));
        let mut lines = vec![
            format!(
                "The coefficient and exponent of {} are refitted to {projects}.",
                edition.name()
            ),
            working(kloc, &self.estimate(kloc, case)),
        ];
        lines.extend(rated(&self.columns.ratings(case), edition));
        lines
    }
}
