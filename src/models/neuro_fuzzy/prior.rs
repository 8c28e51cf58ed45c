//! What is published, and so is believed before any history is seen.

use crate::drivers::Ratings;
use crate::drivers::cocomo::FactorId;
use crate::history::{Case, Dataset, Kind, SizeUnit, Total};

/// The median of Ochodek's 27 projects, with transactions counted as round trips.
pub const HOURS_PER_UCP: f64 = 12.0;
/// The variance of the logarithm of the rate among one team's projects.
pub const WITHIN_TEAM: f64 = 0.36;

/// The default effort for one unit of size, where there is one.
pub fn default_rate(data: &Dataset) -> Option<f64> {
    let SizeUnit::Total(total) = data.size_unit else { return None };
    let hours = match total {
        Total::BaseHours => 1.0,
        Total::Points { measure, is_adjusted, .. } => {
            let adjustment = if is_adjusted { Ratings::default().adjustment(measure) } else { 1.0 };
            HOURS_PER_UCP / measure.per_ucp() / adjustment
        }
        Total::Kloc => return None,
    };
    Some(hours / data.effort_unit.hours()?)
}

/// The logarithm of what UCP and USP ratings multiply effort by, less what the size already holds.
pub fn drivers_effect(data: &Dataset, case: &Case) -> f64 {
    let (ratings, unrated) = (data.ratings(case), Ratings::default());
    if ratings == unrated {
        return 0.0;
    }
    match data.size_unit {
        SizeUnit::Total(Total::Points { measure, is_adjusted: true, .. }) => {
            ratings.multiplier_per(measure) * unrated.adjustment(measure)
                / ratings.adjustment(measure)
        }
        _ => ratings.multiplier(),
    }
    .ln()
}

/// The columns that hold COCOMO's effort multipliers.
#[derive(Clone, Debug)]
pub struct Multipliers(Vec<usize>);

impl Multipliers {
    pub fn of(data: &Dataset) -> Self {
        let multiplies = |&column: &usize| matches!(&data.columns[column].kind, Kind::Cocomo(name) if FactorId::named(name).is_some_and(|id| !id.is_scale_factor()));
        Self((0..data.columns.len()).filter(multiplies).collect())
    }

    pub fn holds(&self, column: usize) -> bool {
        self.0.contains(&column)
    }

    /// The logarithm of their product.
    pub fn effect(&self, case: &Case) -> f64 {
        self.0.iter().filter_map(|&column| case.values[column].number()).map(f64::ln).sum()
    }
}
