//! A project as the rules and the analogy see it.

use nalgebra::DVector;

use super::prior::Multipliers;
use crate::history::{Case, Dataset};
use crate::learn::vector::squared_distance;
use crate::models::statistics::{correlation, mean};
use crate::models::{Encoder, Feature};

/// An input that follows the size this closely is only another measure of it.
const LIKE_SIZE: f64 = 0.7;
/// Past this many categories, the rarest get no rule.
const MOST_CATEGORIES: usize = 100;

/// The places of the terms that come before the features' own.
pub const SIZE: usize = 1;
pub const COCOMO: usize = 2;
pub const FIRST_FEATURE: usize = 3;

pub struct Inputs {
    /// Numbers first, then categories.
    pub features: Vec<Feature>,
    pub numbers: usize,
    /// How many columns the features come from.
    pub columns: usize,
    pub multipliers: Multipliers,
    mean_log_size: f64,
    mean_cocomo: f64,
}

impl Inputs {
    pub fn fit(data: &Dataset) -> Self {
        let each = |figure: &dyn Fn(&Case) -> f64| -> Vec<f64> {
            data.rows.iter().map(|row| figure(&row.case)).collect()
        };
        let log_sizes = each(&|case| case.size.ln());
        let (mut categories, mut features): (Vec<_>, Vec<_>) = Encoder::fit(data)
            .features
            .into_iter()
            .partition(|feature| feature.category().is_some());
        features.retain(|feature| {
            correlation(&each(&|case| feature.of(case)), &log_sizes).abs() < LIKE_SIZE
        });
        if categories.len() > MOST_CATEGORIES {
            categories.sort_by_cached_key(|feature| {
                data.rows.iter().filter(|row| feature.of(&row.case) == 0.0).count()
            });
            categories.truncate(MOST_CATEGORIES);
            categories.sort_by_key(|feature| feature.column);
        }
        let numbers = features.len();
        features.append(&mut categories);
        let multipliers = Multipliers::of(data);
        Self {
            columns: features.chunk_by(|a, b| a.column == b.column).count(),
            features,
            numbers,
            mean_log_size: mean(&log_sizes),
            mean_cocomo: mean(&each(&|case| multipliers.effect(case))),
            multipliers,
        }
    }

    /// A constant, the size, COCOMO's published effect, and each feature.
    pub fn terms(&self, case: &Case) -> DVector<f64> {
        let first = [
            1.0,
            case.size.ln() - self.mean_log_size,
            self.multipliers.effect(case) - self.mean_cocomo,
        ];
        let features = self.features.iter().map(|feature| feature.of(case));
        DVector::from_iterator(
            FIRST_FEATURE + self.features.len(),
            first.into_iter().chain(features),
        )
    }

    /// The size has no part in it, so that more scope cannot pick cheaper analogues.
    pub fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        let first_category = FIRST_FEATURE + self.numbers;
        let numbers =
            squared_distance(&a[FIRST_FEATURE..first_category], &b[FIRST_FEATURE..first_category]);
        // Another category is as far away as two deviations of a number.
        let squares = numbers + 2.0 * squared_distance(&a[first_category..], &b[first_category..]);
        (squares / self.columns.max(1) as f64).sqrt()
    }
}

/// The degree, from 0 to 1, to which projects this far apart are alike.
pub fn likeness(distance: f64) -> f64 {
    (-distance).exp()
}
