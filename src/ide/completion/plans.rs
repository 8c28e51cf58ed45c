//! After `Plan for`: the items that have no plan yet.

use super::{Completion, Cursor, Kind, MOST, rank};
use crate::ide::plans;
use crate::language::{BlockKind, LANGUAGES};
use crate::project::{BlockId, Placed};
use crate::syntax::{Header, Role};
use crate::text::words;

/// `None` on any other line.
pub fn items(cursor: &Cursor) -> Option<Vec<Completion>> {
    let rows = LANGUAGES.iter().flat_map(|language| language.headers);
    let mut keywords = rows.filter(|row| row.0 == BlockKind::Plan);
    let typed = keywords.find_map(|row| words::strip_phrase(cursor.typed, row.1))?;
    // Chinese needs no space behind the keyword.
    let is_apart = !cursor.typed[..cursor.typed.len() - typed.len()]
        .ends_with(|last: char| last.is_ascii_alphabetic());
    if !is_apart || typed.contains([':', '：']) || !cursor.may_start_block() {
        return None;
    }
    let project = cursor.project;
    let own =
        cursor.block.filter(|_| cursor.line == 0).and_then(|it| plans::item_of(project, it.0));
    let is_wanted = |(id, placed): &(BlockId, &Placed)| {
        let block = placed.block();
        let is_free = block.planning().is_some() && (block.plan.is_none() || own == Some(*id));
        is_free && rank(&block.name(), typed).is_some()
    };
    // A document's items need a plan most, as their fields cannot be written beside them.
    let of_kind = |is_from_document| {
        project.blocks().filter(move |it| it.1.block().is_from_document == is_from_document)
    };
    let written = |id| match cursor.after.contains([':', '：']) {
        true => plans::name(project, id).map(str::to_owned),
        false => plans::heading(project, id),
    };
    let offers =
        of_kind(true).chain(of_kind(false)).filter(is_wanted).filter_map(|(id, placed)| {
            let offer =
                Completion::new(Kind::UseCase, placed.block().name(), &*project.file(id).path);
            Some(offer.writing(written(id)?))
        });
    Some(cursor.matching(typed, offers.take(MOST)))
}

/// Until it has a field, `Plan for Hire a bike:` is read as a field of the block above it.
pub fn is_below_new_plan(cursor: &Cursor) -> bool {
    let above = cursor.block.and_then(|(_, block)| {
        let mut lines = block.tree.lines.iter().take(cursor.line as usize).rev();
        let line = lines.find(|line| !matches!(line.role, Role::Blank | Role::Comment))?;
        Header::parse(block.tree.slice(line.content))
    });
    above.is_some_and(|it| it.kind == BlockKind::Plan && cursor.project.resolve(it.title).is_some())
}
