//! Runs the grammar, and turns its tokens into one record a line.

use pest::{Parser, Token};

use super::StepLabel;
use crate::text::{Span, lines, words};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/req.pest"]
struct Grammar;

/// A line's parts, before its place in the block is known. Absent parts are empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lexed {
    pub span: Span,
    pub content: Span,
    /// In columns.
    pub indent: u32,
    pub is_comment: bool,
    pub bullet: Span,
    pub step_label: Span,
    /// Whether punctuation follows the step label, as in `1.` but not in `1 The user`.
    pub closed: bool,
    /// What stands before the first colon of a line that is no item.
    pub label: Span,
    /// What follows those parts.
    pub text: Span,
}

impl Lexed {
    pub fn is_item(&self) -> bool {
        !self.bullet.is_empty() || !self.step_label.is_empty()
    }

    /// The content without its bullet.
    pub fn after_bullet(&self, source: &str) -> Span {
        let start = self.bullet.end.max(self.content.start);
        trimmed(source, Span { start, end: self.content.end.max(start) })
    }

    /// The same line, with what looked like a step label read as prose.
    pub fn unlabelled(&self, source: &str) -> Self {
        Self { step_label: Span::at(self.content.start), text: self.after_bullet(source), ..*self }
    }

    /// Reads part of this line as if it were a line: a bullet's text, or a field's value.
    pub fn inner(&self, source: &str, part: Span) -> Self {
        let first = lex_part(source, part).into_iter().next().unwrap_or_default();
        let inner = if first.is_comment || part.is_empty() {
            Self { content: part, text: part, ..Self::default() }
        } else {
            first
        };
        Self { span: self.span, indent: self.indent, ..inner }
    }
}

pub fn lex(source: &str) -> Vec<Lexed> {
    lex_part(source, Span::new(0, source.len()))
}

fn lex_part(source: &str, part: Span) -> Vec<Lexed> {
    let text = part.of(source);
    let mut lexed: Vec<Lexed> =
        lines(text).map(|span| plain(source, span.shifted(part.start))).collect();
    // The grammar is total. Were it ever to fail, every line would stay plain text.
    let tokens = Grammar::parse(Rule::lines, text).into_iter().flat_map(|pairs| pairs.tokens());
    let (mut index, mut start) = (0, 0);
    for token in tokens {
        match token {
            Token::Start { pos, .. } => start = pos.pos(),
            Token::End { rule, pos } => {
                let Some(line) = lexed.get_mut(index) else { break };
                line.record(source, rule, Span::new(start, pos.pos()).shifted(part.start));
                index += usize::from(matches!(rule, Rule::text | Rule::comment));
            }
        }
    }
    lexed
}

impl Lexed {
    fn record(&mut self, source: &str, rule: Rule, span: Span) {
        match rule {
            Rule::comment => self.is_comment = true,
            Rule::bullet => self.bullet = span,
            Rule::step_label => self.step_label = span,
            Rule::closer => self.closed = true,
            Rule::label => self.label = trimmed(source, span),
            Rule::text => {
                self.text = trimmed(source, span);
                if !self.step_label.is_empty() && self.is_prose(source) {
                    *self = self.unlabelled(source);
                }
            }
            _ => {}
        }
    }

    /// Wrapped prose can look like a label: "A Member…", "3D Secure…", a last word such as "UC-3."
    fn is_prose(&self, source: &str) -> bool {
        let label = StepLabel(self.step_label.of(source));
        let opens_with_letter = label.0.starts_with(|c: char| c.is_ascii_alphabetic());
        match self.closed {
            true => opens_with_letter && self.text.is_empty() && label.0.len() > 3,
            false => {
                label.is_letter()
                    || self.text.is_empty()
                    || label.0.eq_ignore_ascii_case("3d") && label.0.ends_with('D')
            }
        }
    }
}

fn plain(source: &str, span: Span) -> Lexed {
    let content = trimmed(source, span);
    let column = |column: u32, character| match character {
        '\t' => column / 4 * 4 + 4,
        '\u{200b}' | '\u{2060}' | '\u{feff}' => column,
        _ => column + 1,
    };
    let indent = Span { start: span.start, end: content.start }.of(source).chars().fold(0, column);
    let absent = Span::at(content.start);
    Lexed {
        span,
        content,
        indent,
        text: content,
        step_label: absent,
        label: absent,
        ..Lexed::default()
    }
}

pub fn trimmed(source: &str, span: Span) -> Span {
    Span::locate(words::trim(span.of(source).trim_ascii()), source)
}
