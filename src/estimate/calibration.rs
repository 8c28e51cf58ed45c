//! What an estimate rests on.

use std::sync::Arc;

use super::Scope;
use super::forecast::{centre, log_variance};
use crate::drivers::Ratings;
use crate::project::Project;
use crate::spec::{Basis, Rate};
use crate::text::number::decimal;

/// How far one team's rate lies from the default, as the variance of the logarithm.
const UNKNOWN_VARIANCE: f64 = 0.71 * 0.71;

#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    pub factor: f64,
    /// Of the factor's logarithm.
    pub variance: f64,
    pub source: Source,
    /// What the figure rests on, in sentences. The first is the short answer.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Uncalibrated,
    Rate,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Uncalibrated => "uncalibrated",
            Self::Rate => "rate",
        }
    }
}

/// The bytes of the table that `History` names, or why they could not be read.
pub type HistoryFile = Result<Arc<[u8]>, String>;

/// What is slow to learn about a team. It outlives edits, for as long as it [suits](Self::suits).
#[derive(Debug, Default)]
pub struct Learned {}

impl Learned {
    pub fn new(_project: &Project, _history: Option<&HistoryFile>) -> Self {
        Self {}
    }

    pub fn suits(&self, _project: &Project, _history: Option<&HistoryFile>) -> bool {
        true
    }

    pub fn calibrate(&self, project: &Project, scope: &Scope) -> Calibration {
        project
            .settings
            .rate
            .map_or_else(Calibration::unknown, |rate| Calibration::stated(rate, scope))
    }
}

impl Calibration {
    fn unknown() -> Self {
        let notes = vec![
            "Uncalibrated: the rate is the median of 27 published projects, and your team's may differ widely.".to_owned(),
            "To narrow the range, add a `Rate`, a `History` of finished projects, or `Actual` hours.".to_owned(),
        ];
        Self { factor: 1.0, variance: UNKNOWN_VARIANCE, source: Source::Uncalibrated, notes }
    }

    /// A rate is per adjusted point, and the drivers' multiplier is 1 when nothing is rated. So
    /// the factor carries the adjustment of unrated drivers.
    fn stated(rate: Rate, scope: &Scope) -> Self {
        let unrated = Ratings::default();
        let (unit, per_point) = match rate.per {
            Basis::Usp => ("USP", unrated.usp_adjustment() / scope.pricing.hours_per_usp()),
            _ => ("UCP", unrated.ucp_adjustment() / scope.pricing.hours_per_ucp()),
        };
        let variance = log_variance(rate.hours);
        let (low, high) = (decimal(rate.hours.low, 2), decimal(rate.hours.high, 2));
        let notes = match variance {
            Some(_) => vec![format!("Your stated rate of {low}-{high} h per adjusted {unit}.")],
            None => vec![
                format!("Your stated rate of {low} h per adjusted {unit}."),
                "To narrow the range, state the rate as an 80% range, or add a `History`."
                    .to_owned(),
            ],
        };
        Self {
            factor: centre(rate.hours) * per_point,
            variance: variance.unwrap_or(UNKNOWN_VARIANCE),
            source: Source::Rate,
            notes,
        }
    }
}
