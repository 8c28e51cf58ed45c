use std::iter::Sum;
use std::ops::{Add, Mul};

use super::Scale;

/// A size in one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    /// By the published classes.
    pub crisp: f64,
    /// What the lens shows and hours follow.
    pub fuzzy: f64,
}

impl Points {
    pub fn exactly(points: f64) -> Self {
        Self { crisp: points, fuzzy: points }
    }

    pub fn weighed(scale: Scale, count: u32, fuzzy_count: u32) -> Self {
        Self { crisp: scale.crisp(count), fuzzy: scale.fuzzy(fuzzy_count) }
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { crisp: self.crisp + other.crisp, fuzzy: self.fuzzy + other.fuzzy }
    }
}

impl Mul<f64> for Points {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { crisp: self.crisp * factor, fuzzy: self.fuzzy * factor }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::default(), Add::add)
    }
}
