//! The figures above each use case, and the project's total above a file's first block.

use crate::analysis::Analysis;
use crate::diff::Baseline;
use crate::language::BlockKind;
use crate::project::{BlockId, Project};
use crate::report::figures;
use crate::text::Span;
use crate::text::number::signed;

#[derive(Debug, PartialEq)]
pub struct Lens {
    /// The block's header.
    pub span: Span,
    pub text: String,
}

/// What changes are measured from.
pub struct Since {
    pub branch: String,
    pub baseline: Baseline,
}

/// The block that carries the total.
pub(super) fn first_block(project: &Project, file: u32) -> Option<BlockId> {
    let mut blocks = project.blocks_of(file);
    blocks.find(|(_, placed)| placed.block().tree.kind != BlockKind::Preamble).map(|(id, _)| id)
}

/// `caveats` follow the total.
pub fn lenses(
    analysis: &Analysis,
    file: u32,
    since: Option<&Since>,
    caveats: &[String],
) -> Vec<Lens> {
    let first = first_block(&analysis.project, file);
    let changes = since.map(|since| (since.baseline.changes(analysis), &since.branch));
    let mut lenses = Vec::new();
    for (id, placed) in analysis.project.blocks_of(file) {
        let span = placed.block().tree.header().shifted(placed.offset);
        if let Some(mut text) = figures::lens(analysis, id) {
            text.extend(changes.as_ref().and_then(|(changes, branch)| {
                Some(format!(" · {} h since {branch}", signed(changes.delta(id)?)))
            }));
            lenses.push(Lens { span, text });
        }
        if first == Some(id) {
            let text = [&[figures::total(analysis)], caveats].concat().join(" · ");
            lenses.push(Lens { span, text });
        }
    }
    lenses
}
