//! A document's line, spelled as a line of a `.req` file, so that one grammar reads both.

use super::names;
use super::outline::{self, Kind};
use crate::language::{BlockKind, Label, Language};
use crate::syntax::{Lexed, Lexer, Look, Mark, StepLabel, is_short};
use crate::text::words::COLONS;
use crate::text::{Span, Traced};

#[derive(Clone, Debug)]
pub struct Line {
    /// With the marks of its heading, list and emphasis, and without its indent.
    pub text: Traced,
    pub lexed: Lexed,
    pub indent: u32,
    /// Whether it is in the same paragraph as the line above.
    pub wrapped: bool,
    pub origin: Origin,
    /// Whether it is an aside because it is struck out.
    pub is_struck: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Text,
    Picture,
    /// Kept, and never counted: code, or what is struck out.
    Aside,
    /// The names of a table's columns, which are kept likewise.
    Heads,
    /// A table cell that names the cells beside it.
    Caption,
    /// What stands beside such a cell.
    Value,
    /// A table row that holds no field.
    Row,
    /// The head of a table of steps.
    Steps,
    /// Opens a row that is a whole use case.
    Record,
}

impl Line {
    pub fn new(text: Traced, origin: Origin, language: &Language) -> Self {
        let lexer = Lexer { source: &text, kind: BlockKind::UseCase, language };
        let is_read = !matches!(origin, Origin::Picture | Origin::Aside | Origin::Heads);
        let all = Span::new(0, text.len());
        let lexed = if is_read { lexer.line(all) } else { lexer.plain(all) };
        Self { text, lexed, indent: 0, wrapped: false, origin, is_struck: false }
    }

    pub fn of(line: &outline::Line, language: &Language) -> Self {
        let origin = match line.kind {
            Kind::Picture | Kind::Unread => Origin::Picture,
            Kind::Aside => Origin::Aside,
            Kind::Text | Kind::Heading(_) => Origin::Text,
        };
        let read = |bold| Self::new(spelled(line, bold), origin, language);
        let mut own = read(bold_length(line));
        // Bold words that are no label are only stressed.
        let names_field =
            own.lexed.caption.is_some_and(|it| it.label.is_some() || it.mark == Mark::Colon);
        let is_stressed = own.lexed.rank() == Lexed::BOLD && !own.lexed.is_title() && !names_field;
        if is_stressed && !names::opens_with_number(own.words()) {
            own = read(0);
        }
        Self { indent: line.indent, wrapped: line.wrapped, is_struck: line.is_struck, ..own }
    }

    /// The same line with other text.
    pub fn with_text(&self, text: Traced, origin: Origin, language: &Language) -> Self {
        Self { indent: self.indent, wrapped: self.wrapped, ..Self::new(text, origin, language) }
    }

    pub fn lexer<'a>(&'a self, language: &'a Language) -> Lexer<'a> {
        Lexer { source: &self.text, kind: BlockKind::UseCase, language }
    }

    pub fn look(&self, language: &Language) -> Look {
        self.lexer(language).look(&self.lexed)
    }

    /// Without its marks.
    pub fn words(&self) -> &str {
        self.lexed.text.of(&self.text)
    }

    /// With its step label, and without its other marks.
    pub fn written(&self) -> &str {
        self.lexed.written.of(&self.text)
    }

    pub fn step_label(&self) -> StepLabel<'_> {
        StepLabel(self.lexed.step_label.of(&self.text))
    }

    pub fn is_item(&self) -> bool {
        self.lexed.is_item()
    }

    pub fn is_aside(&self) -> bool {
        matches!(self.origin, Origin::Picture | Origin::Aside | Origin::Heads)
            || self.lexed.is_comment
    }

    pub fn level(&self) -> Option<u8> {
        Some(self.lexed.level).filter(|&level| level > 0)
    }

    /// Whether its look says that it names what follows.
    pub fn stands_out(&self) -> bool {
        self.lexed.is_title()
    }

    /// Where nothing is bold, a title is a line of its own that is numbered or has few words.
    pub fn is_plain_title(&self) -> bool {
        let is_few = self.lexed.bullet.is_empty() && is_short(self.words());
        !self.wrapped
            && !self.words().starts_with(char::is_lowercase)
            && !self.words().ends_with(COLONS)
            && (is_few || !self.step_label().0.is_empty())
    }

    pub fn label(&self) -> Option<Label> {
        self.lexed.label()
    }

    /// What follows its caption.
    pub fn value(&self) -> &str {
        self.lexed.caption.map_or("", |caption| caption.value.of(&self.text))
    }
}

/// How much of a line to mark as bold. A whole paragraph in bold or italics is no title.
fn bold_length(line: &outline::Line) -> usize {
    const LONGEST_TITLE: usize = 160;
    let is_whole = !line.text[line.bold..].contains(char::is_alphanumeric);
    match line.kind {
        Kind::Text if line.bold > LONGEST_TITLE || line.bold == 0 => 0,
        Kind::Text if is_whole => line.text.len(),
        Kind::Text => line.text[..line.bold].trim_end().trim_end_matches(COLONS).len(),
        _ => 0,
    }
}

fn spelled(line: &outline::Line, bold: usize) -> Traced {
    let mut text = Traced::with_capacity(line.marker.len() + line.text.len() + "###### ".len());
    if let Kind::Heading(level) = line.kind {
        text.push_ours(&"###### "[6 - usize::from(level.clamp(1, 6))..]);
    }
    if !line.marker.is_empty() {
        text.push_from(&line.marker, &line.marker);
        text.push_ours(if line.marker.ends_with(char::is_alphanumeric) { ". " } else { " " });
    }
    // Headings are often decorated with emoji.
    let is_ornament =
        |c: char| !c.is_alphanumeric() && c >= '\u{2190}' && !matches!(c, '【' | '（') || c == ' ';
    let start = if line.kind == Kind::Text && bold == 0 {
        0
    } else {
        line.text.len() - line.text.trim_start_matches(is_ornament).len()
    };
    let (lead, rest) = line.text[start..].split_at(bold.saturating_sub(start));
    if !lead.is_empty() {
        text.push_ours("**");
        text.push_from(&line.text, lead);
        text.push_ours("**");
    }
    text.push_from(&line.text, rest);
    text
}
