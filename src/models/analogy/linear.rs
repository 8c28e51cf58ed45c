//! Linear regression of the logarithm of the rate.

use nalgebra::{DMatrix, DVector};

use super::inputs::{Inputs, log_rates};
use crate::history::{Case, Dataset};
use crate::learn::vector::{dot, index_of_least};
use crate::models::statistics::mean;
use crate::models::{BadModel, Fitted, Lack, Model, Options, Prediction};
use crate::text::number::{counted, decimal};

const LEAST_ROWS: usize = 5;
const RIDGES: &[f64] = &[1e-3, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1e3, 1e4];
/// Least squares, but for what keeps repeated columns from dividing by zero.
const NO_RIDGE: &[f64] = &[1e-9];

pub struct Linear {
    ridges: &'static [f64],
}

impl Linear {
    pub fn new(options: &mut Options) -> Result<Self, BadModel> {
        Ok(Self { ridges: options.choice("ridge", &[("auto", RIDGES), ("none", NO_RIDGE)])? })
    }
}

struct Line {
    inputs: Inputs,
    intercept: f64,
    slopes: Vec<f64>,
    data: Dataset,
}

impl Model for Linear {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Lack::unless_rows(data, LEAST_ROWS)?;
        let inputs = Inputs::fit(data);
        let (points, rates) = (inputs.points(data), log_rates(data));
        let mut x = DMatrix::from_fn(points.len(), points[0].len(), |row, col| points[row][col]);
        let centre = x.row_mean();
        x.row_iter_mut().for_each(|mut row| row -= &centre);
        let level = mean(&rates);
        let slopes = ridge(x, &DVector::from_vec(rates).add_scalar(-level), self.ridges)
            .ok_or_else(|| Lack::new("values within its reach", "check the table for a slip"))?;
        let intercept = level - dot(centre.as_slice(), &slopes);
        Ok(Box::new(Line { inputs, intercept, slopes, data: data.clone() }))
    }
}

/// The slopes for centred data, at the ridge whose leave-one-out error is least.
fn ridge(x: DMatrix<f64>, y: &DVector<f64>, ridges: &[f64]) -> Option<Vec<f64>> {
    let svd = x.try_svd_unordered(true, true, f64::EPSILON, 100_000)?;
    let (u, v_t, values) = (svd.u?, svd.v_t?, svd.singular_values);
    let (along, u_squared) = (u.tr_mul(y), u.component_mul(&u));
    let left_out_error = |ridge: f64| {
        let kept = values.map(|value| value * value / (value * value + ridge));
        let residuals = y - &u * along.component_mul(&kept);
        let leverages = (&u_squared * kept).add_scalar(1.0 / y.len() as f64);
        residuals.zip_map(&leverages, |residual, leverage| residual / (1.0 - leverage)).norm()
    };
    let ridge = ridges[index_of_least(ridges.iter().map(|&ridge| left_out_error(ridge)))];
    let scaled = along.zip_map(&values, |along, value| along * value / (value * value + ridge));
    Some(v_t.tr_mul(&scaled).as_slice().to_vec())
}

impl Line {
    /// What each column multiplies this case's effort by, against the average past project.
    fn effects(&self, case: &Case) -> Vec<String> {
        let mut logs = vec![0.0; self.data.columns.len()];
        for (feature, slope) in self.inputs.encoder.features.iter().zip(&self.slopes[1..]) {
            let past: Vec<f64> = self.data.rows.iter().map(|row| feature.of(&row.case)).collect();
            logs[feature.column] += slope * (feature.of(case) - mean(&past));
        }
        let mut effects: Vec<_> = self.data.columns.iter().zip(logs).collect();
        effects.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let largest = effects.iter().take(5).filter(|(_, log)| log.abs() >= 0.01);
        largest.map(|(column, log)| format!("{} x{}", column.name, decimal(log.exp(), 2))).collect()
    }
}

impl Fitted for Line {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let log_rate = self.intercept + dot(&self.slopes, &self.inputs.point(case));
        Prediction::new(case.size * log_rate.exp()).checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let mut lines = vec![format!(
            "Over {}, effort grows as size^{} when all else is equal.",
            counted(self.data.rows.len(), "past project"),
            decimal(1.0 + self.slopes[0] / self.inputs.size_deviation, 2),
        )];
        let effects = self.effects(case).join(", ");
        if !effects.is_empty() {
            lines.push(format!("Against the average past project: {effects}."));
        }
        lines
    }
}
