use std::ops::{Add, Mul};

use super::{ByMeasure, Scale};

/// A size in one measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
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

/// A size in every measure.
pub type Sizes = ByMeasure<Points>;

impl Sizes {
    pub fn fuzzy(self) -> ByMeasure<f64> {
        self.map(|points| points.fuzzy)
    }
}

impl Add for Sizes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(|measure| self[measure] + other[measure])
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
