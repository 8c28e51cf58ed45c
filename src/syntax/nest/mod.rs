//! Decides which line belongs under which. `docs/language.md` states the rules.

mod branches;
mod fields;
mod flow;
mod labels;
mod sentences;

use super::lexer::Lexed;
use super::{Header, Line, Node, NodeKind, Role, StepLabel, Tree};
use crate::language::{BlockKind, Label, Language};
use crate::text::Span;

/// How a section reads the lines under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    /// Free text, with any lists in it.
    Prose,
    /// One value, or a list of names.
    Values,
    Conditions,
    Pairs,
    Main,
    Branches,
}

impl Shape {
    fn of(kind: NodeKind) -> Self {
        use Label::*;
        match kind {
            NodeKind::Field(MainScenario | Flow) => Self::Main,
            NodeKind::Field(Alternatives | Exceptions | Extensions) => Self::Branches,
            NodeKind::Field(Preconditions | Postconditions | BusinessRules) => Self::Conditions,
            NodeKind::Field(CostDrivers | Cocomo | Attributes | Rules) => Self::Pairs,
            NodeKind::Field(Description | Trigger | Note) | NodeKind::UnknownField => Self::Prose,
            _ => Self::Values,
        }
    }
}

/// The field that is open.
#[derive(Clone, Copy)]
struct Section {
    node: u32,
    shape: Shape,
    indent: u32,
    bulleted: bool,
}

/// The node whose text the next plain line continues.
#[derive(Clone, Copy)]
struct Open {
    node: u32,
    indent: u32,
    /// Whether it began with a bullet or a label.
    marked: bool,
}

struct Nester<'a> {
    source: &'a str,
    language: &'a Language,
    lexed: &'a [Lexed],
    /// The index of the line in hand.
    at: usize,
    tree: Tree,
    role: Role,
    section: Option<Section>,
    open: Option<Open>,
    /// The glossary entry that `Kind`, `Aliases` and `Fields` belong to.
    entry: Option<u32>,
    main: flow::Steps,
    /// The open branch, last, after those that it is nested in.
    branches: Vec<branches::OpenBranch>,
}

pub fn build(source: &str, lexed: &[Lexed], language: &Language) -> Tree {
    let header = lexed.first().and_then(|line| Header::parse(line.content.of(source)));
    let tree = Tree {
        text: source.into(),
        kind: header.map_or(BlockKind::Preamble, |header| header.kind),
        id: header.map(|header| Span::locate(header.id, source)).unwrap_or_default(),
        title: header.map(|header| Span::locate(header.title, source)).unwrap_or_default(),
        lines: Vec::with_capacity(lexed.len()),
        nodes: Vec::with_capacity(lexed.len()),
    };
    let mut nester = Nester {
        source,
        language,
        lexed,
        at: 0,
        tree,
        role: Role::Blank,
        section: None,
        open: None,
        entry: None,
        main: flow::Steps::default(),
        branches: Vec::new(),
    };
    for (at, line) in lexed.iter().enumerate() {
        (nester.at, nester.role) = (at, Role::Blank);
        nester.line(line);
        nester.tree.lines.push(Line { span: line.span, content: line.content, role: nester.role });
    }
    nester.tree
}

impl<'a> Nester<'a> {
    fn line(&mut self, line: &Lexed) {
        if line.is_comment {
            self.role = Role::Comment;
        } else if self.is_blank(line) {
            self.role = Role::Blank;
        } else if self.tree.kind == BlockKind::Preamble {
            self.role = Role::Stray;
        } else if self.at == 0 {
            self.role = Role::Header;
        } else if !self.field(line) {
            self.content(line);
        }
    }

    /// A line, or a field's own value, that belongs under the open section.
    fn content(&mut self, line: &Lexed) {
        if self.starts_unlabelled_flow(line) {
            self.open_section(
                NodeKind::Field(Label::MainScenario),
                line,
                Span::at(line.content.start),
            );
        }
        let Some(section) = self.section else { return self.introduction(line) };
        match section.shape {
            Shape::Prose if !line.is_item() => self.extend_or_item(line),
            Shape::Prose => self.item(NodeKind::Item, section.node, line),
            Shape::Values => self.value(section, line),
            Shape::Conditions => self.condition(section, line),
            Shape::Pairs => self.pair(section, line),
            Shape::Main => self.main_line(section, line),
            Shape::Branches => self.branch_line(section, line),
        }
    }

    /// Text between a header and its first field: the title if that is missing, or a description.
    fn introduction(&mut self, line: &Lexed) {
        if self.tree.title.is_empty() && self.tree.kind != BlockKind::Glossary {
            self.tree.title = line.content;
            self.role = Role::Header;
        } else {
            self.open_section(
                NodeKind::Field(Label::Description),
                line,
                Span::at(line.content.start),
            );
            self.extend(line);
        }
    }

    fn value(&mut self, section: Section, line: &Lexed) {
        let inline = !self.node(section.node).text.is_empty();
        // "1. Member" is an entry of a list, while in "UC-3: Pay" and "1.0" the label is the value.
        let listed =
            line.closed && self.step_label(line).number().is_some() && !line.text.is_empty();
        let line = if listed { *line } else { line.unlabelled(self.source) };
        if !line.is_item() && (inline || self.open.is_some_and(|open| open.marked)) {
            self.extend_or_item(&line);
        } else {
            self.item(NodeKind::Item, section.node, &line);
        }
    }

    fn condition(&mut self, section: Section, line: &Lexed) {
        let line = &self.without_open_label(line);
        let previous = self.open.filter(|open| open.node != section.node);
        let is_new = previous.is_none_or(|previous| match line.is_item() {
            true => !previous.marked || line.indent <= previous.indent,
            false => self.starts_new_sentence(previous, line),
        });
        if is_new { self.item(NodeKind::Item, section.node, line) } else { self.extend(line) }
    }

    /// Outside a flow, a label with no punctuation is prose: "5 Books are lent".
    fn without_open_label(&self, line: &Lexed) -> Lexed {
        if line.closed || line.step_label.is_empty() { *line } else { line.unlabelled(self.source) }
    }

    fn push(&mut self, kind: NodeKind, parent: Option<u32>, label: Span, text: Span) -> u32 {
        let index = self.tree.nodes.len() as u32;
        self.tree.nodes.push(Node { kind, parent, line: self.at as u32, label, text });
        if self.role == Role::Blank {
            self.role = Role::Starts(index);
        }
        index
    }

    /// Adds a node for an item or a plain line, and lets later lines continue it.
    fn item(&mut self, kind: NodeKind, parent: u32, line: &Lexed) {
        let text = if line.is_item() { line.text } else { line.content };
        let node = self.push(kind, Some(parent), line.step_label, text);
        self.open = Some(Open { node, indent: line.indent, marked: line.is_item() });
    }

    fn extend_or_item(&mut self, line: &Lexed) {
        match (self.open, self.section) {
            (None, Some(section)) => self.item(NodeKind::Item, section.node, line),
            _ => self.extend(line),
        }
    }

    /// Adds the line to the open node's text. With none open, it is kept as an aside.
    fn extend(&mut self, line: &Lexed) {
        let role = self.open.map_or(Role::Aside, |open| {
            let text = &mut self.tree.nodes[open.node as usize].text;
            *text = if text.is_empty() { line.content } else { text.to(line.content) };
            Role::Continues(open.node)
        });
        if self.role == Role::Blank {
            self.role = role;
        }
    }

    /// Keeps a line that means nothing, and stops the text above from running over it.
    fn aside(&mut self) {
        self.open = None;
        if self.role == Role::Blank {
            self.role = Role::Aside;
        }
    }

    fn slice(&self, span: Span) -> &'a str {
        span.of(self.source)
    }

    fn step_label(&self, line: &Lexed) -> StepLabel<'a> {
        StepLabel(self.slice(line.step_label))
    }

    fn node(&self, index: u32) -> &Node {
        &self.tree.nodes[index as usize]
    }

    fn is_blank(&self, line: &Lexed) -> bool {
        !self
            .slice(line.content)
            .chars()
            .any(|c| c.is_alphanumeric() || !c.is_ascii() && c > '\u{2600}')
    }

    fn after_blank(&self) -> bool {
        let mut above = self.tree.lines.iter().rev();
        above.find(|line| line.role != Role::Comment).is_some_and(|line| line.role == Role::Blank)
    }

    /// The next line that says something.
    fn next_line(&self) -> Option<&'a Lexed> {
        self.lexed[self.at + 1..].iter().find(|line| !line.is_comment && !self.is_blank(line))
    }
}
