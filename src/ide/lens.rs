//! The figures above each use case, and the project's total above a file's first block.

use super::{cursor, plans};
use crate::analysis::Analysis;
use crate::diff::{Baseline, Diff, Version};
use crate::estimate::HistoryFile;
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
    /// Whether it is the project's, and not the block's own.
    pub is_total: bool,
}

/// What changes are measured from.
pub struct Since {
    pub branch: String,
    pub baseline: Baseline,
    pub history: Option<HistoryFile>,
}

impl Since {
    /// The headline of `diff`: the change of scope in the whole project. It may take a fit.
    pub fn total(&self, now: Version) -> f64 {
        let history = self.history.as_ref();
        let before = self.baseline.before().map(|analysis| Version { analysis, history });
        Diff::new(before, Some(now)).scope()
    }

    /// `+12 h since main`
    pub fn words(&self, hours: f64) -> String {
        format!("{} h since {}", signed(hours), self.branch)
    }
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
    total_change: Option<&str>,
    caveats: &[String],
) -> Vec<Lens> {
    let first = first_block(&analysis.project, file);
    let changes = since.map(|since| (since.baseline.changes(analysis), since));
    let mut lenses = Vec::new();
    let project = &analysis.project;
    let blocks = project.blocks_of(file).filter(|it| it.1.block().tree.kind != BlockKind::Preamble);
    for (id, _) in blocks {
        let (span, subject) = (cursor::header(project, id), plans::subject(project, id));
        if let Some(mut text) = figures::lens(analysis, subject) {
            text.extend(changes.as_ref().and_then(|(changes, since)| {
                Some(format!(" · {}", since.words(changes.delta(subject)?)))
            }));
            lenses.push(Lens { span, text, is_total: false });
        }
        if first == Some(id) {
            let text = [&[figures::total(analysis, total_change)], caveats].concat().join(" · ");
            lenses.push(Lens { span, text, is_total: true });
        }
    }
    lenses
}
