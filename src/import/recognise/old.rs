//! The outline as the recogniser takes it.

pub use crate::import::outline::Side;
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

pub fn adapt(blocks: Vec<crate::import::outline::Block>) -> Vec<Block> {
    use crate::import::outline as new;
    let cell =
        |it: new::Cell| Cell { column: it.column, width: it.width, blocks: adapt(it.blocks) };
    let block = |block| match block {
        new::Block::Table(rows) => Some(Block::Table(
            rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect(),
        )),
        new::Block::Line(line) if line.text.is_empty() && line.kind != new::Kind::Picture => None,
        new::Block::Line(line) => Some(Block::Line(Line {
            kind: match line.kind {
                new::Kind::Text => Kind::Text,
                new::Kind::Heading(level) => Kind::Heading(level),
                new::Kind::Picture => Kind::Picture,
                new::Kind::Aside => Kind::Aside,
            },
            text: line.text.to_string(),
            bullet: &*line.marker == "-" && line.kind != new::Kind::Aside,
            label: match line.kind {
                new::Kind::Aside => String::new(),
                _ => line.marker.trim_matches(|c: char| !c.is_alphanumeric()).to_owned(),
            },
            indent: line.indent,
            bold: line.text[..line.bold].to_owned(),
            wrapped: line.wrapped,
            ..Line::default()
        })),
    };
    blocks.into_iter().filter_map(block).collect()
}
