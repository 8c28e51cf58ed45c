//! One record a line.

use super::{StepLabel, grammar};
use crate::text::{Span, lines, words};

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
        Self {
            span: self.span,
            indent: self.indent,
            is_comment: false,
            ..plain(source, part).marked(source)
        }
    }

    fn marked(self, source: &str) -> Self {
        let marks = grammar::marks(self.content.of(source));
        let start = self.content.start;
        let line = Self {
            is_comment: marks.is_comment,
            bullet: marks.bullet.shifted(start),
            step_label: marks.step_label.shifted(start),
            closed: marks.closed,
            label: trimmed(source, marks.label.shifted(start)),
            text: trimmed(source, Span { start: start + marks.text_start, end: self.content.end }),
            ..self
        };
        if !line.step_label.is_empty() && line.is_prose(source) {
            line.unlabelled(source)
        } else {
            line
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

pub fn lex(source: &str) -> Vec<Lexed> {
    let mut lexed = Vec::with_capacity(source.len() / 32);
    // The first line is a header, which has a syntax of its own.
    let has_marks = |line: &Lexed| line.span.start > 0 || line.content.of(source).starts_with("//");
    lexed.extend(
        lines(source)
            .map(|span| plain(source, span))
            .map(|line| if has_marks(&line) { line.marked(source) } else { line }),
    );
    lexed
}

/// One line that is no header.
pub fn lex_line(source: &str, span: Span) -> Lexed {
    plain(source, span).marked(source)
}

fn plain(source: &str, span: Span) -> Lexed {
    let content = trimmed(source, span);
    let indent = indent_of(source, span.start, content);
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

/// The columns from the start of a line to its content.
pub fn indent_of(source: &str, start: u32, content: Span) -> u32 {
    let column = |column: u32, character| match character {
        '\t' => column / 4 * 4 + 4,
        '\u{200b}' | '\u{2060}' | '\u{feff}' => column,
        _ => column + 1,
    };
    Span { start, end: content.start }.of(source).chars().fold(0, column)
}

/// Whether the text ends as a sentence does.
pub fn is_finished(text: &str) -> bool {
    text.ends_with(['.', '!', '?', ';', '。', '；'])
}

pub fn trimmed(source: &str, span: Span) -> Span {
    Span::locate(words::trim(span.of(source)), source)
}
