//! What the words under the cursor mean, and what they cost.

use super::lens::first_block;
use crate::analysis::Analysis;
use crate::language::BlockKind;
use crate::project::BlockId;
use crate::report::{Document, breakdown};
use crate::text::Span;

pub fn hover(analysis: &Analysis, file: u32, offset: u32) -> Option<(Span, Document)> {
    let id = analysis.project.block_at(file, offset)?;
    let placed = analysis.project.placed(id);
    let tree = &placed.block().tree;
    let on_header = tree.kind != BlockKind::Preamble && tree.line_at(offset - placed.offset) == 0;
    on_header.then(|| (tree.header().shifted(placed.offset), header(analysis, id)))
}

/// The breakdown of every figure that the lenses on this block's header show.
pub fn header(analysis: &Analysis, id: BlockId) -> Document {
    let mut document = breakdown::block(analysis, id);
    let has_own_lens = analysis.project.block(id).planning().is_some();
    if has_own_lens && first_block(&analysis.project, id.file) == Some(id) {
        document.heading(&analysis.project.name);
        document.facts(breakdown::headline(analysis));
    }
    document
}
