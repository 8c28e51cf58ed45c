//! What a change costs, in words that every format shares.

mod json;
mod markdown;
mod text;

pub use json::json;
pub use markdown::markdown;
pub use text::text;

use super::figures;
use crate::analysis::Analysis;
use crate::diff::{Breach, Diff, Kind, Limit, Row};
use crate::estimate::Source;
use crate::project::BlockId;
use crate::spec::Block;
use crate::text::Severity;
use crate::text::number::{counted, decimal, rounded, signed};
use crate::text::words::shortened;

/// One project's part of the report.
pub struct Compared<'a> {
    /// The project's folder, relative and with `/`.
    pub root: String,
    /// The base and the head.
    pub sides: [Option<&'a Analysis>; 2],
    /// The head or, for a removed project, the base.
    pub latest: &'a Analysis,
    pub diff: Diff,
    /// The head's blocks that have an error.
    pub errors: Vec<BlockId>,
    /// How many files of either side the figures leave out.
    pub unreadable: usize,
    /// Sentences about how the two sides were read.
    pub caveats: Vec<String>,
    pub breaches: Vec<Breach>,
}

const LONGEST_NAME: usize = 120;

fn hours(delta: f64) -> String {
    format!("{} h", signed(delta))
}

/// The first few, and how many more there are.
fn listed(mut parts: Vec<String>, most: usize, separator: &str) -> String {
    let more = parts.len().saturating_sub(most);
    parts.truncate(most);
    parts.extend((more > 0).then(|| format!("and {more} more")));
    parts.join(separator)
}

impl<'a> Compared<'a> {
    pub fn name(&self) -> String {
        shortened(&self.latest.project.name, LONGEST_NAME)
    }

    fn cost(&self, hours: f64) -> Option<f64> {
        Some(hours * self.latest.project.settings.hourly_cost.as_ref()?.amount)
    }

    /// `+9880 EUR`
    fn money(&self, hours: f64) -> Option<String> {
        let currency = figures::currency(self.latest.project.settings.hourly_cost.as_ref()?);
        Some(format!("{} {currency}", signed(self.cost(hours)?)))
    }

    /// `Library lending: 1240 h -> 1344 h (+104 h, +8%; +9880 EUR)`. The folder tells projects
    /// with one name apart.
    fn headline(&self, all: &[Self]) -> String {
        let is_named_so = |other: &&Self| other.latest.project.name == self.latest.project.name;
        let has_namesake = all.iter().filter(is_named_so).nth(1).is_some();
        let place = if has_namesake { format!(" ({})", self.root) } else { String::new() };
        let (name, diff) = (self.name() + &place, &self.diff);
        if diff.rows.is_empty() {
            let reach = if self.unreadable > 0 { " in what could be read" } else { "" };
            return format!("{name}: no change{reach}");
        }
        let percent = diff.percent().map(|percent| {
            let shown = if percent.abs() < 1.0 { percent } else { percent.round() };
            format!(", {}%", signed(shown))
        });
        let money = self.money(diff.delta()).map(|money| format!("; {money}"));
        let change =
            hours(diff.delta()) + &percent.unwrap_or_default() + &money.unwrap_or_default();
        format!("{name}: {} h -> {} h ({change})", rounded(diff.before), rounded(diff.after))
    }

    /// The row's block in the head or, where that has none, in the base.
    fn block(&self, row: &Row) -> Option<(&'a Analysis, BlockId)> {
        [1, 0].into_iter().find_map(|side| self.sides[side].zip(row.blocks[side]))
    }

    fn subject(&self, row: &Row) -> Option<&'a Block> {
        self.block(row).map(|(analysis, id)| analysis.project.block(id))
    }

    /// Whether the row's block has an error on either side.
    fn is_doubtful(&self, row: &Row) -> bool {
        let mut blocks =
            [0, 1].into_iter().filter_map(|side| self.sides[side].zip(row.blocks[side]));
        blocks.any(|(side, id)| side.findings(id).any(|found| found.severity == Severity::Error))
    }

    fn reasons(&self, row: &Row) -> Vec<String> {
        let rework = row.rework.map(|worth| match self.money(worth) {
            _ if worth == 0.0 => "rework of finished work, at equal size".to_owned(),
            Some(money) => {
                format!("rework of finished work, worth {} h ({})", rounded(worth), &money[1..])
            }
            None => format!("rework of finished work, worth {} h", rounded(worth)),
        });
        let doubt = self.is_doubtful(row).then(|| "counted despite errors".to_owned());
        rework.into_iter().chain(doubt).chain(row.reasons.iter().cloned()).collect()
    }

    /// A row's hours, money, kind, subject and reasons.
    fn cells(&self, row: &Row) -> [String; 5] {
        const MOST_REASONS: usize = 10;
        let reasons = self.reasons(row).iter().map(|it| shortened(it, 2 * LONGEST_NAME)).collect();
        [
            hours(row.delta),
            self.money(row.delta).unwrap_or_default(),
            if row.rework.is_some() { "rework" } else { row.kind.name() }.to_owned(),
            self.subject(row)
                .map(|block| shortened(&block.name(), LONGEST_NAME))
                .unwrap_or_default(),
            listed(reasons, MOST_REASONS, "; "),
        ]
    }

    /// What stands under the rows.
    fn notes(&self) -> Vec<String> {
        let diff = &self.diff;
        let kinds = [Kind::Added, Kind::Changed, Kind::Removed];
        let [added, changed, removed] = kinds.map(|kind| hours(diff.sum(kind)));
        let mut notes = Vec::new();
        if diff.rows.iter().filter(|row| kinds.contains(&row.kind)).nth(1).is_some() {
            notes.push(format!("Added {added}, changed {changed}, removed {removed}."));
        }
        if diff.rework() > 0.0 {
            notes.push(format!("The rework is worth {} h.", rounded(diff.rework())));
        }
        if diff.spent > 0.0 {
            let spent = rounded(diff.spent);
            notes.push(format!("Finished work refunds nothing, so the total keeps {spent} h that the estimate lost."));
        }
        notes.extend(self.sides[1].map(estimate));
        notes.extend(self.doubts());
        notes
    }

    fn doubts(&self) -> Vec<String> {
        let project = &self.latest.project;
        let place = |&id: &BlockId| {
            let line = project.placed(id).line + 1;
            format!("{}:{line}", shortened(&project.file(id).path, LONGEST_NAME))
        };
        let name = |id: &BlockId| match project.block(*id) {
            block if block.planning().is_some() => {
                format!("{} ({})", shortened(&block.name(), LONGEST_NAME), place(id))
            }
            _ => format!("the whole project ({})", place(id)),
        };
        let errors = (!self.errors.is_empty()).then(|| {
            let names = listed(self.errors.iter().map(name).collect(), 5, ", ");
            format!("Errors may affect the figures of {names}; `reqlens check` shows them.")
        });
        let files = counted(self.unreadable, "file");
        let unreadable = (self.unreadable > 0)
            .then(|| format!("The figures leave out {files} that cannot be read."));
        errors.into_iter().chain(unreadable).chain(self.caveats.iter().cloned()).collect()
    }

    pub fn breach_sentences(&self) -> Vec<String> {
        let (added, total) = (decimal(self.diff.delta(), 1), decimal(self.diff.after, 1));
        let sentence = |breach: &Breach| match *breach {
            Breach::Increase(Limit::Hours(most)) => {
                format!("the change adds {added} h, more than the limit of {} h", decimal(most, 1))
            }
            Breach::Increase(Limit::Percent(most)) => format!(
                "the change adds {added} h, more than the limit of {}% of {} h",
                decimal(most, 2),
                decimal(self.diff.before, 1)
            ),
            Breach::Budget(budget) => {
                format!("the total of {total} h is over the budget of {} h", decimal(budget, 1))
            }
        };
        self.breaches.iter().map(sentence).collect()
    }
}

fn estimate(head: &Analysis) -> String {
    let (total, settings) = (&head.estimate.total, &head.project.settings);
    let is_uncalibrated = head.estimate.calibration.source == Source::Uncalibrated;
    let mark = if is_uncalibrated { ", uncalibrated" } else { "" };
    let budget = figures::budget(total, settings).map(|chance| format!("; {chance}"));
    format!("The estimate is now {}{mark}{}.", figures::hours(total), budget.unwrap_or_default())
}

/// `All 3 projects: +40 h`, where there are several.
fn overall(projects: &[Compared]) -> Option<String> {
    let delta = projects.iter().map(|project| project.diff.delta()).sum();
    (projects.len() > 1).then(|| format!("All {} projects: {}", projects.len(), hours(delta)))
}
