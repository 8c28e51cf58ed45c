//! The figures above each use case, and the project's total above a file's first block.

use crate::analysis::Analysis;
use crate::language::BlockKind;
use crate::project::{BlockId, Project};
use crate::report::figures;
use crate::text::Span;

#[derive(Debug, PartialEq)]
pub struct Lens {
    /// The block's header.
    pub span: Span,
    pub text: String,
}

/// The block that carries the total.
pub(super) fn first_block(project: &Project, file: u32) -> Option<BlockId> {
    let mut blocks = project.blocks_of(file);
    blocks.find(|(_, placed)| placed.block().tree.kind != BlockKind::Preamble).map(|(id, _)| id)
}

/// `caveats` follow the total.
pub fn lenses(analysis: &Analysis, file: u32, caveats: &[String]) -> Vec<Lens> {
    let first = first_block(&analysis.project, file);
    let mut lenses = Vec::new();
    for (id, placed) in analysis.project.blocks_of(file) {
        let span = placed.block().tree.header().shifted(placed.offset);
        lenses.extend(figures::lens(analysis, id).map(|text| Lens { span, text }));
        if first == Some(id) {
            let text = [&[figures::total(analysis)], caveats].concat().join(" · ");
            lenses.push(Lens { span, text });
        }
    }
    lenses
}
