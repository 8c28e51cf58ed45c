//! Says where in an item some words stand, for a document that has no lines to count.

use super::Block;
use crate::syntax::{Node, NodeKind, Role};
use crate::text::Span;

impl Block {
    /// "step 2", "branch 3a, step 3a1" or "Preconditions". Empty for the header.
    pub fn whereabouts(&self, span: Span) -> String {
        let line = self.tree.lines.get(self.tree.line_at(span.start));
        match line.map(|line| line.role) {
            Some(Role::Starts(first) | Role::Continues(first)) => {
                // Steps that run on share a line.
                let later = self.tree.nodes[first as usize + 1..].iter();
                let is_reached = |node: &&Node| node.label.or(node.text).start <= span.start;
                self.node_name(first + later.take_while(is_reached).count() as u32)
            }
            _ => String::new(),
        }
    }

    fn node_name(&self, index: u32) -> String {
        let node = &self.tree.nodes[index as usize];
        let Some(parent) = node.parent else { return self.prose(node.label) };
        let label = match node.label.is_empty() {
            true => {
                let is_earlier = |(at, it): &(u32, &Node)| *at <= index && it.kind == node.kind;
                self.tree.children(parent).filter(is_earlier).count().to_string()
            }
            false => self.prose(node.label),
        };
        match (node.kind, self.tree.nodes[parent as usize].kind) {
            (NodeKind::Step, NodeKind::Branch) => {
                format!("{}, step {label}", self.node_name(parent))
            }
            (NodeKind::Step, _) => format!("step {label}"),
            (NodeKind::Branch, _)
                if node.label.is_empty() && self.tree.children(parent).nth(1).is_none() =>
            {
                self.node_name(parent)
            }
            (NodeKind::Branch, _) if node.label.is_empty() => {
                format!("{}, branch {label}", self.node_name(parent))
            }
            (NodeKind::Branch, _) => format!("branch {label}"),
            _ => self.node_name(parent),
        }
    }
}

#[test]
fn steps_branches_and_fields_are_named() {
    let text = "Use case: Hire\nPreconditions:\n- It is open.\nMain flow:\n- The Rider asks.\n\
                - The system frees one.\nExtensions:\n2a. It is bent.\n  1. The system warns.";
    let block = Block::parse(text, crate::language::ENGLISH);
    let of = |word| block.whereabouts(Span::at(text.find(word).unwrap() as u32));
    assert_eq!(
        ["Hire", "open", "frees", "bent", "warns"].map(of),
        ["", "Preconditions", "step 2", "branch 2a", "branch 2a, step 1"]
    );
}
