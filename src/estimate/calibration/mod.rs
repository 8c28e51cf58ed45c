//! What an estimate rests on.

mod actuals;
mod facts;
mod learned;
mod note;
mod opinion;
mod past;
mod weights;

pub use facts::record;
pub use learned::{HistoryFile, Learned};
pub use note::{Evidence, Note};
pub use opinion::Opinion;
pub use weights::Weights;

use super::Scope;
use super::forecast::{centre, log_variance};
use crate::models::range::UNCALIBRATED;
use crate::project::Project;
use crate::spec::Rate;
use crate::text::Span;

/// How far one team's rate lies from the default, as the variance of the logarithm.
const UNKNOWN_VARIANCE: f64 = UNCALIBRATED * UNCALIBRATED;

#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    pub factor: f64,
    /// Of the factor's logarithm.
    pub variance: f64,
    pub source: Source,
    /// The model that gives the total, unless it is the default one.
    pub model: Option<String>,
    /// The average staff of the model's own schedule, where it has one.
    pub people: Option<f64>,
    /// What the figure rests on.
    pub notes: Vec<Note>,
    /// What a model learned. It may name past projects, so it is kept out of reports for clients.
    pub details: Vec<String>,
    /// Why the history or the model that the project names could not be used.
    pub errors: Vec<SettingProblem>,
    /// What was passed over in the history, or lies outside it.
    pub doubts: Vec<SettingProblem>,
}

/// A message about one of the project's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingProblem {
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
    fn new(factor: f64, variance: f64, source: Source, note: Note) -> Self {
        let (details, errors, doubts) = Default::default();
        let (model, people, notes) = (None, None, vec![note]);
        Self { factor, variance, source, model, people, notes, details, errors, doubts }
    }

    /// What the settings alone say.
    fn prior(project: &Project, scope: &Scope) -> Self {
        match project.settings.rate {
            Some(rate) => Self::stated(rate, scope),
            None => Self::new(1.0, UNKNOWN_VARIANCE, Source::Uncalibrated, Note::DefaultRate),
        }
    }

    fn stated(rate: Rate, scope: &Scope) -> Self {
        let per_point = scope.pricing.factor_per_hour(rate.per);
        let variance = log_variance(rate.hours).unwrap_or(UNKNOWN_VARIANCE);
        Self::new(centre(rate.hours) * per_point, variance, Source::Rate, Note::StatedRate(rate))
    }
}
