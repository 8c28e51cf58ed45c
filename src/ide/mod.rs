//! What an editor shows and does: offsets in, plain data out. Nothing here knows the protocol.
//!
//! Offsets and spans count from the start of their file.

pub mod actions;
pub(crate) mod completion;
pub(crate) mod cursor;
pub(crate) mod hover;
pub(crate) mod inlay;
mod labels;
pub(crate) mod lens;
pub(crate) mod navigation;
pub(crate) mod outline;
pub(crate) mod plans;
pub mod rename;
pub mod rewrite;
mod symbol;
#[cfg(test)]
mod testing;
pub(crate) mod tokens;
pub mod typing;

use crate::language::BlockKind;
use crate::lint::conflicts;
use crate::project::{BlockId, Placed, Project};
use crate::text::{Edit, Span};

/// The blocks that a span of a file reaches into.
pub fn blocks_within(
    project: &Project,
    file: u32,
    span: Span,
) -> impl Iterator<Item = (BlockId, &Placed)> {
    let first = project.block_at(file, span.start).map_or(0, |id| id.block as usize);
    project.blocks_of(file).skip(first).take_while(move |(_, placed)| placed.offset <= span.end)
}

/// Documents, and files with a merge conflict, stay as they are.
fn may_change(project: &Project, file: u32) -> bool {
    project.files[file as usize].document.is_none() && conflicts(project, file).is_empty()
}

/// An edit to a block, as one to its file.
fn in_file(project: &Project, (id, edit): (BlockId, Edit)) -> (u32, Edit) {
    (id.file, edit.shifted(project.placed(id).offset))
}

/// The id of the nearest block of this kind at or above `from`, or else of the first that has one.
fn nearest_id(project: &Project, from: Option<BlockId>, kind: BlockKind) -> Option<&str> {
    let above = from.into_iter().flat_map(|id| &project.file(id).blocks[..=id.block as usize]);
    let blocks = above.rev().chain(project.blocks().map(|(_, placed)| placed)).map(Placed::block);
    blocks.filter(|block| block.tree.kind == kind).find_map(|block| block.id())
}
