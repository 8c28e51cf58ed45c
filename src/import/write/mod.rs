//! Writes what was recognised as `.req` text that reads back the same.

mod block;
mod glossary;
mod labels;

pub use block::item;
pub use glossary::Proposal;

use crate::language::{BlockKind, ENGLISH, Language};
use crate::text::escape;
use crate::text::words::{self, capitalised};

/// One line, with nothing in it that steers a terminal.
fn clean(text: &str) -> String {
    escape::printable(&words::one_line(&text.replace(['\n', '\r'], " "))).into_owned()
}

/// The word that opens a block.
pub fn keyword(kind: BlockKind, language: &Language) -> String {
    let mut rows = language.headers.iter().chain(ENGLISH.headers);
    capitalised(rows.find(|row| row.0 == kind).map_or("", |row| row.1[0]))
}

pub fn comment(text: &str) -> String {
    format!("// {}\n", clean(text))
}
