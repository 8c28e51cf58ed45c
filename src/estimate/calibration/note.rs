//! The facts behind a calibration. `report::notes` words them.

use crate::history::Columns;
use crate::spec::Rate;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    DefaultRate,
    StatedRate(Rate),
    /// A model gave the total, as `factor` times the uncalibrated hours.
    Model {
        name: String,
        evidence: Evidence,
        factor: f64,
    },
    /// The model with this name has a total, and the project no use case to share it among.
    NoUseCase(String),
    /// A short history was drawn toward the stated rate.
    RateBlended,
    /// The model took the place of the stated rate.
    RateReplaced,
    /// The model's own warning, such as that the project is unlike the past ones.
    ModelWarning(String),
    /// How the history was read.
    Columns(Columns),
    /// The history has a row with this project's name.
    OwnRowLeftOut,
    /// Finished use cases took `actual` hours for `expected`, and multiply the rest by `change`.
    Actuals {
        finished: usize,
        actual: f64,
        expected: f64,
        change: f64,
    },
    /// Finished use cases taught what each kind of element costs.
    LearnedWeights,
}

/// What a history did for a model, with the number of past projects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    LearnedFrom(usize),
    /// The formula is as published, and only its range comes from the history.
    TestedOn(usize),
    None,
}
