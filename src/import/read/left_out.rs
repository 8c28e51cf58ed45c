//! Which lines and rows count as struck out or hidden, though a part of them still shows.

use super::look::Presence;
use crate::import::outline::{Block, Cell, Kind, Line};
use crate::text::Traced;

/// The whole of a line that has a part which is left out.
pub struct AsWritten {
    pub text: Traced,
    pub presence: Presence,
    /// How many bytes were shown before the first that is left out.
    pub shown_before: usize,
}

impl AsWritten {
    /// Whether what is still shown of the line says nothing by itself.
    pub fn takes(&self, line: &Line) -> bool {
        let (before, after) = line.text.split_at(self.shown_before.min(line.text.len()));
        let is_struck = self.presence == Presence::Struck;
        // `~~The clerk signs.~~ (dropped)`
        let is_remark = is_struck && is_bracketed(after.trim_matches([' ', '.']));
        let is_label = match line.kind {
            Kind::Heading(_) => is_struck && is_numbered(before),
            _ => is_typed_label(before),
        };
        (is_label || !has_words(before)) && (is_remark || !has_words(after))
    }
}

pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

fn is_bracketed(text: &str) -> bool {
    let inside = text.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    inside.is_some_and(|inside| !inside.contains([')', ']']))
}

/// `2.3`, `UC-3` or `Use case 3:`.
fn is_numbered(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let has_digit = |word: &str| word.contains(|it: char| it.is_ascii_digit());
    words.next_back().is_some_and(has_digit) && words.count() <= 2
}

/// `2.`, `4a)` or `Step 2:`, but not the `5` of `5 ~~10~~`, nor `Go to 3.`
fn is_typed_label(text: &str) -> bool {
    let text = text.trim_matches(' ');
    let closers: &[char] = if text.contains(' ') { &[':'] } else { &['.', ')', ':', '\t'] };
    text.ends_with(closers) && is_numbered(text)
}

/// Whether a row has only asides, after a first cell that may still show its number.
pub fn takes_row(row: &[Cell]) -> bool {
    let mut has_aside = false;
    for (index, cell) in row.iter().enumerate() {
        for block in &cell.blocks {
            match block {
                Block::Line(line) if line.kind == Kind::Aside => has_aside = true,
                Block::Line(line) if index == 0 && !line.text.contains(char::is_alphabetic) => {}
                _ => return false,
            }
        }
    }
    has_aside
}
