//! An item of a list, as it is written.

use super::marker::Marker;
use crate::project::{BlockId, Project};
use crate::syntax::{Control, Node, NodeKind, Role, StepLabel, Tree};
use crate::text::Span;

/// A step, a condition or the like, whose line opens with a marker.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub project: &'a Project,
    pub id: BlockId,
    pub tree: &'a Tree,
    pub index: usize,
    /// With the space after it.
    marker: &'a str,
}

/// The block at an offset of a file, that offset within it, and the node whose text is there.
pub fn node_at(project: &Project, file: u32, offset: u32) -> Option<(BlockId, u32, Option<usize>)> {
    let id = project.block_at(file, offset)?;
    let (tree, within) = (&project.block(id).tree, offset - project.placed(id).offset);
    let line = tree.line_at(within);
    let index = match tree.lines.get(line)?.role {
        // `Steps: 1. Go` starts two.
        Role::Starts(first) => {
            let has_begun = |node: &&Node| {
                node.line as usize == line && node.label.or(node.text).start < within
            };
            Some(
                first as usize
                    + tree.nodes[first as usize + 1..].iter().take_while(has_begun).count(),
            )
        }
        Role::Continues(index) => Some(index as usize),
        _ => None,
    };
    Some((id, within, index))
}

impl<'a> Item<'a> {
    pub fn new(project: &'a Project, id: BlockId, index: usize) -> Option<Self> {
        let tree = &project.block(id).tree;
        let node = tree.nodes.get(index)?;
        let content = tree.lines[node.line as usize].content;
        let marker =
            tree.slice(Span { end: node.text.start.clamp(content.start, content.end), ..content });
        Marker::of(marker, project.context.language())?;
        matches!(node.kind, NodeKind::Step | NodeKind::Item).then_some(Self {
            project,
            id,
            tree,
            index,
            marker,
        })
    }

    /// The one that starts on a line of a block.
    pub fn on_line(project: &'a Project, id: BlockId, line: usize) -> Option<Self> {
        let nodes = &project.block(id).tree.nodes;
        let first = nodes.partition_point(|node| (node.line as usize) < line);
        let mut here = (first..nodes.len()).take_while(|&index| nodes[index].line as usize == line);
        here.find_map(|index| Self::new(project, id, index))
    }

    /// The one that starts on the line of a file's offset.
    pub fn starting_at(project: &'a Project, file: u32, offset: u32) -> Option<Self> {
        let (id, within, _) = node_at(project, file, offset)?;
        Self::on_line(project, id, project.block(id).tree.line_at(within))
    }

    pub fn node(&self) -> &'a Node {
        &self.tree.nodes[self.index]
    }

    pub fn parent(&self) -> &'a Node {
        self.node().parent.map_or(self.node(), |parent| &self.tree.nodes[parent as usize])
    }

    pub fn label(&self) -> StepLabel<'a> {
        StepLabel(self.tree.slice(self.node().label))
    }

    /// The items of its list, itself included.
    pub fn siblings(&self) -> impl Iterator<Item = &'a Node> + Clone + use<'a> {
        let own = self.node();
        self.tree
            .nodes
            .iter()
            .filter(move |node| (node.parent, node.kind) == (own.parent, own.kind))
    }

    pub fn is_last(&self) -> bool {
        self.siblings().last().is_some_and(|last| std::ptr::eq(last, self.node()))
    }

    /// Whether it is the "Use case ends" or the "Resume at step 3" that ends its list.
    pub fn ends_flow(&self) -> bool {
        let control =
            Control::parse(&self.tree.text, self.node().text, self.project.context.language());
        control.is_some() && self.is_last()
    }

    /// Whether a label differs from its own only in the last number.
    pub fn is_in_series(&self, label: StepLabel) -> bool {
        let own = self.label();
        own.position().and(label.position()).is_some()
            && StepLabel(own.stem()) == StepLabel(label.stem())
    }

    /// Its indentation and marker, with another last number if it has one.
    pub fn opening(&self, number: Option<u32>) -> String {
        let label = self.label().0;
        let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut marker = match number {
            Some(number) => self.marker.replacen(label, &format!("{stem}{number}"), 1),
            None => self.marker.to_owned(),
        };
        // The `**` of `3. **Pay**` belongs to the text, and that of `**3.** Pay` to the marker.
        if let Some(last) = marker.rfind("**").filter(|_| marker.matches("**").count() % 2 == 1) {
            marker.replace_range(last..last + "**".len(), "");
        }
        let gap = if self.node().text.is_empty() { " " } else { "" };
        [indent(self.tree, self.node()), &marker, gap].concat()
    }
}

/// The space before a node's first line.
pub fn indent<'a>(tree: &'a Tree, node: &Node) -> &'a str {
    let line = tree.lines[node.line as usize];
    tree.slice(Span { end: line.content.start, ..line.span })
}

/// One level of indentation, as this block has it.
pub fn level(tree: &Tree) -> &str {
    tree.nodes.first().map(|node| indent(tree, node)).filter(|it| !it.is_empty()).unwrap_or("  ")
}
