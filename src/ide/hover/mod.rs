//! What the words under the cursor mean, and what they cost.

mod names;
mod ratings;
#[cfg(test)]
mod tests;

pub(super) use ratings::describe_driver;

use super::lens::first_block;
use super::symbol::{self, field_of};
use super::{cursor, labels, plans};
use crate::analysis::Analysis;
use crate::language::{BlockKind, Label};
use crate::lint::Rule;
use crate::project::BlockId;
use crate::report::{Document, breakdown, notes};
use crate::spec::Content;
use crate::syntax::{Node, NodeKind};
use crate::text::Span;

pub fn hover(analysis: &Analysis, file: u32, offset: u32) -> Option<(Span, Document)> {
    let project = &analysis.project;
    let id = cursor::block_around(project, file, offset)?;
    let (placed, tree) = (project.placed(id), &project.block(id).tree);
    if tree.kind != BlockKind::Preamble && cursor::is_on_header(project, id, offset) {
        return Some((cursor::header(project, id), header(analysis, id)));
    }
    let within = placed.in_block(offset)?;
    let (span, document) = if let Some((_, found)) = symbol::at(project, file, offset) {
        (found.span, names::describe(analysis, &found.symbol)?)
    } else {
        allowed_rule(analysis, id, within)
            .or_else(|| tree.nodes.iter().find_map(|node| field(analysis, id, node, within)))?
    };
    Some((placed.in_file(span), document))
}

/// The breakdown of every figure that the lenses on this block's header show.
pub fn header(analysis: &Analysis, id: BlockId) -> Document {
    let subject = plans::subject(&analysis.project, id);
    let mut document = breakdown::block(analysis, subject);
    let has_own_lens = analysis.project.block(subject).planning().is_some();
    if has_own_lens && first_block(&analysis.project, id.file) == Some(id) {
        document.heading(&analysis.project.name);
        document.facts(breakdown::headline(analysis));
    }
    document
}

fn titled(title: impl Into<String>, line: impl Into<String>) -> Document {
    let mut document = Document::default();
    document.heading(title);
    document.lines([line]);
    document
}

fn rule(name: &str) -> Option<Document> {
    Rule::named(name).map(|rule| titled(rule.name, rule.summary))
}

fn allowed_rule(analysis: &Analysis, id: BlockId, offset: u32) -> Option<(Span, Document)> {
    let block = analysis.project.block(id);
    let planning = match &block.content {
        Content::Plan(plan) => &plan.planning,
        _ => block.planning()?,
    };
    let name = *planning.allow.iter().find(|name| name.touches(offset))?;
    Some((name, rule(block.slice(name))?))
}

/// A field's label, or a `name: value` line of the settings.
fn field(analysis: &Analysis, id: BlockId, node: &Node, offset: u32) -> Option<(Span, Document)> {
    let (project, tree) = (&analysis.project, &analysis.project.block(id).tree);
    let span = if node.kind == NodeKind::Pair {
        node.label.to(node.text.or(node.label))
    } else {
        node.label
    };
    let label = field_of(tree, node).filter(|_| !span.is_empty() && span.touches(offset))?;
    let name = tree.slice(node.label);
    let document = match (node.kind, label) {
        (NodeKind::Pair, Label::CostDrivers) => ratings::driver(analysis, name)?,
        (NodeKind::Pair, Label::Cocomo) => ratings::cocomo(analysis, name)?,
        (NodeKind::Pair, Label::Rules) => rule(name)?,
        (NodeKind::Field(_), _) => {
            let mut document = titled(name, labels::meaning(label, tree.kind));
            let calibrates = matches!(label, Label::History | Label::Rate | Label::Model);
            if calibrates && project.settings_block == Some(id) {
                document.lines(notes::sentences(&analysis.estimate.calibration));
            }
            document
        }
        _ => return None,
    };
    Some((span, document))
}
