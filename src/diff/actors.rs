//! The row for UCP's actor points, which count once a project.

use rayon::prelude::*;

use super::common_terms::{AFTER, BEFORE, at_rate_of};
use super::matching::Matching;
use super::{Changes, Kind, Row};
use crate::estimate::{ProjectActor, Scope, Subject};
use crate::project::BlockId;
use crate::size::of_actors;
use crate::text::words;

/// The row, and the hours of actors that only removed, finished use cases had.
pub fn row(changes: &Changes, items: &[Row]) -> (Option<Row>, f64) {
    if items.is_empty() {
        return (None, 0.0);
    }
    let is_removed_and_finished = |row: &&Row| row.kind == Kind::Removed && row.rework.is_some();
    let finished: Vec<BlockId> =
        items.iter().filter(is_removed_and_finished).filter_map(|row| row.blocks[BEFORE]).collect();
    let (old, old_hours) = gather(changes, BEFORE, &[]);
    let (new, new_hours) = gather(changes, AFTER, &finished);
    let spent = if finished.is_empty() { 0.0 } else { new_hours - gather(changes, AFTER, &[]).1 };
    let delta = new_hours - old_hours;
    // An actor also leaves the row when its last use case gets an `Actual`, which changes no scope.
    let actual = |side: usize, row: &Row| {
        changes.side(side).project.block(row.blocks[side]?).planning()?.final_hours()
    };
    let is_finished_anew = |row: &Row| {
        row.kind != Kind::Removed && actual(BEFORE, row).is_some() != actual(AFTER, row).is_some()
    };
    let base = &changes.side(BEFORE).estimate;
    let scope = if items.iter().any(is_finished_anew) {
        base.scope.pricing.base_hours(of_actors(new.actor_points - old.actor_points))
            * base.factor()
    } else {
        delta
    };
    // With hours by USP alone, actors cost nothing of their own.
    let reasons =
        if old_hours + new_hours > 0.0 { reasons(&old.actors, &new.actors) } else { Vec::new() };
    (Row::of_project(Kind::Actors, delta, scope, reasons), spent)
}

/// The scope of one side and of these blocks of the base, and the hours of its actors.
fn gather(changes: &Changes, side: usize, of_base: &[BlockId]) -> (Scope, f64) {
    let own = changes.side(side).project.blocks().map(|(id, _)| (side, id));
    let blocks: Vec<_> = own.chain(of_base.iter().map(|&id| (BEFORE, id))).collect();
    let count =
        |&(side, id): &(usize, BlockId)| changes.terms.count(side, &changes.side(side).project, id);
    let counted = blocks.par_iter().with_min_len(256).map(count).collect();
    let base = changes.side(BEFORE);
    let estimate = at_rate_of(base, changes.terms.scope(side, base, counted));
    let hours = estimate.rows.last().filter(|row| row.subject == Subject::Actors);
    (estimate.scope, hours.map_or(0.0, |row| row.hours))
}

fn reasons(before: &[ProjectActor], after: &[ProjectActor]) -> Vec<String> {
    let mut matching = Matching::new(before, after);
    let kept = matching.by(|actor| Some(words::key(&actor.name)));
    let added = matching.after.iter().map(|actor| format!("{} added", actor.name));
    let removed = matching.before.iter().map(|actor| format!("{} removed", actor.name));
    let turned = kept.iter().filter(|(old, new)| old.is_open != new.is_open).map(|(_, actor)| {
        let what =
            if actor.is_open { "a use case to build again" } else { "no use case left to build" };
        format!("{} has {what}", actor.name)
    });
    added.chain(removed).chain(turned).collect()
}
