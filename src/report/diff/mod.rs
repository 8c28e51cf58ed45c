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
use crate::text::words::{first_few, shortened};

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

/// A row's scope, or what it learned.
struct Line<'a> {
    row: &'a Row,
    hours: f64,
    is_learned: bool,
}

const LEARNED_HEADING: &str = "Not a change of scope";
const LONGEST_NAME: usize = 120;

fn hours(delta: f64) -> String {
    format!("{} h", signed(delta))
}

/// The first few, and how many more there are.
fn listed(parts: Vec<String>, most: usize, separator: &str) -> String {
    first_few(parts.into_iter(), most, |more| format!("and {more} more")).join(separator)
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
        figures::money(hours, &self.latest.project.settings, signed)
    }

    /// `+104 h, +8%; +9880 EUR`
    fn change(&self, delta: f64) -> String {
        let percent = self.diff.percent(delta).map(|percent| {
            let shown = if percent.abs() < 1.0 { percent } else { percent.round() };
            format!(", {}%", signed(shown))
        });
        let money = self.money(delta).map(|money| format!("; {money}"));
        hours(delta) + &percent.unwrap_or_default() + &money.unwrap_or_default()
    }

    /// `1240 h -> 1344 h (+104 h, +8%; +9880 EUR)`
    fn totals(&self) -> String {
        let diff = &self.diff;
        format!(
            "{} h -> {} h ({})",
            rounded(diff.before),
            rounded(diff.after),
            self.change(diff.delta())
        )
    }

    /// The change of scope, after the project's name. The folder tells projects with one name apart.
    fn headline(&self, all: &[Self]) -> String {
        let is_named_so = |other: &&Self| other.latest.project.name == self.latest.project.name;
        let has_namesake = all.iter().filter(is_named_so).nth(1).is_some();
        let place = if has_namesake { format!(" ({})", self.root) } else { String::new() };
        let said = match &self.diff.rows[..] {
            [] if self.unreadable > 0 => "no change in what could be read".to_owned(),
            [] => "no change".to_owned(),
            _ if self.has_learned() => format!("scope {}", self.change(self.diff.scope())),
            _ => self.totals(),
        };
        format!("{}{place}: {said}", self.name())
    }

    fn has_learned(&self) -> bool {
        self.diff.rows.iter().any(|row| row.learned() != 0.0)
    }

    /// The lines of scope, and then those of what was learned. A row may have one of each.
    fn lines(&self) -> Vec<Line<'_>> {
        let rows = || self.diff.rows.iter();
        let scope =
            rows().filter(|row| row.scope != 0.0 || row.learned() == 0.0 || row.rework.is_some());
        let learned = rows().filter(|row| row.learned() != 0.0);
        let scope = scope.map(|row| Line { row, hours: row.scope, is_learned: false });
        scope
            .chain(learned.map(|row| Line { row, hours: row.learned(), is_learned: true }))
            .collect()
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

    /// A line's hours, money, kind, subject and reasons.
    fn cells(&self, line: &Line) -> [String; 5] {
        const MOST_REASONS: usize = 10;
        let row = line.row;
        let (kind, reasons) = match self.subject(row) {
            Some(block) if line.is_learned => ("actual", vec![actual_hours(block)]),
            _ if row.rework.is_some() => ("rework", self.reasons(row)),
            _ => (row.kind.name(), self.reasons(row)),
        };
        let reasons = reasons.iter().map(|it| shortened(it, 2 * LONGEST_NAME)).collect();
        [
            hours(line.hours),
            self.money(line.hours).unwrap_or_default(),
            kind.to_owned(),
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
        let [added, changed, removed] = kinds.map(|kind| hours(diff.sum(kind, |row| row.scope)));
        let mut notes = Vec::new();
        if diff
            .rows
            .iter()
            .filter(|row| kinds.contains(&row.kind) && (row.scope != 0.0 || row.learned() == 0.0))
            .nth(1)
            .is_some()
        {
            notes.push(format!("Added {added}, changed {changed}, removed {removed}."));
        }
        if diff.rework() > 0.0 {
            notes.push(format!("The rework is worth {} h.", rounded(diff.rework())));
        }
        if diff.spent > 0.0 {
            let spent = rounded(diff.spent);
            notes.push(format!("Work already done refunds nothing, so the total keeps {spent} h that the estimate lost."));
        }
        if self.has_learned() {
            notes.push(format!("In all, {}.", self.totals()));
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
        let stale = self.diff.has_stale_size.then(|| {
            "The stated size that the estimate follows did not keep pace with the text; update it under `Attributes` or `COCOMO`.".to_owned()
        });
        errors
            .into_iter()
            .chain(unreadable)
            .chain(stale)
            .chain(self.caveats.iter().cloned())
            .collect()
    }

    pub fn breach_sentences(&self) -> Vec<String> {
        let added = decimal(self.diff.scope(), 1);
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
                let settings = &self.latest.project.settings;
                let [total, budget] =
                    [self.diff.after, budget].map(|it| figures::like_budget(it, settings));
                format!("the total of {total} is over the budget of {budget}")
            }
        };
        self.breaches.iter().map(sentence).collect()
    }
}

fn actual_hours(block: &Block) -> String {
    match block.planning().and_then(|it| Some((it.actual?.value, it.is_done()))) {
        Some((hours, true)) => format!("took {} h", rounded(hours)),
        Some((hours, false)) => format!("{} h spent so far", rounded(hours)),
        None => "no actual hours any more".to_owned(),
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
    let scope = hours(projects.iter().map(|project| project.diff.scope()).sum());
    let what = if projects.iter().any(Compared::has_learned) { "scope " } else { "" };
    (projects.len() > 1).then(|| format!("All {} projects: {what}{scope}", projects.len()))
}
