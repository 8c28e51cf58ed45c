//! Moves a branch to `Alternatives` or `Exceptions`.

use std::ops::Range;

use crate::language::{Label, Language};
use crate::spec::Block;
use crate::syntax::{NodeKind, Role, StepLabel, Tree};
use crate::text::{Edit, Fix, Span, apply_edits, line_end};

/// `None` where the lines would be read differently in their new place.
pub fn refile(block: &Block, language: &'static Language, branch: usize, to: Label) -> Option<Fix> {
    let (tree, node) = (&block.tree, block.use_case()?.branches.get(branch)?.node as usize);
    let section = tree.nodes[node].parent? as usize;
    let (own, all) = (branch_nodes(tree, node), section_nodes(tree, section));
    let label = language.spelling(to);
    let edits = if !matches!(tree.nodes[section].kind, NodeKind::Field(it) if it.holds_branches()) {
        return None;
    } else if own.start == section + 1 && own.end == all.end {
        vec![Edit::new(tree.nodes[section].label, label)]
    } else {
        let moved = lines_of(tree, own);
        let target = tree.fields().find(|(_, field)| field.kind == NodeKind::Field(to));
        let after = target.map_or(all, |(index, _)| section_nodes(tree, index as usize));
        let (at, end) = (lines_of(tree, after).end, line_end(&tree.text));
        let heading = tree.lines[tree.nodes[section].line as usize];
        let indent = tree.slice(Span { start: heading.span.start, end: heading.content.start });
        let is_ended = |offset: u32| tree.text[..offset as usize].ends_with(['\n', '\r']);
        let mut text = if is_ended(at) || at == moved.end { "" } else { end }.to_owned();
        if target.is_none() {
            text.extend([indent, label, ":", end]);
        }
        text.extend([tree.slice(moved), if is_ended(moved.end) { "" } else { end }]);
        vec![Edit::new(moved, ""), Edit::new(Span::at(at), text)]
    };
    let after = Block::parse(&apply_edits(&tree.text, &edits), language);
    let title = format!("File this branch under `{label}`");
    (summary(block) == summary(&after)).then_some(Fix { title, edits, safe: false })
}

/// A branch, its steps, and the branches that leave from them.
fn branch_nodes(tree: &Tree, branch: usize) -> Range<usize> {
    let own = StepLabel(tree.slice(tree.nodes[branch].label));
    let inside = tree.nodes[branch + 1..].iter().take_while(|node| match node.kind {
        NodeKind::Branch => {
            StepLabel(tree.slice(node.label)).after(own).is_some_and(|mut it| it.next().is_some())
        }
        _ => node.parent.is_some(),
    });
    branch..branch + 1 + inside.count()
}

fn section_nodes(tree: &Tree, field: usize) -> Range<usize> {
    let inside = tree.nodes[field + 1..].iter().take_while(|node| node.parent.is_some());
    field..field + 1 + inside.count()
}

/// The whole lines of some nodes, with the comments straight above them.
fn lines_of(tree: &Tree, nodes: Range<usize>) -> Span {
    let first = tree.nodes[nodes.start].line as usize;
    let comments = tree.lines[..first].iter().rev().take_while(|line| line.role == Role::Comment);
    let next = tree.nodes.get(nodes.end).map_or(tree.lines.len(), |node| node.line as usize);
    let is_written =
        |line: &&crate::syntax::Line| !matches!(line.role, Role::Blank | Role::Comment);
    let last = tree.lines[first..next].iter().rfind(is_written).unwrap_or(&tree.lines[first]);
    tree.lines[first - comments.count()].span.to(last.span)
}

/// Each flow's condition and steps, in no order.
fn summary(block: &Block) -> Vec<Vec<&str>> {
    let Some(use_case) = block.use_case() else { return Vec::new() };
    let conditions =
        [Span::default()].into_iter().chain(use_case.branches.iter().map(|it| it.condition));
    let flows = conditions.zip(use_case.flows()).map(|(condition, flow)| {
        let steps = flow.entries.iter().map(|step| step.text);
        [condition].into_iter().chain(steps).map(|text| block.slice(text)).collect()
    });
    let mut flows: Vec<_> = flows.collect();
    flows.sort();
    flows
}
