//! 80% ranges from out-of-sample errors, for models that give none of their own.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::evaluation::test;
use super::folds::Scheme;
use super::{Model, Range};
use crate::history::Dataset;

/// Nine tenths of a normal distribution lie below this many deviations.
pub const Z90: f64 = 1.2816;
/// The deviation of the logarithm of an estimate's error when nothing is known.
pub const UNCALIBRATED: f64 = 0.71;
/// What is known before any error is seen weighs as much as this many errors.
const PRIOR_ERRORS: f64 = 3.0;

/// The same as [`Z90`] for Student's t.
pub fn t90(freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom).map_or(Z90, |t| t.inverse_cdf(0.9))
}

impl Range {
    /// `spread` is the logarithm of the ratio of each end to the estimate.
    pub fn around(effort: f64, spread: f64) -> Self {
        Self { low: effort * (-spread).exp(), high: effort * spread.exp() }
    }
}

/// A model's squared logarithmic errors on rows that it did not learn from.
/// They are taken about zero, so a biased model gets a wide range.
#[derive(Clone, Debug)]
pub struct Errors {
    /// Each row's mean, since repeating the folds adds no evidence.
    squares: Vec<Option<f64>>,
    sum: f64,
    count: usize,
    /// Student's t for one error fewer, which every row asks for.
    t_without_one: f64,
}

impl Errors {
    /// From ratios of actual effort to estimate, each with its row.
    pub fn new(rows: usize, ratios: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let mut sums = vec![(0.0, 0.0); rows];
        for (row, ratio) in ratios {
            sums[row] = (sums[row].0 + ratio.ln().powi(2), sums[row].1 + 1.0);
        }
        let squares: Vec<Option<f64>> =
            sums.into_iter().map(|(sum, times)| (times > 0.0).then(|| sum / times)).collect();
        let (sum, count) = (squares.iter().flatten().sum(), squares.iter().flatten().count());
        Self { squares, sum, count, t_without_one: t90(count as f64 - 1.0 + PRIOR_ERRORS) }
    }

    /// Tests the model in five folds. A fold that it cannot handle adds no errors.
    pub fn measure(model: &dyn Model, data: &Dataset, seed: u64) -> Self {
        let folds = Scheme::Folds { folds: 5, repeats: 1 }.split(data.rows.len(), seed);
        let predictions = folds
            .iter()
            .flat_map(|fold| test(model, data, fold, seed))
            .flat_map(|tested| tested.predictions);
        Self::new(
            data.rows.len(),
            predictions.map(|(row, prediction)| (row, data.rows[row].effort / prediction.effort)),
        )
    }

    /// The number of projects that the model was tested on.
    pub fn count(&self) -> usize {
        self.count
    }

    /// For [`Range::around`].
    pub fn spread(&self) -> f64 {
        if self.count == 0 {
            return Z90 * UNCALIBRATED;
        }
        t90(self.count as f64 + PRIOR_ERRORS) * deviation(self.sum, self.count)
    }

    /// The same for a row that was tested, without its own error.
    pub fn spread_without(&self, row: usize) -> f64 {
        match self.squares[row] {
            Some(own) => self.t_without_one * deviation(self.sum - own, self.count - 1),
            None => self.spread(),
        }
    }
}

fn deviation(squares: f64, count: usize) -> f64 {
    ((PRIOR_ERRORS * UNCALIBRATED.powi(2) + squares) / (count as f64 + PRIOR_ERRORS)).sqrt()
}
