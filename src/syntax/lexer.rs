//! What each line looks like, before its place in the block is known.

use super::grammar::Rule;
use super::openings::line_parts;
use super::{Caption, Mark, StepLabel};
use crate::language::{BlockKind, Label, Language};
use crate::text::{Span, words};

/// One line, or the part of one that holds a field's value or a run-in step. Absent parts are empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lexed {
    /// Without the space at either end.
    pub content: Span,
    /// In columns.
    pub indent: u32,
    pub is_comment: bool,
    /// A heading's level, from 1, and otherwise 0.
    pub level: u8,
    pub bold: Bold,
    pub bullet: Span,
    pub step_label: Span,
    /// Whether punctuation follows the step label, as in `1.` but not in `1 The user`.
    pub closed: bool,
    /// What follows the bullet: the step label and the text.
    pub written: Span,
    pub text: Span,
    /// What the text opens with, where that could be a label.
    pub caption: Option<Caption>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bold {
    #[default]
    No,
    Start,
    All,
}

/// What lines of one list have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    level: u8,
    is_title: bool,
    has_bullet: bool,
    numbering: u32,
}

/// Reads lines as a block of one kind in one language would have them.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub source: &'a str,
    pub kind: BlockKind,
    pub language: &'a Language,
}

impl Lexed {
    /// A line's rank is its heading's level, or one of these.
    pub const BOLD: u8 = 7;
    pub const PLAIN: u8 = 8;

    pub fn is_item(&self) -> bool {
        !self.bullet.is_empty() || !self.step_label.is_empty()
    }

    /// Whether it is a heading, or all in bold.
    pub fn is_title(&self) -> bool {
        self.level > 0 || self.bold == Bold::All
    }

    /// The lower, the more the line stands out.
    pub fn rank(&self) -> u8 {
        match (self.level, self.bold) {
            (0, Bold::No) => Self::PLAIN,
            (0, _) => Self::BOLD,
            (level, _) => level,
        }
    }

    /// The field that its caption names.
    pub fn label(&self) -> Option<Label> {
        self.caption?.label
    }

    /// The same line, with what looked like a step label read as prose.
    pub fn unlabelled(&self) -> Self {
        let step_label = Span::at(self.written.start);
        Self { step_label, closed: false, text: self.written, caption: None, ..*self }
    }
}

impl<'a> Lexer<'a> {
    /// The first line of the text under `span`.
    pub fn line(&self, span: Span) -> Lexed {
        let mut line = Lexed::default();
        line_parts(self.source, span).for_each(|(rule, part)| self.add_part(&mut line, rule, part));
        self.finished(line, Span { start: span.start, end: line.text.end })
    }

    /// Reads a field's value as if it were a line of its own.
    pub fn inner(&self, line: &Lexed, value: Span) -> Lexed {
        let inner = self.line(value);
        let inner = if inner.is_comment { self.plain(value) } else { inner };
        Lexed { indent: line.indent, ..inner }
    }

    /// Text with no marks of its own, such as one sentence of a paragraph.
    pub fn plain(&self, text: Span) -> Lexed {
        let (bullet, step_label) = (Span::at(text.start), Span::at(text.start));
        Lexed { content: text, bullet, step_label, written: text, text, ..Lexed::default() }
    }

    fn add_part(&self, line: &mut Lexed, rule: Rule, part: Span) {
        match rule {
            Rule::comment => line.is_comment = true,
            Rule::heading => line.level = part.len() as u8,
            Rule::all_bold => line.bold = Bold::All,
            Rule::bold_start => line.bold = Bold::Start,
            Rule::bullet => line.bullet = part,
            Rule::step_label => line.step_label = self.joined(line.step_label, part),
            Rule::closer => line.closed = true,
            Rule::text => line.text = part,
            _ => Caption::add_part(&mut line.caption, rule, part),
        }
    }

    /// `2. a)` is the label `2a`. Of any other two, the second was typed and the first came with it.
    fn joined(&self, first: Span, second: Span) -> Span {
        match self.label(second).is_letter() && !first.is_empty() {
            true if self.label(first).number().is_some() => first.to(second),
            true => first,
            false => second,
        }
    }

    fn finished(&self, mut line: Lexed, whole: Span) -> Lexed {
        line.content = self.trimmed(whole);
        line.indent = indent_of(self.source, whole.start, line.content);
        let value = self.without_closing_marks(&line);
        line.text.start = line.caption.map_or(line.text.start, |caption| caption.name.start);
        line.text = self.without_closing_marks(&line);
        if let Some(caption) = &mut line.caption {
            caption.value = value.or(Span::at(line.text.end));
        } else if line.is_item() && self.may_have_caption(&line) {
            line.caption = Caption::parse(self.source, line.text);
        }
        line.step_label = line.step_label.or(Span::at(line.text.start));
        let opener = self.source[..line.step_label.start as usize].strip_suffix(['(', '[']);
        let start =
            opener.filter(|_| line.closed).map_or(line.step_label.start, |it| it.len() as u32);
        line.written = Span { start: start.max(line.content.start), end: line.text.end };
        line.caption = line.caption.and_then(|caption| caption.looked_up(&line, self));
        self.with_step_word(line)
    }

    fn without_closing_marks(&self, line: &Lexed) -> Span {
        let text = words::trim(line.text.of(self.source));
        if !line.is_title() {
            return Span::locate(text, self.source);
        }
        let text = text.strip_suffix("**.").unwrap_or(text);
        Span::locate(text.trim_end_matches(['*', '#', ':', ' ']), self.source)
    }

    /// Nearly every item is a sentence, and looking for a caption in each would be slow.
    fn may_have_caption(&self, line: &Lexed) -> bool {
        const STEP_WORD_WITHIN: usize = 10;
        let text = line.text.of(self.source);
        line.bold != Bold::No
            || !text.ends_with('.')
            || text.contains(':')
            || !text.is_ascii()
            || text.bytes().take(STEP_WORD_WITHIN).any(|byte| byte.is_ascii_digit())
    }

    /// `Step 3: text` and `Schritt 3: text` are `3. text`.
    fn with_step_word(&self, line: Lexed) -> Lexed {
        let Some((label, text)) = line.caption.and_then(|caption| caption.as_step(self)) else {
            return line;
        };
        let caption = Caption::parse(self.source, text).filter(|it| it.mark == Mark::Colon);
        Lexed { step_label: label, closed: true, text, caption, ..line }
    }

    pub fn slice(&self, span: Span) -> &'a str {
        span.of(self.source)
    }

    pub fn label(&self, span: Span) -> StepLabel<'a> {
        StepLabel(self.slice(span))
    }

    pub fn step_label(&self, line: &Lexed) -> StepLabel<'a> {
        self.label(line.step_label)
    }

    /// Where a slice of the source stands, without the space at its ends.
    pub fn locate(&self, part: &str) -> Span {
        Span::locate(words::trim(part), self.source)
    }

    pub fn trimmed(&self, span: Span) -> Span {
        self.locate(self.slice(span))
    }

    pub fn look(&self, line: &Lexed) -> Look {
        let (level, is_title, has_bullet) = (line.level, line.is_title(), !line.bullet.is_empty());
        // One heading may be numbered and the next not.
        let numbering = if level > 0 { 0 } else { self.step_label(line).shape() };
        Look { level, is_title, has_bullet, numbering }
    }

    /// Whether the line is neither empty, nor a comment, nor only an ornament such as `---`.
    pub fn says_something(&self, line: &Lexed) -> bool {
        let is_sign = |c: char| c.is_alphanumeric() || c > '\u{2600}';
        !line.is_comment && self.slice(line.content).contains(is_sign)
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

#[test]
fn a_line_opens_with_its_marks() {
    for (written, label, text) in [
        ("  - 2a.1 Pay", "2a.1", "Pay"),
        ("**A1:** Late", "A1", "Late"),
        ("### 2.0.E1 **Dry tank**", "2.0.E1", "Dry tank"),
        ("3. 3. Pay", "3", "Pay"),
        ("2. a) Late", "2. a", "Late"),
        ("Step1: Pay", "1", "Pay"),
        ("- Step 2. Pay.", "2", "Pay."),
        ("2.A list is shown", "2", "A list is shown"),
        ("A Member pays", "", "A Member pays"),
        ("3D Secure starts", "", "3D Secure starts"),
        ("10:30 is late", "", "10:30 is late"),
        ("e.g. a card", "", "e.g. a card"),
        ("Step 3 fails", "", "Step 3 fails"),
    ] {
        let lexer =
            Lexer { source: written, kind: BlockKind::UseCase, language: crate::language::ENGLISH };
        let line = lexer.line(Span::new(0, written.len()));
        assert_eq!((lexer.slice(line.step_label), lexer.slice(line.text)), (label, text));
    }
}
