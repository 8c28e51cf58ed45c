//! Pairs two versions of a project, and says where the change in hours comes from.
//!
//! The rows are successive differences, so they add up to the whole: use cases and work at the
//! base's settings and rate, then actors, glossary, settings, scale, drivers and calibration.
//! Each row's hours are scope, or were learned from actual hours and the history.

mod actors;
mod changes;
mod common_terms;
mod gate;
mod matching;
mod pair;
mod reasons;
mod slips;
mod stages;

pub use changes::Baseline;
pub(crate) use changes::Changes;
pub(crate) use gate::{Breach, Limit};
pub(crate) use pair::most_alike;
pub(crate) use slips::slipped_plans;

use crate::analysis::Analysis;
use crate::estimate::HistoryFile;
use crate::project::BlockId;
use common_terms::CommonTerms;
use stages::Stages;

/// Hours below this are the noise of arithmetic.
const NOISE: f64 = 1e-6;

fn without_noise(hours: f64) -> f64 {
    if hours.abs() < NOISE { 0.0 } else { hours }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Added,
    Changed,
    Removed,
    Actors,
    Glossary,
    Settings,
    Scale,
    Drivers,
    Calibration,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub kind: Kind,
    /// The use case or work in the base, and in the head.
    pub blocks: [Option<BlockId>; 2],
    pub delta: f64,
    /// `delta` without what actual hours and the history taught.
    pub scope: f64,
    /// For a change to finished work: the hours that the changed part is worth.
    pub rework: Option<f64>,
    pub reasons: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Diff {
    pub before: f64,
    /// The head's estimate, and `spent`.
    pub after: f64,
    /// What the estimate loses through changes to finished work. It is not refunded.
    pub spent: f64,
    pub rows: Vec<Row>,
    /// Whether the text changed in size, while the estimate follows a stated size that lags behind.
    pub has_stale_size: bool,
}

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub analysis: &'a Analysis,
    pub history: Option<&'a HistoryFile>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Removed => "removed",
            Self::Actors => "actors",
            Self::Glossary => "glossary",
            Self::Settings => "settings",
            Self::Drivers => "drivers",
            Self::Scale => "scale",
            Self::Calibration => "calibration",
        }
    }
}

impl Row {
    /// A row about the whole project, unless it has nothing to say.
    fn of_project(kind: Kind, delta: f64, scope: f64, reasons: Vec<String>) -> Option<Self> {
        let (delta, scope) = (without_noise(delta), without_noise(scope));
        let row = Self { kind, blocks: [None; 2], delta, scope, rework: None, reasons };
        (delta != 0.0 || scope != 0.0 || !row.reasons.is_empty()).then_some(row)
    }

    /// The hours that actual hours and the history account for.
    pub fn learned(&self) -> f64 {
        without_noise(self.delta - self.scope)
    }
}

impl Diff {
    /// A side is `None` where the project does not exist.
    pub fn new(before: Option<Version>, after: Option<Version>) -> Self {
        let (Some(base), Some(head)) = (before, after) else {
            return match (before, after) {
                (Some(base), _) => Self::of_items(base.analysis, &emptied(base.analysis)),
                (_, Some(head)) => Self::of_items(&emptied(head.analysis), head.analysis),
                _ => Self::default(),
            };
        };
        let mut diff = Self::of_items(base.analysis, head.analysis);
        let reached = diff.before + diff.rows.iter().map(|row| row.delta).sum::<f64>() - diff.spent;
        let withheld = stages::refund_through_rate(base, head, &diff.rows);
        let last = head.analysis.estimate.total.estimate + withheld;
        let stages = Stages::between(base, head, reached, last);
        diff.rows.extend(stages.rows);
        diff.has_stale_size = stages.has_stale_size;
        diff.spent += withheld;
        diff.after += withheld;
        diff
    }

    /// The rows for use cases, work and actors.
    fn of_items(before: &Analysis, after: &Analysis) -> Self {
        let terms = CommonTerms::new(&before.project, &after.project);
        let changes = Changes::new(before.into(), after, terms);
        let (mut rows, mut spent) = changes.rows();
        let (actors, spent_on_actors) = actors::row(&changes, &rows);
        spent += spent_on_actors;
        rows.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.scope.abs().total_cmp(&a.scope.abs())));
        rows.extend(actors);
        let total = |side: &Analysis| side.estimate.total.estimate;
        Self {
            before: total(before),
            after: total(after) + spent,
            spent,
            rows,
            has_stale_size: false,
        }
    }

    pub fn delta(&self) -> f64 {
        without_noise(self.after - self.before)
    }

    /// The delta without what actual hours and the history taught.
    pub fn scope(&self) -> f64 {
        without_noise(self.delta() - self.rows.iter().map(Row::learned).sum::<f64>())
    }

    /// These hours in percent of the base. `None` when there was nothing before.
    pub fn percent(&self, hours: f64) -> Option<f64> {
        (self.before > NOISE).then(|| 100.0 * hours / self.before)
    }

    pub fn sum(&self, kind: Kind, hours: fn(&Row) -> f64) -> f64 {
        self.rows.iter().filter(|row| row.kind == kind).fold(0.0, |sum, row| sum + hours(row))
    }

    pub fn rework(&self) -> f64 {
        self.rows.iter().filter_map(|row| row.rework).fold(0.0, |sum, hours| sum + hours)
    }
}

/// The project with nothing to build, at the same settings and rate.
fn emptied(analysis: &Analysis) -> Analysis {
    let project = analysis.project.with_blocks(&analysis.project.context, Vec::new());
    let mut empty = Analysis::new(project, analysis.learned.clone());
    empty.estimate.scope.pricing = analysis.estimate.scope.pricing;
    empty.estimate.calibration = analysis.estimate.calibration.clone();
    empty
}
