//! What a use case says that is kept, and adds nothing to its size.

use super::Block;
use crate::syntax::{Node, NodeKind, Role};
use crate::text::Span;

impl Block {
    /// Each description, note, unknown field, aside and comment, in the order of the text.
    pub fn uncounted(&self) -> Vec<Span> {
        let tree = &self.tree;
        if self.use_case().is_none() {
            return Vec::new();
        }
        let is_free = |(_, field): &(u32, &Node)| match field.kind {
            NodeKind::Field(label) => label.holds_prose(),
            _ => true,
        };
        let fields = tree.fields().filter(is_free).map(|(index, field)| {
            let last = tree.children(index).last().map_or(field, |(_, item)| item);
            Span { start: tree.lines[field.line as usize].content.start, end: last.text.end }
        });
        let comments = tree.lines.iter().filter(|line| line.role == Role::Comment);
        // A branch's bare `Flow:` says nothing of its own.
        let says_something =
            |aside: &Span| !self.slice(*aside).ends_with(':') || self.slice(*aside).contains(' ');
        let asides = tree.asides().into_iter().filter(says_something);
        let mut all: Vec<Span> =
            fields.chain(comments.map(|line| line.content)).chain(asides).collect();
        all.sort_unstable();
        all.dedup_by(|inner, outer| outer.contains(*inner));
        all
    }
}
