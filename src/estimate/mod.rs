//! Sizes and a calibration to hours with ranges.
//!
//! `hours = base hours * share * drivers * calibration`

mod actors;
mod calibration;
mod fit;
mod forecast;
pub(crate) mod plan;
mod scope;
pub(crate) mod sensitivity;

pub(crate) use actors::ProjectActor;
pub use calibration::Learned;
pub(crate) use calibration::{
    Calibration, Evidence, HistoryFile, Note, Opinion, SettingProblem, Source, Weights, record,
};
pub(crate) use fit::{Fit, included_by};
pub(crate) use forecast::{Forecast, ITEM_NOISE, Z80, centre, log_variance};
pub(crate) use scope::{Item, Subject};
pub use scope::{Pricing, Scope};

use rustc_hash::FxHashMap;

use crate::language::planning::is_overhead;
use crate::project::{BlockId, Project};
use crate::spec::WorkEffort;
use forecast::Share;

/// However much is spent on an unfinished item, this part of its estimate is still to come.
pub const LEAST_LEFT: f64 = 0.1;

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
    /// The part of the hours that is spent.
    pub spent: f64,
    share: Share,
}

/// The use cases' hours, which work stated in percent is a part of.
#[derive(Clone, Debug, Default)]
pub struct UseCaseHours {
    all: f64,
    by_release: FxHashMap<u64, f64>,
}

impl UseCaseHours {
    pub fn of(items: &[Item], rows: &[Row]) -> Self {
        let mut hours = Self::default();
        items.iter().zip(rows).for_each(|(item, row)| hours.add(item, row.hours));
        hours
    }

    pub fn add(&mut self, item: &Item, hours: f64) {
        if matches!(item.subject, Subject::Sized(_)) {
            self.all += hours;
            if let Some(release) = item.release {
                *self.by_release.entry(release).or_default() += hours;
            }
        }
    }

    /// Those of the work's release or, where it names none, all.
    pub fn under(&self, work: &Item) -> f64 {
        work.release.map_or(self.all, |it| self.by_release.get(&it).copied().unwrap_or(0.0))
    }
}

impl Row {
    /// `factor` multiplies base hours. `use_cases` are the hours that percent work is a part of.
    pub fn new(item: &Item, factor: f64, use_cases: f64) -> Self {
        let subject = item.subject;
        if let Some(hours) = item.actual {
            return Self { subject, hours, spent: hours, share: Share::Actual };
        }
        let (estimate, share) = match item.effort {
            Some(WorkEffort::Hours(hours)) => Share::stated(hours, false),
            Some(WorkEffort::Part(part)) => {
                let (part, share) = Share::stated(part, true);
                (part * use_cases, share)
            }
            None => (item.base * factor, Share::SIZED),
        };
        let hours = estimate.max(item.spent + LEAST_LEFT * estimate);
        Self { subject, hours, spent: item.spent, share }
    }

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
        let mut rows: Vec<Row> = scope.items.iter().map(|it| Row::new(it, factor, 0.0)).collect();
        if scope.items.iter().any(Item::is_percent_work) {
            let use_cases = UseCaseHours::of(&scope.items, &rows);
            for (item, row) in scope.items.iter().zip(&mut rows) {
                *row = Row::new(item, factor, use_cases.under(item));
            }
        }
        let total = Forecast::of(&rows, calibration.variance);
        Self { scope, calibration, rows, total }
    }

    /// What base hours are multiplied by.
    pub fn factor(&self) -> f64 {
        self.scope.pricing.drivers * self.calibration.factor
    }

    /// The hours and range of any set of rows.
    pub fn forecast<'a>(&self, rows: impl IntoIterator<Item = &'a Row>) -> Forecast {
        Forecast::of(rows, self.calibration.variance)
    }

    /// The management and testing that `Work` adds to a rate which covers them. A history's rate
    /// does not, since `record` takes the work off.
    pub fn overheads(&self, project: &Project) -> impl Iterator<Item = BlockId> {
        let has_whole_rate = project.settings.history.is_none() && self.scope.use_cases > 0;
        self.rows.iter().filter_map(move |row| match row.subject {
            Subject::Work(id) if has_whole_rate && is_overhead(project.block(id).title()) => {
                Some(id)
            }
            _ => None,
        })
    }

    /// `None` for a block that is dropped, or is neither a use case nor work.
    pub fn row(&self, block: BlockId) -> Option<&Row> {
        self.scope.position(block).map(|at| &self.rows[at])
    }
}
