//! The text of an open document.

use std::sync::{Arc, OnceLock};

use ropey::Rope;
use tower_lsp_server::ls_types::{Position, TextDocumentContentChangeEvent};

use crate::text::Unit;
use crate::workspace::{FILE_LIMIT, disk, within_limits};

pub struct Buffer {
    rope: Rope,
    text: OnceLock<Result<Arc<str>, String>>,
}

impl Buffer {
    pub fn new(text: &str) -> Self {
        Self { rope: Rope::from_str(text), text: OnceLock::new() }
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent, unit: Unit) {
        let Some(range) = change.range else { return *self = Self::new(&change.text) };
        let (one, other) = (self.char_at(range.start, unit), self.char_at(range.end, unit));
        self.rope.remove(one.min(other)..one.max(other));
        self.rope.insert(one.min(other), &change.text);
        self.text.take();
    }

    /// A position past the end of its line, or of the text, moves back to that end.
    fn char_at(&self, position: Position, unit: Unit) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let mut column = 0;
        let before = line.chars().take_while(|&character| {
            column += unit.width(character);
            column <= position.character as usize && !matches!(character, '\n' | '\r')
        });
        self.rope.line_to_char(position.line as usize) + before.count()
    }

    /// The text or, past a limit that the command line has too, what is wrong and what to do.
    pub fn text(&self) -> &Result<Arc<str>, String> {
        self.text.get_or_init(|| {
            if self.rope.len_bytes() as u64 > FILE_LIMIT {
                return Err(disk::too_large(FILE_LIMIT));
            }
            let text = String::from(&self.rope);
            within_limits(&text).map(|()| text.into())
        })
    }
}
