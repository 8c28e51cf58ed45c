//! The text of an open document.
//!
//! An editor's text is UTF-16, and may hold half of an emoji: Windows types the halves one by one.
//! Until its partner comes, a half is kept as one of the last private-use characters of Unicode.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use lsp_types::{Position, Range};
use ropey::Rope;
use serde::Deserialize;

use crate::text::Unit;
use crate::workspace::{FILE_LIMIT, disk, within_limits};

/// From a half to its stand-in, which lies between U+10F800 and U+10FFFF.
const STAND_IN_OFFSET: u32 = 0x10_2000;

pub fn from_utf16(units: impl IntoIterator<Item = u16>) -> String {
    let stand_in = |half: u16| char::from_u32(u32::from(half) + STAND_IN_OFFSET);
    let decoded = char::decode_utf16(units);
    decoded.filter_map(|it| it.map_or_else(|it| stand_in(it.unpaired_surrogate()), Some)).collect()
}

fn is_half(character: char) -> bool {
    character >= '\u{10f800}'
}

fn to_utf16(characters: impl Iterator<Item = char>) -> impl Iterator<Item = u16> {
    characters.flat_map(|character| {
        let mut units = [(character as u32).wrapping_sub(STAND_IN_OFFSET) as u16, 0];
        let count = if is_half(character) { 1 } else { character.encode_utf16(&mut units).len() };
        units.into_iter().take(count)
    })
}

/// What is analysed in a half's place is as wide as the half.
fn shown(character: char) -> char {
    if is_half(character) { char::REPLACEMENT_CHARACTER } else { character }
}

/// The protocol crate's own type would take a change with a faulty range for the whole text.
#[derive(Deserialize)]
pub struct Change<'a> {
    range: Option<Range>,
    text: &'a str,
}

pub struct Buffer {
    /// `None` from a change that could not be read until the whole text comes again.
    rope: Option<Rope>,
    text: OnceLock<Result<Arc<str>, String>>,
    /// Each line that was lately changed, as it was before. They tell new text from old.
    pub earlier_lines: VecDeque<String>,
}

impl Buffer {
    pub fn new(text: Option<&str>) -> Self {
        Self {
            rope: text.map(Rope::from_str),
            text: OnceLock::new(),
            earlier_lines: VecDeque::new(),
        }
    }

    fn remember_line(&mut self, number: usize) -> Option<()> {
        const MOST_LINES: usize = 512;
        const LONGEST: usize = 4096;
        let line = self.rope.as_ref()?.get_line(number).filter(|it| it.len_bytes() <= LONGEST)?;
        self.earlier_lines.push_front(line.into());
        self.earlier_lines.truncate(MOST_LINES);
        Some(())
    }

    pub fn is_lost(&self) -> bool {
        self.rope.is_none()
    }

    pub fn apply(&mut self, Change { range, text }: Change, unit: Unit) {
        let Some(range) = range else { return *self = Self::new(Some(text)) };
        self.remember_line(range.start.line as usize);
        let Some(rope) = &mut self.rope else { return };
        let (one, other) = (locate(rope, range.start, unit), locate(rope, range.end, unit));
        let ((start, head), (end, tail)) = (one.min(other), one.max(other));
        // Whole characters that are put in the middle of an emoji go before it.
        let (head, tail) =
            if one == other && !text.contains(is_half) { (0, 0) } else { (head, tail) };
        // The characters on both sides are written again, so that halves which meet are joined.
        let (from, to) = (start.saturating_sub(1), rope.len_chars().min(end + 1));
        let before = to_utf16(rope.slice(from..start).chars());
        let before = before.chain(to_utf16(rope.chars_at(start)).take(head));
        let after = to_utf16(rope.slice(end..to).chars()).skip(tail);
        let new = from_utf16(before.chain(to_utf16(text.chars())).chain(after));
        rope.remove(from..to);
        rope.insert(from, &new);
        self.text.take();
    }

    /// The text or, past a limit that the command line has too, what is wrong and what to do.
    pub fn text(&self) -> &Result<Arc<str>, String> {
        self.text.get_or_init(|| {
            let text = self.whole()?;
            within_limits(&text).map(|()| text.into())
        })
    }

    /// The same with lines of any length, as a document may have a picture written out in one.
    pub fn whole(&self) -> Result<String, String> {
        let lost = "the editor sent a change that could not be read; save it, or open it again";
        let rope = self.rope.as_ref().ok_or(lost)?;
        if rope.len_bytes() as u64 > FILE_LIMIT {
            return Err(disk::too_large(FILE_LIMIT));
        }
        let text = String::from(rope);
        // The first byte of every stand-in.
        let has_halves = memchr::memchr(0xf4, text.as_bytes()).is_some();
        Ok(if has_halves { text.chars().map(shown).collect() } else { text })
    }
}

/// The character at a position, and how many of its UTF-16 units lie before the position: 0 or 1.
/// A position past the end of its line, or of the text, moves back to that end.
fn locate(rope: &Rope, position: Position, unit: Unit) -> (usize, usize) {
    let Some(line) = rope.get_line(position.line as usize) else { return (rope.len_chars(), 0) };
    let (mut at, mut left) =
        (rope.line_to_char(position.line as usize), position.character as usize);
    for character in line.chars().take_while(|character| !matches!(character, '\n' | '\r')) {
        match left.checked_sub(unit.width(shown(character))) {
            Some(rest) => (at, left) = (at + 1, rest),
            None => return (at, if unit == Unit::Utf16 { left } else { 0 }),
        }
    }
    (at, 0)
}
