//! A project's estimate: a page for people, and JSON and CSV for programs.

mod csv;
mod json;
mod page;

pub use csv::csv;
pub use json::json;
pub use page::page;

use super::Located;
use crate::estimate::plan::{Fit, Group, GroupBy};
use crate::estimate::{Row, Subject};
use crate::project::BlockId;
use crate::size::Origin;
use crate::text::number::decimal;

/// One project, with whatever else was asked for.
pub struct View<'a> {
    pub located: Located<'a>,
    pub groups: Option<(GroupBy, Vec<Group>)>,
    /// From 0 to 1.
    pub confidence: Option<f64>,
    pub fit: Option<Fit>,
    /// Every model's total, when they are asked for side by side.
    pub opinions: Vec<crate::estimate::Opinion>,
    /// The blocks with an error, in order.
    pub errors: Vec<BlockId>,
}

impl View<'_> {
    /// A row's id and title.
    pub(super) fn name(&self, row: &Row) -> (&str, &str) {
        let block = row.subject.block().map(|block| self.located.analysis.project.block(block));
        block.map_or(("", "Actors"), |block| (block.id().unwrap_or_default(), block.title()))
    }

    /// Fuzzy USP and UCP.
    pub(super) fn points(&self, row: &Row) -> (Option<f64>, Option<f64>) {
        let analysis = self.located.analysis;
        match row.subject.block().map(|block| analysis.project.placed(block).size()) {
            Some(size) => (size.map(|size| size.usp.fuzzy), size.map(|size| size.ucp.fuzzy)),
            None => (None, Some(analysis.estimate.scope.actor_points)),
        }
    }

    pub(super) fn has_error(&self, block: BlockId) -> bool {
        self.errors.binary_search(&block).is_ok()
    }

    /// What a reader should know about a row's figures.
    pub(super) fn note(&self, row: &Row) -> String {
        let Some(block) = row.subject.block() else { return String::new() };
        let placed = self.located.analysis.project.placed(block);
        let origin = placed.size().map(|size| size.origin);
        let share = placed.block().use_case().and_then(|use_case| use_case.share);
        let is_done = placed.block().planning().is_some_and(|planning| planning.is_done());
        let marks = [
            (matches!(row.subject, Subject::Work(_)), "work"),
            (origin == Some(Origin::Assumed), "assumed"),
            (origin == Some(Origin::Stated), "stated size"),
            (row.is_actual(), "actual"),
            (is_done && !row.is_actual(), "done"),
            (self.has_error(block), "has errors"),
        ];
        let marks =
            marks.iter().filter(|(applies, _)| *applies).map(|(_, mark)| (*mark).to_owned());
        marks
            .chain(share.map(|share| format!("{}% to build", decimal(share * 100.0, 1))))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

fn group_heading(by: GroupBy) -> &'static str {
    match by {
        GroupBy::Release => "Release",
        GroupBy::Priority => "Priority",
        GroupBy::Status => "Status",
        GroupBy::Tag => "Tag",
        GroupBy::File => "File",
    }
}
