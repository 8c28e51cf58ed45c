//! Tells a field's label from prose that happens to hold a colon.

use super::{Nester, Open, Section, Shape};
use crate::drivers::cocomo;
use crate::language::{BlockKind, Label};
use crate::syntax::lexer::{Lexed, trimmed};
use crate::syntax::{Control, Header, NodeKind, Role};
use crate::text::{Span, words};

/// A line read as `label: value`, or as a label alone.
pub struct Candidate {
    pub label: Span,
    pub value: Span,
    pub known: Option<Label>,
    pub has_colon: bool,
}

impl Nester<'_> {
    /// Takes the line as a field, if it is one.
    pub(super) fn field(&mut self, line: &Lexed) -> bool {
        let Some(candidate) = self.candidate(line) else { return false };
        if self.branch_field(line, &candidate) {
            return true;
        }
        if !self.is_field(line, &candidate) {
            return false;
        }
        if self.interrupts_flow(&candidate) || self.heads_table(&candidate) {
            self.aside();
            return true;
        }
        let kind = candidate.known.map_or(NodeKind::UnknownField, NodeKind::Field);
        self.open_section(kind, line, candidate.label);
        self.identify(line, &candidate);
        self.inline_value(line, candidate.value);
        true
    }

    fn candidate(&self, line: &Lexed) -> Option<Candidate> {
        let mut parts = *line;
        if line.is_item() {
            if !line.step_label.is_empty() || !self.slice(line.text).contains([':', '：']) {
                return None;
            }
            parts = line.inner(self.source, line.text);
        }
        let has_colon = !parts.label.is_empty();
        let (label, value) = if has_colon {
            (parts.label, parts.text)
        } else {
            (line.content, Span::at(line.content.end))
        };
        let written = self.slice(label);
        let known =
            self.language.label(written, self.tree.kind).filter(|_| !written.ends_with(['.', ',']));
        let known = known.or_else(|| self.qualified_label(written).filter(|_| has_colon));
        if known.is_none()
            && let Some(candidate) = self.label_without_colon(line)
        {
            return Some(candidate);
        }
        // The marks of `**Actor:** Clerk` close after the colon.
        let unmarked = self.slice(value).strip_prefix("**").filter(|_| written.starts_with("**"));
        let value = unmarked.map_or(value, |it| Span::locate(words::trim(it), self.source));
        Some(Candidate { label, value, known, has_colon })
    }

    fn is_field(&self, line: &Lexed, candidate: &Candidate) -> bool {
        if self.belongs_to_pairs(line, candidate)
            || self.is_wrapped_word(line)
            || self.is_turn(candidate)
        {
            return false;
        }
        if line.is_item() && !self.allows_bulleted_field(line, candidate) {
            return false;
        }
        match (candidate.known, candidate.has_colon) {
            (Some(_), _) if candidate.value.is_empty() => !self.wraps_item(line),
            (Some(_), _) => !self.continues_text(line),
            (None, true) => self.is_unknown_field(line, candidate),
            (None, false) => self.is_bare_label(line),
        }
    }

    /// Under `Cost drivers` and its like, only a setting that is not indented ends the section.
    fn belongs_to_pairs(&self, line: &Lexed, candidate: &Candidate) -> bool {
        let Some(section) = self.section.filter(|section| section.shape == Shape::Pairs) else {
            return false;
        };
        let indented = line.indent > section.indent;
        let first_pair = self
            .tree
            .children(section.node)
            .next()
            .map(|(_, pair)| &self.lexed[pair.line as usize]);
        let left_the_pairs = first_pair.is_some_and(|pair| line.indent < pair.indent);
        let rates_team = self.node(section.node).kind == NodeKind::Field(Label::Cocomo)
            && candidate.known == Some(Label::Team)
            && cocomo::is_rating_word(self.slice(candidate.value));
        match candidate.known {
            Some(_) => indented && !left_the_pairs || rates_team,
            None => indented || !left_the_pairs,
        }
    }

    /// A bullet is part of a list, unless the fields themselves are written as one.
    fn allows_bulleted_field(&self, line: &Lexed, candidate: &Candidate) -> bool {
        let Some(section) = self.section else { return true };
        match candidate.known {
            _ if section.bulleted && line.indent <= section.indent => {
                candidate.known.is_some() || matches!(section.shape, Shape::Prose | Shape::Values)
            }
            Some(_) if self.tree.kind != BlockKind::UseCase => true,
            Some(Label::Priority | Label::Release) => section.shape == Shape::Prose,
            _ => false,
        }
    }

    /// A lone word in lower case under a longer item is that item's last word.
    fn wraps_item(&self, line: &Lexed) -> bool {
        self.slice(line.content).starts_with(char::is_lowercase)
            && self.open.is_some_and(|open| open.marked && line.indent > open.indent)
    }

    /// Whether `Status: pending` is more of the text above it, because it is indented under it.
    fn continues_text(&self, line: &Lexed) -> bool {
        let (Some(section), Some(open)) = (self.section, self.open) else { return false };
        section.shape != Shape::Values
            && self.tree.kind == BlockKind::UseCase
            && !self.node(open.node).text.is_empty()
            && !self.node(section.node).label.is_empty()
            && line.indent > section.indent
            && line.indent >= open.indent
    }

    fn is_unknown_field(&self, line: &Lexed, candidate: &Candidate) -> bool {
        let label = self.slice(candidate.label);
        let in_time_or_address = self.source[candidate.label.end as usize..].starts_with("://")
            || label.ends_with(|c: char| c.is_ascii_digit())
                && candidate.value.start == candidate.label.end + 1;
        if !looks_like_label(label) || in_time_or_address || self.control(line.content).is_some() {
            return false;
        }
        let Some(section) = self.section else { return true };
        match section.shape {
            Shape::Values => line.indent <= section.indent || self.tree.kind != BlockKind::UseCase,
            _ if line.indent > section.indent && !self.node(section.node).label.is_empty() => false,
            // Flush left, a list's first line is its content, and "the following: a, b" is wrapped.
            Shape::Main | Shape::Branches | Shape::Conditions => {
                !self.section_is_empty(section)
                    && !label.starts_with(char::is_lowercase)
                    && !self.heads_branch(line)
            }
            _ => true,
        }
    }

    /// After a blank line, a few unpunctuated words are a heading.
    fn is_bare_label(&self, line: &Lexed) -> bool {
        let text = self.slice(line.content);
        let has_room = self.section.is_none_or(|section| {
            line.indent <= section.indent
                && (section.shape == Shape::Prose || !self.section_is_empty(section))
        });
        self.after_blank()
            && has_room
            && !self.tree.title.is_empty()
            && looks_like_label(text)
            && self.control(line.content).is_none()
            && !self.is_next_paragraph(line)
            && !self.heads_branch(line)
    }

    fn section_is_empty(&self, section: Section) -> bool {
        self.tree.nodes.len() == section.node as usize + 1
            && self.node(section.node).text.is_empty()
            && self.node(section.node).line as usize + 1 + self.silent_lines_above() == self.at
    }

    fn silent_lines_above(&self) -> usize {
        self.tree
            .lines
            .iter()
            .rev()
            .take_while(|line| matches!(line.role, Role::Blank | Role::Comment))
            .count()
    }

    pub(super) fn control(&self, span: Span) -> Option<Control> {
        Control::parse(self.source, span, self.language)
    }

    pub(super) fn open_section(&mut self, kind: NodeKind, line: &Lexed, label: Span) {
        let is_entry = matches!(kind, NodeKind::Field(Label::Actors | Label::Entity));
        let parent = self.entry.filter(|_| !is_entry);
        let node = self.push(kind, parent, label, Span::at(line.content.end));
        if is_entry && self.tree.kind == BlockKind::Glossary {
            self.entry = Some(node);
        }
        let bulleted = !line.bullet.is_empty() && !label.is_empty();
        let shape = Shape::of(kind);
        self.section = Some(Section { node, shape, indent: line.indent, bulleted });
        self.open = matches!(shape, Shape::Prose | Shape::Values).then_some(Open {
            node,
            indent: line.indent,
            marked: false,
        });
        self.main = super::flow::Steps::default();
        self.branches.clear();
    }

    /// `Use case ID:` and `Use case name:` fill in what the header lacks.
    fn identify(&mut self, line: &Lexed, candidate: &Candidate) {
        let completes = matches!(candidate.known, Some(Label::UseCaseId | Label::UseCaseName));
        if let Some(header) =
            completes.then(|| Header::parse(self.slice(line.after_bullet(self.source)))).flatten()
        {
            self.tree.id = self.tree.id.or(Span::locate(header.id, self.source));
            self.tree.title = self.tree.title.or(Span::locate(header.title, self.source));
        }
    }

    /// What follows the colon is the section's first line.
    fn inline_value(&mut self, line: &Lexed, value: Span) {
        let Some(section) = self.section.filter(|_| !value.is_empty()) else { return };
        if matches!(section.shape, Shape::Prose | Shape::Values)
            || self.language.is_nothing(self.slice(value))
        {
            self.tree.nodes[section.node as usize].text = value;
        } else {
            self.content(&line.inner(self.source, value));
        }
    }

    /// `security: 5`, `T1 = 4`, `security 5`, or several of them with commas between.
    pub(super) fn pair(&mut self, section: Section, line: &Lexed) {
        let is_counter = line.closed && self.step_label(line).number().is_some();
        let text = self.slice(if is_counter { line.text } else { line.after_bullet(self.source) });
        let parts: Vec<&str> = text.split(';').flat_map(|part| part.split(", ")).collect();
        let several = parts.iter().all(|part| words::trim(part).contains([':', '=', ' ']));
        for part in if several { parts } else { vec![text] } {
            let part = words::trim(part);
            let split =
                part.split_once([':', '：', '=']).or_else(|| part.rsplit_once(words::is_space));
            let (name, value) = split.unwrap_or((part, &part[part.len()..]));
            let span = |text| trimmed(self.source, Span::locate(text, self.source));
            self.push(NodeKind::Pair, Some(section.node), span(name), span(value));
        }
    }
}

fn looks_like_label(text: &str) -> bool {
    const MOST_WORDS: usize = 5;
    text.starts_with(char::is_alphabetic)
        && !text.contains(['.', ',', ';', '!', '?', '"', '。', '，'])
        && text.chars().count() <= 48
        && text.split(words::is_space).filter(|word| !word.is_empty()).count() <= MOST_WORDS
}
