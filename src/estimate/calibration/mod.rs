//! What an estimate rests on.

mod actuals;
mod facts;
mod learned;
mod opinion;
mod past;
mod weights;

pub use facts::record;
pub use learned::{HistoryFile, Learned};
pub use opinion::Opinion;
pub use weights::Weights;

use super::Scope;
use super::forecast::{centre, log_variance};
use crate::drivers::Ratings;
use crate::models::range::UNCALIBRATED;
use crate::project::Project;
use crate::spec::{Basis, Rate};
use crate::text::Span;
use crate::text::number::decimal;

/// How far one team's rate lies from the default, as the variance of the logarithm.
const UNKNOWN_VARIANCE: f64 = UNCALIBRATED * UNCALIBRATED;

#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    pub factor: f64,
    /// Of the factor's logarithm.
    pub variance: f64,
    pub source: Source,
    /// All that moves the figure, each in a word or two.
    pub rests_on: Vec<&'static str>,
    /// The model that gives the total, unless it is the default one.
    pub model: Option<String>,
    /// The average staff of the model's own schedule, where it has one.
    pub people: Option<f64>,
    /// What the figure rests on, in sentences. The first is the short answer.
    pub notes: Vec<String>,
    /// What a model learned. It may name past projects, so it is kept out of reports for clients.
    pub details: Vec<String>,
    /// Why the history or the model that the project names could not be used.
    pub errors: Vec<Trouble>,
    /// What was passed over in the history, or lies outside it.
    pub doubts: Vec<Trouble>,
}

/// A message about one of the project's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    /// In the `Project:` block.
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Uncalibrated,
    Rate,
    History,
    /// A published formula, with no history to test it on.
    Model,
    /// A published formula, with a range from its errors on the history.
    TestedModel,
    Actuals,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Uncalibrated => "uncalibrated",
            Self::Rate => "rate",
            Self::History => "history",
            Self::Model | Self::TestedModel => "model",
            Self::Actuals => "actuals",
        }
    }
}

impl Calibration {
    fn new(factor: f64, variance: f64, source: Source, notes: Vec<String>) -> Self {
        let (details, errors, doubts) = Default::default();
        let rests_on = vec![match source {
            Source::Uncalibrated => "default rate",
            Source::Rate => "stated rate",
            Source::Model | Source::TestedModel => "published formula",
            Source::History | Source::Actuals => source.name(),
        }];
        let (model, people) = (None, None);
        Self { factor, variance, source, rests_on, model, people, notes, details, errors, doubts }
    }

    /// What the settings alone say.
    fn prior(project: &Project, scope: &Scope) -> Self {
        project.settings.rate.map_or_else(Self::unknown, |rate| Self::stated(rate, scope))
    }

    fn unknown() -> Self {
        let notes = vec![
            "Uncalibrated: the rate is the median of 27 published projects, and your team's may differ widely.".to_owned(),
            "To narrow the range, add a `Rate`, a `History` of finished projects, or `Actual` hours.".to_owned(),
        ];
        Self::new(1.0, UNKNOWN_VARIANCE, Source::Uncalibrated, notes)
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
        Self::new(
            centre(rate.hours) * per_point,
            variance.unwrap_or(UNKNOWN_VARIANCE),
            Source::Rate,
            notes,
        )
    }
}
