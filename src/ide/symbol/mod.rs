//! What the words of a block refer to. Spans here count from the start of their block.

mod links;
mod names;

pub use links::links;
pub use names::{is_same_name, names};

use crate::language::{BlockKind, Label};
use crate::project::{BlockId, Project};
use crate::spec::{GlossaryEntry, Meaning};
use crate::syntax::{Node, NodeKind, Role, Tree};
use crate::text::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    /// An actor, an entity or a field of the glossary.
    Name(Meaning),
    /// An actor that use cases list and the glossary lacks.
    Undeclared(String),
    /// A use case or work, by its id.
    Id(BlockId),
    Title(BlockId),
    /// A step or a branch, by the span of its label or, with none, of its text.
    Step(BlockId, Span),
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    pub span: Span,
    pub symbol: Symbol,
}

impl Symbol {
    /// Whether both stand for one thing, as a name and its alias do, or an id and its title.
    pub fn is_same(&self, other: &Self, project: &Project) -> bool {
        match (self, other) {
            (Self::Name(one), Self::Name(other)) => {
                let pairs = [
                    (one.actor, other.actor),
                    (one.entity, other.entity),
                    (one.field, other.field),
                ];
                pairs.iter().any(|(one, other)| one.is_some() && one == other)
            }
            (Self::Undeclared(one), Self::Undeclared(other)) => {
                is_same_name(one, other, project.context.language())
            }
            (Self::Id(one) | Self::Title(one), Self::Id(other) | Self::Title(other)) => {
                one == other
            }
            _ => self == other,
        }
    }
}

/// What is at an offset of a file.
pub fn at(project: &Project, file: u32, offset: u32) -> Option<(BlockId, Occurrence)> {
    let (id, offset) = super::cursor::locate(project, file, offset)?;
    let mut found = links(project, id);
    // A name inside a title is the name in the header, and part of a reference anywhere else.
    let block = project.block(id);
    let in_own_title = block.tree.kind != BlockKind::Plan && block.tree.title.touches(offset);
    let place = if in_own_title { 0 } else { found.len() };
    found.splice(place..place, names(project, id, None));
    let inside = found.iter().position(|it| it.span.touches(offset) && offset < it.span.end);
    let touched = inside.or_else(|| found.iter().position(|it| it.span.end == offset))?;
    Some((id, found.swap_remove(touched)))
}

/// Where a block refers to a symbol, or defines it.
pub fn occurrences(project: &Project, id: BlockId, symbol: &Symbol) -> Vec<Occurrence> {
    let mut found = match symbol {
        Symbol::Name(_) => names(project, id, None),
        Symbol::Undeclared(name) => names(project, id, Some(name)),
        Symbol::Step(block, _) if *block != id => Vec::new(),
        _ => links(project, id),
    };
    found.retain(|occurrence| occurrence.symbol.is_same(symbol, project));
    found
}

/// The entries that define a name, each with the span that does: its own name, or a field's.
pub fn defining(project: &Project, meaning: Meaning) -> Vec<(BlockId, &GlossaryEntry, Span)> {
    let mut found = Vec::new();
    for (id, block, entry) in project.entries() {
        let fields = entry.fields.iter().filter(|_| meaning.field.is_some());
        let defines = |span: &&Span| {
            let own = project.vocabulary().lookup(block.slice(**span));
            own.is_some_and(|own| Symbol::Name(own).is_same(&Symbol::Name(meaning), project))
        };
        found.extend(
            [&entry.name].into_iter().chain(fields).find(defines).map(|&span| (id, entry, span)),
        );
    }
    found
}

/// The label of the field that a node is, or is an item of.
pub fn field_of(tree: &Tree, node: &Node) -> Option<Label> {
    let parent = node.parent.map(|parent| tree.nodes[parent as usize].kind);
    match (node.kind, parent) {
        (NodeKind::Field(label), _)
        | (NodeKind::Item | NodeKind::Pair, Some(NodeKind::Field(label))) => Some(label),
        _ => None,
    }
}

/// The text that may mention things: not labels, comments, or values such as a status.
fn prose(tree: &Tree) -> impl Iterator<Item = Span> {
    use Label::*;
    let is_prose = |node: &&Node| match field_of(tree, node) {
        Some(Description | Note) => true,
        Some(UseCaseId | Release | Priority | Tags | Status | Share | Actual | Size) => false,
        Some(Transactions | Allow | Effort | Kind) => false,
        _ => tree.kind != BlockKind::Project,
    };
    let asides = tree.lines.iter().filter(|line| line.role == Role::Aside).map(|line| {
        let content = tree.slice(line.content);
        Span::locate(content.split_once(':').map_or(content, |(_, note)| note), &tree.text)
    });
    let title = Some(tree.title).filter(|_| tree.kind != BlockKind::Project);
    let texts = tree.nodes.iter().filter(is_prose).map(|node| node.text);
    let titles = title.into_iter().chain([tree.planned_title()]);
    titles.chain(texts).chain(asides).filter(|span| !span.is_empty())
}

/// Puts them in order. Of two that overlap, the earlier or else the longer one stays.
fn untangle(found: &mut Vec<Occurrence>) {
    found.sort_by_key(|it| (it.span.start, std::cmp::Reverse(it.span.end)));
    found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
}
