//! The spread of a sum of rows: lognormal, with an error that all rows share and one of each row's own.

use statrs::distribution::{ContinuousCDF, Normal};

use super::Row;
use crate::spec::values::Interval;

/// How many standard deviations an 80% range reaches to each side.
pub const Z80: f64 = crate::models::range::Z90;
/// One item's variance about its estimate, as a share of the estimate squared.
pub const ITEM_NOISE: f64 = 0.6;

/// How a row takes part in the spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Share {
    Actual,
    Open {
        noise: f64,
        /// Whether an error in the calibration moves it too.
        calibrated: bool,
    },
}

impl Share {
    pub const SIZED: Self = Self::Open { noise: ITEM_NOISE, calibrated: true };

    /// The mean and noise that give a stated range back as the 80% range.
    pub fn stated(interval: Interval, calibrated: bool) -> (f64, Self) {
        match log_variance(interval) {
            Some(variance) => (
                centre(interval) * (variance / 2.0).exp(),
                Self::Open { noise: variance.exp_m1(), calibrated },
            ),
            None => (interval.low, Self::Open { noise: ITEM_NOISE, calibrated }),
        }
    }
}

pub fn centre(interval: Interval) -> f64 {
    if interval.low == interval.high { interval.low } else { (interval.low * interval.high).sqrt() }
}

/// The variance of the logarithm for which this is the 80% range. `None` for a single figure.
pub fn log_variance(interval: Interval) -> Option<f64> {
    // Wider than a factor of 100,000 says nothing more, and would overflow.
    const WIDEST: f64 = 1e5;
    (interval.high > interval.low)
        .then(|| ((interval.high / interval.low).min(WIDEST).ln() / (2.0 * Z80)).powi(2))
}

/// Hours, with what is known of their spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub estimate: f64,
    /// The part of the estimate that is spent, on finished items and on others.
    pub spent: f64,
    /// Of the hours still to come.
    median: f64,
    deviation: f64,
}

/// Running sums, from which a forecast follows at any point.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    spent: f64,
    open: f64,
    calibrated: f64,
    noise: f64,
}

impl Sums {
    pub fn with(mut self, row: &Row) -> Self {
        self.spent += row.spent;
        if let Share::Open { noise, calibrated } = row.share {
            let left = row.hours - row.spent;
            self.open += left;
            self.calibrated += if calibrated { left } else { 0.0 };
            self.noise += noise * left * left;
        }
        self
    }

    pub fn forecast(self, variance: f64) -> Forecast {
        let Self { spent, open, calibrated, noise } = self;
        if open * open <= 0.0 {
            return Forecast { estimate: spent, spent, median: 0.0, deviation: 0.0 };
        }
        let own = (noise / (open * open)).ln_1p();
        let shared = variance * (calibrated / open).powi(2);
        Forecast {
            estimate: spent + open,
            spent,
            median: open * (-own / 2.0).exp(),
            deviation: (shared + own).sqrt(),
        }
    }
}

impl Forecast {
    pub(super) fn of<'a>(rows: impl IntoIterator<Item = &'a Row>, variance: f64) -> Self {
        rows.into_iter().fold(Sums::default(), Sums::with).forecast(variance)
    }

    pub fn plus_spent(self, hours: f64) -> Self {
        Self { estimate: self.estimate + hours, spent: self.spent + hours, ..self }
    }

    fn at(&self, deviations: f64) -> f64 {
        self.spent + self.median * (deviations * self.deviation).exp()
    }

    /// The lower end of the 80% range.
    pub fn low(&self) -> f64 {
        self.at(-Z80)
    }

    pub fn high(&self) -> f64 {
        self.at(Z80)
    }

    /// Whether nothing is left to be unsure of.
    pub fn is_certain(&self) -> bool {
        self.median == 0.0
    }

    /// The hours that are enough with this probability, which lies between 0 and 1.
    pub fn quantile(&self, probability: f64) -> f64 {
        self.at(Normal::standard().inverse_cdf(probability.clamp(1e-9, 1.0 - 1e-9)))
    }

    /// The probability that these hours are enough.
    pub fn chance_within(&self, hours: f64) -> f64 {
        let left = hours - self.spent;
        if self.is_certain() || self.deviation == 0.0 || left <= 0.0 {
            return if left >= self.median { 1.0 } else { 0.0 };
        }
        Normal::standard().cdf((left / self.median).ln() / self.deviation)
    }
}
