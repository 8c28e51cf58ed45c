//! What every format is read into: lines and tables, in the order of the document.

use crate::text::words;

#[derive(Clone, Debug)]
pub enum Block {
    Line(Line),
    Table(Vec<Vec<Cell>>),
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Where it starts, after any merged cells before it.
    pub column: usize,
    /// How many columns it covers.
    pub width: usize,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text,
    Heading(u8),
    Picture,
    /// Kept, and never a step: code, or a remark.
    Aside,
    /// A table cell that names the cells beside it.
    Caption,
    /// A table row that holds no field.
    Row,
    /// Opens a table with a column for the actor and one for the system.
    Dialogue,
    /// Opens a row that is a whole use case.
    Record,
    /// A branch's condition.
    Trigger,
}

/// The column of a dialogue that a step stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Actor,
    System,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub kind: Kind,
    /// Tabs are kept, since they may part a label from its value.
    pub text: String,
    pub bullet: bool,
    /// Its number or step label, without punctuation.
    pub label: String,
    /// Whether no punctuation follows the label, so that it may be prose: "5 Books are lent".
    pub is_loose: bool,
    /// In columns.
    pub indent: u32,
    /// The emphasised words that it opens with.
    pub bold: String,
    /// Whether it is in the same paragraph as the line above.
    pub wrapped: bool,
    pub side: Option<Side>,
}

/// How far one level of a list is indented.
pub const LEVEL: u32 = 4;

impl Line {
    pub fn new(kind: Kind, text: &str) -> Self {
        Self { kind, text: text.to_owned(), ..Self::default() }
    }

    pub fn is_item(&self) -> bool {
        self.bullet || !self.label.is_empty()
    }

    pub fn number(&self) -> Option<u32> {
        self.label.parse().ok()
    }

    pub fn level(&self) -> Option<u8> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }

    pub fn is_bold(&self) -> bool {
        !self.bold.is_empty() && words::key(&self.bold).ends_with(&words::key(&self.text))
    }

    /// Whether its look says that it names what follows.
    pub fn stands_out(&self) -> bool {
        matches!(self.kind, Kind::Heading(_) | Kind::Caption) || self.is_bold()
    }

    pub fn is_aside(&self) -> bool {
        matches!(self.kind, Kind::Picture | Kind::Aside)
    }

    /// Outside a flow, where a number only counts off the entries of a list.
    pub fn entry(&self) -> String {
        if self.number().is_some() && !self.is_loose && self.kind != Kind::Row {
            self.text.clone()
        } else {
            self.whole()
        }
    }

    /// With its label.
    pub fn whole(&self) -> String {
        if self.label.is_empty() {
            self.text.clone()
        } else if self.is_loose {
            format!("{} {}", self.label, self.text)
        } else {
            format!("{}. {}", self.label, self.text)
        }
    }
}

/// Collects runs of text into lines.
#[derive(Default)]
pub struct Builder {
    blocks: Vec<Block>,
    /// The line in hand.
    pub line: Line,
    past_bold: bool,
}

impl Builder {
    /// White space at the start of a line is its indent.
    pub fn text(&mut self, text: &str, bold: bool) {
        let line = &mut self.line;
        for character in text.chars().filter(|&c| !is_invisible(c)) {
            if !words::is_space(character) {
                self.past_bold |= !bold && character.is_alphabetic() && !line.text.is_empty();
                line.text.push(character);
                if !self.past_bold && bold {
                    line.bold.clone_from(&line.text);
                    self.past_bold = line.bold.len() > LONGEST_BOLD;
                }
            } else if line.text.is_empty() {
                line.indent += if character == '\t' { LEVEL } else { 1 };
            } else if character == '\t' {
                line.text.push('\t');
            } else if !line.text.ends_with([' ', '\t']) {
                line.text.push(' ');
            }
        }
    }

    /// A line with no text is dropped, but its list marker waits for the next one.
    pub fn end_line(&mut self) {
        if !self.line.text.is_empty() {
            let mut line = std::mem::take(&mut self.line);
            line.text.truncate(line.text.trim_end().len());
            if line.text.contains(char::is_alphanumeric) {
                self.blocks.push(Block::Line(line));
            }
        }
        self.past_bold = false;
    }

    /// Ends the line in hand and starts another.
    pub fn start(&mut self, line: Line) {
        self.end_line();
        self.line = line;
    }

    /// It goes before the line in hand, which is not broken.
    pub fn aside(&mut self, kind: Kind, text: &str) {
        self.blocks.push(Block::Line(Line::new(kind, text)));
    }

    pub fn table(&mut self, rows: Vec<Vec<Cell>>) {
        self.start(Line::default());
        self.blocks.push(Block::Table(rows));
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.end_line();
        self.blocks
    }
}

const LONGEST_BOLD: usize = 240;

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{fe0f}')
}
