//! A project's estimate: a page for people, and JSON and CSV for programs.

mod csv;
mod json;
mod page;

pub use csv::csv;
pub use json::json;
pub use page::page;

use super::Located;
use crate::estimate::plan::{Group, GroupBy};
use crate::estimate::{Fit, Row, Subject};
use crate::project::BlockId;
use crate::size::{ByMeasure, Origin, of_actors};
use crate::text::number::{decimal, rounded};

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

    /// A row's fuzzy points in each measure. Empty where it has none.
    pub(super) fn points(&self, row: &Row, show: fn(f64) -> String) -> Vec<String> {
        let analysis = self.located.analysis;
        let points = match row.subject.block().map(|block| analysis.project.placed(block).size()) {
            Some(size) => ByMeasure::new(|measure| Some(size?.points[measure].fuzzy)),
            None => of_actors(Some(analysis.estimate.scope.actor_points)),
        };
        points.values().map(|points| points.map(show).unwrap_or_default()).collect()
    }

    /// A sentence for each item of the highest priorities that the budget has no room for.
    pub fn misfits(&self) -> Vec<String> {
        let project = &self.located.analysis.project;
        let sentence = |(id, included): &(BlockId, Vec<BlockId>)| {
            let block = project.block(*id);
            let priority = block.planning().and_then(|it| it.priority).map(|it| block.prose(it));
            let names: Vec<String> = included.iter().map(|&id| project.block(id).name()).collect();
            let with = (!names.is_empty())
                .then(|| format!(" with what it includes: {}", names.join(", ")));
            format!(
                "{} has priority `{}`, but does not fit the budget{}.",
                block.name(),
                priority.unwrap_or_default(),
                with.unwrap_or_default()
            )
        };
        self.fit.iter().flat_map(|fit| &fit.musts_outside).map(sentence).collect()
    }

    pub(super) fn has_error(&self, block: BlockId) -> bool {
        self.errors.binary_search(&block).is_ok()
    }

    /// What a reader should know about a row's figures.
    pub(super) fn note(&self, row: &Row) -> String {
        let Some(block) = row.subject.block() else { return String::new() };
        let placed = self.located.analysis.project.placed(block);
        let origin = placed.size().map(|size| size.origin);
        let share = placed.size().and_then(|size| size.share);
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
        let is_started = row.spent > 0.0 && !row.is_actual();
        marks
            .chain(is_started.then(|| format!("{} h spent", rounded(row.spent))))
            .chain(share.map(|share| format!("{}% to build", decimal(share * 100.0, 1))))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

fn group_heading(by: GroupBy) -> String {
    format!("{by:?}")
}
