//! What every format is read into: lines and tables, in the order of the document.
//!
//! Spans count in the decoded text of Markdown, text and HTML, and in the main XML part of Word.
//! In a PDF they are empty, and their offset is the page's number.

use crate::text::{Span, Traced};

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
    /// A page that seems to show text and holds none, such as a scanned one. Its text is `page 3`.
    Unread,
    /// Kept, and never a requirement: code, a margin note, or what is struck out or hidden.
    Aside,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub kind: Kind,
    /// The list marker that the format itself gives the line, as a reader sees it: `-` for any
    /// bullet, `3.`, `a)`, `4.1`, `Step 2:`. Empty otherwise. Markdown's numbers are as typed.
    /// A marker typed as plain text stays in `text`.
    pub marker: Traced,
    /// Without markup, trimmed, single spaces, tabs kept. A picture's is its address.
    /// It is empty where a number stands alone, as in the first cell of a table's row.
    pub text: Traced,
    /// In columns.
    pub indent: u32,
    /// How many bytes at the start of `text` are emphasised.
    pub bold: usize,
    /// Whether it is in the same paragraph as the line above.
    pub wrapped: bool,
    /// Whether it is an aside because it is struck out.
    pub is_struck: bool,
}

/// How far one level of a list is indented, where the format has no columns.
pub const LEVEL: u32 = 4;

pub fn unread_pages(blocks: &[Block]) -> Vec<u32> {
    let page = |block: &Block| match block {
        Block::Line(line) if line.kind == Kind::Unread => {
            Some(line.text.source_of(Span::new(0, line.text.len())).start)
        }
        _ => None,
    };
    blocks.iter().filter_map(page).collect()
}
