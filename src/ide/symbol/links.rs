//! Use cases and steps in a block's text.

use super::{Occurrence, Symbol, prose, untangle};
use crate::ide::plans;
use crate::lint::mentions::{Mention, mentions};
use crate::project::{BlockId, Project};
use crate::spec::{Block, NameKey, UseCase, ids_in};
use crate::syntax::{NodeKind, StepLabel};
use crate::text::{Span, words};

/// In the order of the text, with the block's own id, title and labels.
pub fn links(project: &Project, id: BlockId) -> Vec<Occurrence> {
    let block = project.block(id);
    let mut found = Vec::new();
    if block.planning().is_some() {
        found.push(Occurrence { span: block.tree.id, symbol: Symbol::Id(id) });
        found.push(Occurrence { span: block.tree.title, symbol: Symbol::Title(id) });
    }
    if let Some(item) = plans::item_of(project, id) {
        found.extend(listed(project, block, block.tree.title).into_iter().flatten());
        let span = block.tree.planned_title();
        let is_title = words::key(block.slice(span)) == words::key(project.block(item).title());
        found.extend(is_title.then_some(Occurrence { span, symbol: Symbol::Title(item) }));
    }
    if let Some(use_case) = block.use_case() {
        for &entry in use_case.includes.iter().chain(&use_case.extends) {
            found.extend(listed(project, block, entry).into_iter().flatten());
        }
        found.extend(steps(project, id, use_case));
    }
    for span in prose(&block.tree).flat_map(|text| ids_in(&block.tree, text)) {
        found.extend(
            project
                .with_id(block.slice(span))
                .map(|id| Occurrence { span, symbol: Symbol::Id(id) }),
        );
    }
    found.retain(|occurrence| !occurrence.span.is_empty());
    untangle(&mut found);
    found
}

/// An entry of `Includes` is an id, a title, or an id and then the title.
fn listed(project: &Project, block: &Block, entry: Span) -> Option<Vec<Occurrence>> {
    let text = block.slice(entry);
    let target = project.resolve(text)?;
    if project.with_id(text).is_some() {
        return Some(vec![Occurrence { span: entry, symbol: Symbol::Id(target) }]);
    }
    let is_title = |text| NameKey::of(text) == NameKey::of(project.block(target).title());
    let occurrence =
        |text, symbol| Occurrence { span: Span::locate(text, &block.tree.text), symbol };
    if is_title(text) {
        return Some(vec![occurrence(text, Symbol::Title(target))]);
    }
    let (id, rest) = text.split_once(|c| c == ':' || words::is_space(c))?;
    let title = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
    let title = is_title(title).then(|| occurrence(title, Symbol::Title(target)));
    Some([occurrence(id, Symbol::Id(target))].into_iter().chain(title).collect())
}

fn steps(project: &Project, id: BlockId, use_case: &UseCase) -> Vec<Occurrence> {
    let block = project.block(id);
    let target = |label: &str| {
        let step = use_case.find_step(label, &block.tree).map(|step| step.label.or(step.text));
        let mut branches = use_case.branches.iter().map(|branch| branch.label);
        step.or_else(|| branches.find(|&own| StepLabel(block.slice(own)) == StepLabel(label)))
    };
    let all = mentions(block, project.context.language()).into_iter();
    let references = all.filter(Mention::is_own).map(|mention| mention.label);
    let mut found: Vec<Occurrence> = references
        .filter_map(|span| {
            Some(Occurrence { span, symbol: Symbol::Step(id, target(block.slice(span))?) })
        })
        .collect();
    for node in &block.tree.nodes {
        // The 2 of `2a` is the step that the branch leaves from, so the branch itself is the `a`.
        let label = StepLabel(block.slice(node.label));
        let own = match node.kind {
            NodeKind::Branch if label.leaves_a_step() => {
                node.label.start + label.stem().len() as u32
            }
            NodeKind::Branch | NodeKind::Step => node.label.start,
            _ => continue,
        };
        found.push(Occurrence {
            span: Span { start: own, ..node.label },
            symbol: Symbol::Step(id, node.label),
        });
    }
    found
}
