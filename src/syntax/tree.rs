use super::nest;
use crate::language::{BlockKind, Label, Language};
use crate::text::Span;
use crate::text::words::COLONS;

/// One block. Every span counts from the start of `text`.
#[derive(Debug)]
pub struct Tree {
    pub text: Box<str>,
    pub kind: BlockKind,
    /// Empty when there is none.
    pub id: Span,
    pub title: Span,
    /// Together they cover `text`, byte for byte.
    pub lines: Vec<Line>,
    /// In the order of the text, so a parent comes before its children.
    pub nodes: Vec<Node>,
    /// The asides that share their line with a node, as the lead-in of "It goes so: 1. Ask" does.
    pub(super) inner_asides: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// With the indent and the line end.
    pub span: Span,
    /// Without the space at either end.
    pub content: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Header,
    /// Empty, or only an ornament such as `---`.
    Blank,
    Comment,
    /// The first of the nodes that start on this line.
    Starts(u32),
    /// More text, or an indented detail, of a node.
    Continues(u32),
    /// Kept, and not counted: a branch's `Flow:`, or a note between two steps.
    Aside,
    /// Text outside any block.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub parent: Option<u32>,
    /// The index of its first line.
    pub line: u32,
    /// A field's label or a step's label, without punctuation. Empty when there is none.
    pub label: Span,
    /// It may run over several lines.
    pub text: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Field(Label),
    UnknownField,
    /// An entry of a list.
    Item,
    /// A `name: value` line under a section such as `Cost drivers`.
    Pair,
    /// An entry of a flow: a step, or a control phrase.
    Step,
    /// Its parent is the section, also when it leaves from another branch.
    Branch,
    /// A branch's `Trigger:`.
    Trigger,
}

impl Tree {
    /// Parses one of the pieces that [`split`](super::split) finds.
    pub fn parse(text: &str, language: &Language) -> Self {
        nest::build(text, language)
    }

    pub fn slice(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// The first line, without space around it.
    pub fn header(&self) -> Span {
        self.lines.first().map(|line| line.content).unwrap_or_default()
    }

    /// The "Pay" of `Plan for UC-3: Pay`. Empty in any other block.
    pub fn planned_title(&self) -> Span {
        if self.kind != BlockKind::Plan {
            return Span::default();
        }
        let after = self.slice(Span { start: self.title.end, end: self.header().end });
        let after = after.split("//").next().unwrap_or(after);
        let title = after.trim_start_matches(|it| COLONS.contains(&it) || it == ' ');
        Span::locate(title.trim(), &self.text)
    }

    /// The words that belong to no node: a note between steps, or what introduces them.
    pub fn asides(&self) -> Vec<Span> {
        let lines = self.lines.iter().filter(|line| line.role == Role::Aside);
        let mut all: Vec<Span> = lines.map(|line| line.content).collect();
        all.extend(&self.inner_asides);
        all.sort_unstable();
        all
    }

    /// The nodes with no parent, each with its index.
    pub fn fields(&self) -> impl Iterator<Item = (u32, &Node)> {
        (0..).zip(&self.nodes).filter(|(_, node)| node.parent.is_none())
    }

    /// The nodes directly under a field.
    pub fn children(&self, field: u32) -> impl Iterator<Item = (u32, &Node)> {
        let after = (field + 1..).zip(&self.nodes[field as usize + 1..]);
        after
            .take_while(move |(_, node)| node.parent.is_some_and(|parent| parent >= field))
            .filter(move |(_, node)| node.parent == Some(field))
    }

    /// Whether two trees have the same nodes on the same lines, whatever their words and blank lines.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let is_written = |line: &&Line| !line.content.is_empty();
        let roles =
            [self, other].map(|tree| tree.lines.iter().filter(is_written).map(|it| it.role));
        let nodes = [self, other].map(|tree| tree.nodes.iter().map(|it| (it.kind, it.parent)));
        let ([own_roles, roles], [own_nodes, nodes]) = (roles, nodes);
        self.kind == other.kind && own_roles.eq(roles) && own_nodes.eq(nodes)
    }

    /// The index of the line that holds `offset`.
    pub fn line_at(&self, offset: u32) -> usize {
        self.lines.partition_point(|line| line.span.start <= offset).saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::language::ENGLISH;
    use crate::syntax::split;

    #[rustfmt::skip]
    const PARTS: &[&str] = &[
        "\n", "\n", "\n", "\r\n", "\r", "  ", "\t", "\u{a0}", "\u{feff}", "Use case UC-1:", "Use case ID:", "UC-2 ",
        "Project:", "Glossary:", "Main scenario:", "Extensions", "Cost drivers:", "Actor:", "Trigger:", "Flow:",
        "Exception 2", "1.", " 2. ", "2a.", "2a1.", "E1:", "Step 3", "- ", "*", "**", "## ", "(", ")", ":", "：", "//",
        "Resume at step 3", "word", "If so", ". The user", "借", "😀", ",", "None",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_parses_and_every_byte_is_kept(parts in prop::collection::vec(prop::sample::select(PARTS), 0..60)) {
            let text = format!("Use case: T\n{}", parts.concat());
            let mut rebuilt = String::new();
            for piece in split(&text) {
                let tree = Tree::parse(piece.span.of(&text), ENGLISH);
                prop_assert_eq!(tree.kind, piece.kind);
                rebuilt.extend(tree.lines.iter().map(|line| tree.slice(line.span)));
                for node in &tree.nodes {
                    prop_assert!(tree.text.get(node.text.range()).is_some() && tree.text.get(node.label.range()).is_some());
                }
            }
            prop_assert_eq!(rebuilt, text);
        }
    }
}
