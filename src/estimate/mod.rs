//! Sizes and a calibration to hours with ranges.
//!
//! `hours = base hours * share * drivers * calibration`

mod actors;
mod calibration;
mod forecast;
pub mod plan;
mod scope;
pub mod sensitivity;

pub use actors::ProjectActor;
pub use calibration::{
    Calibration, Evidence, HistoryFile, Learned, Note, Opinion, SettingProblem, Source, Weights,
    record,
};
pub use forecast::{Forecast, ITEM_NOISE, Z80, centre, log_variance};
pub use scope::{Item, Pricing, Scope, Subject};

use crate::project::{BlockId, Project};
use crate::spec::WorkEffort;
use forecast::Share;

/// A project in hours.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub scope: Scope,
    pub calibration: Calibration,
    /// One for each of the scope's items. They add up to the total.
    pub rows: Vec<Row>,
    pub total: Forecast,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub subject: Subject,
    pub hours: f64,
    share: Share,
}

impl Row {
    /// Whether these are actual hours, which have no range.
    pub fn is_actual(&self) -> bool {
        self.share == Share::Actual
    }
}

impl Estimate {
    pub fn new(project: &Project, learned: &Learned) -> Self {
        let scope = Scope::new(project, learned.pricing(&project.settings));
        let calibration = learned.calibrate(project, &scope);
        Self::priced(scope, calibration)
    }

    pub fn priced(scope: Scope, calibration: Calibration) -> Self {
        let factor = scope.pricing.drivers * calibration.factor;
        let is_use_case = |item: &&Item| matches!(item.subject, Subject::UseCase(_));
        let use_cases: f64 = scope
            .items
            .iter()
            .filter(is_use_case)
            .map(|item| item.actual.unwrap_or(item.base * factor))
            .sum();
        let row = |item: &Item| {
            let (hours, share) = match (item.actual, item.effort) {
                (Some(actual), _) => (actual, Share::Actual),
                (None, Some(WorkEffort::Hours(hours))) => Share::stated(hours, false),
                (None, Some(WorkEffort::Part(part))) => {
                    let (part, share) = Share::stated(part, true);
                    (part * use_cases, share)
                }
                (None, None) => (item.base * factor, Share::SIZED),
            };
            Row { subject: item.subject, hours, share }
        };
        let rows: Vec<Row> = scope.items.iter().map(row).collect();
        let total = Forecast::of(&rows, calibration.variance);
        Self { scope, calibration, rows, total }
    }

    /// The hours and range of any set of rows.
    pub fn forecast<'a>(&self, rows: impl IntoIterator<Item = &'a Row>) -> Forecast {
        Forecast::of(rows, self.calibration.variance)
    }

    /// `None` for a block that is dropped, or is neither a use case nor work.
    pub fn row(&self, block: BlockId) -> Option<&Row> {
        self.scope.position(block).map(|at| &self.rows[at])
    }
}
