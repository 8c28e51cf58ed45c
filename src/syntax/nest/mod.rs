//! The one recogniser: it decides which line belongs under which, for `.req` files and documents
//! alike. `docs/language.md` states the rules.
//!
//! It finds a block's fields, joins the lines of each into entries, and reads those as steps,
//! branches or a list. A line that nothing claims stays in the tree as an aside.

mod branch_heads;
mod branches;
mod candidate;
mod entries;
mod fields;
mod grouping;
mod interruptions;
mod lists;
mod main_flow;
mod run_ins;
mod steps;
mod unlabelled;

use super::{Header, Lexed, Lexer, Line, Node, NodeKind, Role, Tree};
use crate::language::{BlockKind, Label, Language};
use crate::text::{Span, lines, words};
use entries::Entry;
use fields::Section;

/// How a field reads the lines under it.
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
    fn of(label: Option<Label>) -> Self {
        use Label::*;
        match label {
            Some(CostDrivers | Cocomo | Attributes | Rules) => Self::Pairs,
            Some(label) if label.is_main() => Self::Main,
            Some(label) if label.holds_branches() => Self::Branches,
            Some(label) if label.holds_conditions() => Self::Conditions,
            Some(label) if !label.holds_prose() => Self::Values,
            _ => Self::Prose,
        }
    }

    fn is_list(self) -> bool {
        matches!(self, Self::Conditions | Self::Main | Self::Branches)
    }
}

struct Nester<'a> {
    lexer: Lexer<'a>,
    /// The lines under the header that say something.
    entries: &'a [Entry],
    /// The words of the actors' names, and the first word of each main step.
    doers: Vec<Span>,
    tree: Tree,
    /// The glossary entry that `Kind`, `Aliases` and `Fields` belong to.
    definition: Option<u32>,
}

pub fn build(source: &str, language: &Language) -> Tree {
    let first = lines(source).next().unwrap_or_default();
    let header = Header::parse(first.of(source));
    let kind = header.map_or(BlockKind::Preamble, |header| header.kind);
    let lexer = Lexer { source, kind, language };
    let (mut tree, mut entries) = unclaimed(&lexer, header);
    if kind == BlockKind::Preamble {
        return tree;
    }
    if entries.first().is_some_and(|first| is_title(first, &tree)) {
        let title = entries.remove(0);
        (tree.title, tree.lines[title.first as usize].role) = (title.line.written, Role::Header);
    }
    let mut nester = Nester { lexer, entries: &entries, doers: Vec::new(), tree, definition: None };
    let sections = nester.sections();
    sections.iter().for_each(|section| nester.read(section));
    nester.tree
}

/// A tree with every line and no node, and an entry for each line that says something.
fn unclaimed(lexer: &Lexer, header: Option<Header>) -> (Tree, Vec<Entry>) {
    let count = memchr::memchr_iter(b'\n', lexer.source.as_bytes()).count() + 1;
    let (mut all, mut entries) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let mut after_gap = false;
    for (first, span) in (0..).zip(lines(lexer.source)) {
        if first == 0 && header.is_some() {
            all.push(Line { span, content: lexer.trimmed(span), role: Role::Header });
            continue;
        }
        let line = lexer.line(span);
        let role = match header {
            _ if line.is_comment => Role::Comment,
            _ if !lexer.says_something(&line) => Role::Blank,
            Some(_) => Role::Aside,
            None => Role::Stray,
        };
        after_gap |= role == Role::Blank;
        if role == Role::Aside {
            entries.push(Entry { line, first, after_gap: std::mem::take(&mut after_gap) });
        }
        all.push(Line { span, content: line.content, role });
    }
    let locate = |part| Span::locate(part, lexer.source);
    let tree = Tree {
        text: lexer.source.into(),
        kind: lexer.kind,
        id: header.map(|header| locate(header.id)).unwrap_or_default(),
        title: header.map(|header| locate(header.title)).unwrap_or_default(),
        nodes: Vec::with_capacity(entries.len()),
        lines: all,
        inner_asides: Vec::new(),
    };
    (tree, entries)
}

/// Under a header with no title, a first line that is no field is the title.
fn is_title(first: &Entry, tree: &Tree) -> bool {
    let is_field =
        first.line.caption.is_some_and(|it| it.label.is_some() || it.mark == super::Mark::Colon);
    tree.title.is_empty() && tree.kind != BlockKind::Glossary && !is_field && !first.line.is_item()
}

impl Nester<'_> {
    fn read(&mut self, section: &Section) {
        let Some(field) = self.open_field(section) else { return };
        match section.shape() {
            Shape::Prose => self.prose(field, section),
            Shape::Values => self.values(field, section),
            Shape::Pairs => self.pairs(field, section),
            Shape::Conditions => self.read_list(field, section, Self::conditions),
            Shape::Main => self.read_list(field, section, Self::main_flow),
            Shape::Branches => self.read_list(field, section, Self::branches),
        }
    }

    fn read_list(&mut self, field: u32, section: &Section, read: fn(&mut Self, u32, &[Entry])) {
        let entries = self.joined(section);
        read(self, field, &entries);
        let Tree { nodes, lines, inner_asides, .. } = &mut self.tree;
        let nodes = &nodes[field as usize + 1..];
        for entry in entries.iter().filter(|it| lines[it.first as usize].role != Role::Aside) {
            let text = entry.line.written;
            let next = nodes.get(nodes.partition_point(|node| node.text.end < text.start));
            if next.is_none_or(|node| node.label.or(node.text).start >= text.end)
                && !text.is_empty()
            {
                let on_its_line = text.end.min(lines[entry.first as usize].content.end);
                inner_asides.push(Span { start: text.start, end: on_its_line.max(text.start) });
            }
        }
    }

    fn open_field(&mut self, section: &Section) -> Option<u32> {
        let kind = section.label.map_or(NodeKind::UnknownField, NodeKind::Field);
        let is_definition = matches!(section.label, Some(Label::Actors | Label::Entity));
        let parent = self.definition.filter(|_| !is_definition);
        let first = section.head.or(self.entries[section.body.clone()].first().copied())?;
        let name = section.name().unwrap_or(Span::at(first.line.content.start));
        let field = self.add(kind, parent, name, Span::at(first.line.content.end));
        if is_definition && self.tree.kind == BlockKind::Glossary {
            self.definition = Some(field);
        }
        if matches!(section.label, Some(Label::UseCaseId | Label::UseCaseName)) {
            self.complete_header(&first.line);
        }
        Some(field)
    }

    /// `Use case ID:` and `Use case name:` fill in what the header lacks.
    fn complete_header(&mut self, line: &Lexed) {
        if let Some(header) = Header::of(line, self.lexer.source) {
            self.tree.id = self.tree.id.or(self.lexer.locate(header.id));
            self.tree.title = self.tree.title.or(self.lexer.locate(header.title));
        }
    }

    /// Adds a node, and claims the lines that it stands on.
    fn add(&mut self, kind: NodeKind, parent: Option<u32>, label: Span, text: Span) -> u32 {
        let index = self.tree.nodes.len() as u32;
        let line = self.line_at(label.or(text).start.min(text.start));
        self.tree.nodes.push(Node { kind, parent, line: line as u32, label, text });
        self.claim(line, Role::Starts(index));
        self.claim_rest(index, line);
        index
    }

    /// Nodes come in the order of the text, so the line is seldom far from the last node's.
    fn line_at(&self, offset: u32) -> usize {
        let from = self.tree.nodes.last().map_or(0, |last| last.line as usize);
        let later = self.tree.lines[from + 1..].iter();
        from + later.take_while(|line| line.span.start <= offset).count()
    }

    fn claim(&mut self, line: usize, role: Role) {
        let own = &mut self.tree.lines[line].role;
        if *own == Role::Aside {
            *own = role;
        }
    }

    fn claim_rest(&mut self, node: u32, from: usize) {
        let end = self.tree.nodes[node as usize].text.end;
        let lines = self.tree.lines[from..].iter().take_while(|line| line.content.start < end);
        (from..from + lines.count()).for_each(|line| self.claim(line, Role::Continues(node)));
    }

    /// Adds an entry to the last node's text. After an aside it is left as one too, since a node's
    /// text is one span.
    fn extend(&mut self, entry: &Entry) {
        let node = self.tree.nodes.len() - 1;
        let mut above = self.tree.lines[..entry.first as usize].iter().rev();
        let above = above.find(|line| !matches!(line.role, Role::Blank | Role::Comment));
        let is_on_its_line = self.tree.nodes[node].line == entry.first;
        if is_on_its_line || above.is_none_or(|line| line.role != Role::Aside) {
            let text = &mut self.tree.nodes[node].text;
            *text = text.or(entry.line.content).to(entry.line.text);
            self.claim_rest(node as u32, entry.first as usize);
        }
    }

    /// Takes the words of these names for people who do something.
    fn add_doers(&mut self, names: Span) {
        let text = self.lexer.without_article(names);
        let start = Span::locate(text, self.lexer.source).start;
        self.doers.extend(words::words(text).take(8).map(|word| word.shifted(start)));
    }

    fn is_action(&self, entry: &Entry) -> bool {
        self.lexer.is_action(entry.line.text, &self.doers)
    }

    fn is_about_doer(&self, entry: &Entry) -> bool {
        self.lexer.is_about(entry.line.text, &self.doers)
            || self.lexer.is_about_system(entry.line.text)
    }

    /// "The system shows a hint"
    fn is_answer(&self, entry: &Entry) -> bool {
        let (lexer, text) = (&self.lexer, entry.line.text);
        lexer.is_about_system(text)
            && lexer.has_verb(text, lexer.language.document.system_verbs)
            && self.is_action(entry)
    }

    fn is_condition(&self, entry: &Entry) -> bool {
        self.lexer.is_condition(entry.line.text)
    }

    fn text(&self, entry: &Entry) -> &str {
        self.lexer.slice(entry.line.text)
    }

    /// "None", or what a template had in place of the text.
    fn is_void(&self, entry: &Entry) -> bool {
        let text = self.text(entry);
        !text.is_empty() && (self.lexer.language.is_nothing(text) || super::is_placeholder(text))
    }
}
