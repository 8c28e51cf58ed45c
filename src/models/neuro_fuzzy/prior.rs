//! What is published, and so is believed before any history is seen.

use crate::drivers::Ratings;
use crate::drivers::cocomo::FactorId;
use crate::history::{Case, Dataset, Kind, Measure, SizeUnit};
use crate::size::USP_PER_UCP;

/// The median of Ochodek's 27 projects, with transactions counted as round trips.
pub const HOURS_PER_UCP: f64 = 12.0;
/// The variance of the logarithm of the rate among one team's projects.
pub const WITHIN_TEAM: f64 = 0.36;

/// The default effort for one unit of size, where there is one.
pub fn default_rate(data: &Dataset) -> Option<f64> {
    let SizeUnit::Measure(measure) = data.size_unit else { return None };
    let unrated = Ratings::default();
    let hours = match measure {
        Measure::BaseHours => 1.0,
        Measure::UcpCrisp | Measure::UcpFuzzy => HOURS_PER_UCP,
        Measure::UcpAdjustedCrisp | Measure::UcpAdjustedFuzzy => {
            HOURS_PER_UCP / unrated.ucp_adjustment()
        }
        Measure::UspCrisp | Measure::UspFuzzy => HOURS_PER_UCP / USP_PER_UCP,
        Measure::UspAdjustedCrisp | Measure::UspAdjustedFuzzy => {
            HOURS_PER_UCP / USP_PER_UCP / unrated.usp_adjustment()
        }
        Measure::Kloc => return None,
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
        SizeUnit::Measure(Measure::UcpAdjustedCrisp | Measure::UcpAdjustedFuzzy) => {
            ratings.multiplier() * unrated.ucp_adjustment() / ratings.ucp_adjustment()
        }
        SizeUnit::Measure(Measure::UspAdjustedCrisp | Measure::UspAdjustedFuzzy) => {
            ratings.usp_multiplier() * unrated.usp_adjustment() / ratings.usp_adjustment()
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
