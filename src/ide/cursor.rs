//! From a place in a file to its block and back. A `.req` file is its blocks end to end, but a
//! document has markup between an item's words, and other text between its items.

use crate::project::{BlockId, File, Project};
use crate::text::Span;

fn line_at(file: &File, offset: u32) -> Span {
    file.lines().line_span(&file.text, file.lines().line(offset))
}

/// The block that an offset is in. An item has all of its lines, with the `##` before its name.
pub fn block_around(project: &Project, file: u32, offset: u32) -> Option<BlockId> {
    let (source, above) = (&project.files[file as usize], project.block_at(file, offset)?);
    if source.document.is_none() {
        return Some(above);
    }
    let line = line_at(source, offset);
    let next = BlockId { block: above.block + 1, ..above };
    let starts_here = |id: &BlockId| {
        let placed = source.blocks.get(id.block as usize);
        placed.is_some_and(|placed| placed.item().is_some() && line.touches(placed.offset))
    };
    let placed = project.placed(above);
    let end = placed.in_file(Span::new(0, placed.block().tree.text.len())).end;
    let inside = Some(above).filter(|_| line.start <= end);
    [above, next].into_iter().find(starts_here).or(inside).or(Some(BlockId { file, block: 0 }))
}

/// The block at an offset of a file, and the same place counted from that block's start.
pub fn locate(project: &Project, file: u32, offset: u32) -> Option<(BlockId, u32)> {
    let id = block_around(project, file, offset)?;
    Some((id, project.placed(id).in_block(offset)?))
}

/// Where a block's header stands. An item's id and title may be far apart, and then it is the first.
pub fn header(project: &Project, id: BlockId) -> Span {
    let placed = project.placed(id);
    let span = placed.in_file(placed.block().tree.header());
    Span { end: span.end.min(line_at(project.file(id), span.start).end).max(span.start), ..span }
}

/// Whether an offset of a block's file is on its first line.
pub fn is_on_header(project: &Project, id: BlockId, offset: u32) -> bool {
    let placed = project.placed(id);
    match placed.in_block(offset) {
        Some(within) => placed.block().tree.line_at(within) == 0,
        None => line_at(project.file(id), offset).touches(placed.offset),
    }
}

/// Where a note on a line of a block goes: behind the `**` or `|` that may close it in a document.
pub fn end_of_line(project: &Project, id: BlockId, content: Span) -> u32 {
    let (file, end) = (project.file(id), project.placed(id).in_file(content).end);
    let rest = Span { start: end, end: line_at(file, end).end.max(end) };
    let markup = Some(rest.of(&file.text)).filter(|rest| !rest.contains(char::is_alphanumeric));
    end + markup.map_or(0, |markup| markup.trim_end().len() as u32)
}
