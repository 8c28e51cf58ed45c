//! 80% ranges from out-of-sample errors, for models that give none of their own.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Range;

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

/// The spread for a model with `count` out-of-sample errors `ln(actual / estimate)` whose squares
/// add up to `squares`. Errors are taken about zero, so a biased model gets a wide range.
pub fn spread(squares: f64, count: usize) -> f64 {
    if count == 0 {
        return Z90 * UNCALIBRATED;
    }
    let freedom = count as f64 + PRIOR_ERRORS;
    t90(freedom) * ((PRIOR_ERRORS * UNCALIBRATED.powi(2) + squares) / freedom).sqrt()
}
