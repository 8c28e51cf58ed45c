//! What may be written at the cursor.

mod labels;
mod plans;
mod prose;
#[cfg(test)]
mod tests;
mod values;

use super::symbol::field_of;
use crate::language::{BlockKind, Label, Language};
use crate::project::{BlockId, Placed, Project};
use crate::report::Document;
use crate::spec::Block;
use crate::syntax::{Node, NodeKind, Role};
use crate::text::{Span, words};

/// A longer list is of no use. The editor asks again with each letter.
const MOST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Label,
    Snippet,
    Actor,
    Entity,
    Field,
    UseCase,
    Step,
    Value,
}

#[derive(Debug)]
pub struct Completion {
    pub label: String,
    pub kind: Kind,
    /// A few words beside the label.
    pub detail: String,
    pub documentation: Option<Document>,
    /// What it replaces, which ends at the cursor.
    pub span: Span,
    pub text: String,
    /// For editors with tab stops. Its later lines are indented from the cursor's line.
    pub snippet: Option<String>,
}

impl Completion {
    fn new(kind: Kind, label: impl Into<String>, detail: impl Into<String>) -> Self {
        let label = label.into();
        let (text, detail, span) = (label.clone(), detail.into(), Span::default());
        Self { label, kind, detail, documentation: None, span, text, snippet: None }
    }

    fn writing(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }
}

/// Where the cursor is.
struct Cursor<'a> {
    project: &'a Project,
    language: &'static Language,
    offset: u32,
    /// The line up to the cursor, without its indent.
    typed: &'a str,
    indent: usize,
    /// The rest of the line.
    after: &'a str,
    /// `None` in an empty file.
    block: Option<(BlockId, &'a Block)>,
    /// Counted from the block's first.
    line: u32,
}

/// The best first. `is_unasked` is set when a space, not a letter or the user, opened the list.
pub fn complete(project: &Project, file: u32, offset: u32, is_unasked: bool) -> Vec<Completion> {
    let source = &project.files[file as usize];
    let number = source.lines().line(offset);
    let line = source.lines().line_span(&source.text, number);
    let (before, after) = line.of(&source.text).split_at((offset - line.start) as usize);
    let typed = before.trim_start_matches(words::is_space);
    let id = project.block_at(file, offset);
    let cursor = Cursor {
        project,
        language: project.context.language(),
        offset,
        typed,
        indent: before.len() - typed.len(),
        after,
        block: id.map(|id| (id, project.block(id))),
        line: number - id.map_or(0, |id| project.placed(id).line),
    };
    let mut found = cursor.offers(is_unasked);
    found.truncate(MOST);
    found
}

impl<'a> Cursor<'a> {
    fn offers(&self, is_unasked: bool) -> Vec<Completion> {
        let role = self.block.and_then(|(_, block)| block.tree.lines.get(self.line as usize));
        let after_colon = self.typed.split_once([':', '：']);
        if self.typed.starts_with("//")
            || after_colon.is_some() && role.is_some_and(|it| it.role == Role::Header)
        {
            return Vec::new();
        }
        if let Some(items) = plans::items(self) {
            return items;
        }
        let entry = self.typed.trim_start_matches(['-', '*', '•', ' ']);
        let (section, is_own_line) = self.section().unzip();
        let of_value = match (section, after_colon) {
            (Some(section), Some((_, value))) if is_own_line == Some(true) => {
                values::of_field(self, section, value)
            }
            (Some(section), Some(_)) => values::of_pair(self, section, entry),
            (Some(section), None) if entry != self.typed => values::of_field(self, section, entry),
            _ => None,
        };
        let mut found = of_value.or_else(|| prose::step_labels(self)).unwrap_or_default();
        if !found.is_empty() || is_unasked {
            return found;
        }
        if after_colon.is_none() {
            found.extend(
                section
                    .and_then(|section| values::pair_names(self, section, entry))
                    .unwrap_or_default(),
            );
            found.extend(labels::at_line_start(self));
        }
        if matches!(self.kind(), BlockKind::UseCase | BlockKind::Work) && !self.typed.is_empty() {
            found.extend(prose::words(self));
        }
        found
    }

    fn kind(&self) -> BlockKind {
        if plans::is_below_new_plan(self) {
            return BlockKind::Plan;
        }
        self.block.map_or(BlockKind::Preamble, |(_, block)| block.tree.kind)
    }

    /// An indented "use case" in the middle of a block is prose: "Use case ends."
    fn may_start_block(&self) -> bool {
        let above = self.line.checked_sub(1).zip(self.block);
        let above = above.and_then(|(line, (_, block))| block.tree.lines.get(line as usize));
        self.indent == 0
            || self.section().is_none()
            || above.is_some_and(|it| it.content.is_empty())
    }

    fn other_blocks(&self) -> impl Iterator<Item = &'a Placed> {
        let own = self.block.map(|(id, _)| id);
        // A plan's item holds what is being typed in the plan.
        let planned = own.and_then(|own| super::plans::item_of(self.project, own));
        let others = self.project.blocks().filter(move |it| ![own, planned].contains(&Some(it.0)));
        others.map(|(_, placed)| placed)
    }

    /// The nodes that start on the cursor's line or above it, the nearest first.
    fn nodes_above(&self) -> impl Iterator<Item = &'a Node> {
        let nodes = self.block.map_or(&[][..], |(_, block)| &block.tree.nodes);
        nodes[..nodes.partition_point(|node| node.line <= self.line)].iter().rev()
    }

    /// The field that the cursor is in, and whether its label is on this line. A label that is
    /// still being typed opens none.
    fn section(&self) -> Option<(Label, bool)> {
        let is_open = |node: &&Node| node.line < self.line || self.typed.contains([':', '：']);
        let is_field =
            |node: &&Node| matches!(node.kind, NodeKind::Field(_) | NodeKind::UnknownField);
        let node = self.nodes_above().filter(is_field).find(is_open)?;
        Some((field_of(&self.block?.1.tree, node)?, node.line == self.line))
    }

    /// Those whose label goes on from `typed`, and then those in which a later word does.
    fn matching(
        &self,
        typed: &str,
        offers: impl IntoIterator<Item = Completion>,
    ) -> Vec<Completion> {
        let typed = typed.trim_start_matches(words::is_space);
        let ranked =
            offers.into_iter().filter_map(|offer| Some((rank(&offer.label, typed)?, offer)));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let span = Span { start: self.offset - typed.len() as u32, end: self.offset };
        ranked.into_iter().map(|(_, offer)| Completion { span, ..offer }).collect()
    }
}

fn starts_with(text: &str, typed: &str) -> bool {
    let mut own = text.chars().flat_map(char::to_lowercase);
    typed.chars().flat_map(char::to_lowercase).all(|letter| own.next() == Some(letter))
}

fn rank(label: &str, typed: &str) -> Option<u8> {
    if starts_with(label, typed) {
        return Some(0);
    }
    label.match_indices([' ', '-']).any(|(at, _)| starts_with(&label[at + 1..], typed)).then_some(1)
}
