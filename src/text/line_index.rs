use super::Span;

/// Each line of `text`, with its line end. LF, CRLF and a lone CR end a line, as in the LSP.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let bytes = text.as_bytes();
    let mut start = 0;
    std::iter::from_fn(move || {
        if start == bytes.len() {
            return None;
        }
        let end = match memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|at| start + at) {
            Some(at) if bytes[at..].starts_with(b"\r\n") => at + 2,
            Some(at) => at + 1,
            None => bytes.len(),
        };
        Some(Span::new(std::mem::replace(&mut start, end), end))
    })
}

/// The line end that a text uses first, for the lines that are added to it.
pub fn line_end(text: &str) -> &'static str {
    let first = lines(text).next().map_or("", |line| line.of(text));
    ["\r\n", "\r"].into_iter().find(|end| first.ends_with(end)).unwrap_or("\n")
}

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Byte,
    Utf16,
    Character,
}

impl Unit {
    pub fn width(self, character: char) -> usize {
        match self {
            Self::Byte => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Character => 1,
        }
    }
}

/// A line and a column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Converts between byte offsets and positions in one text.
#[derive(Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let ended = lines(text).filter(|line| line.of(text).ends_with(['\n', '\r']));
        Self { starts: std::iter::once(0).chain(ended.map(|line| line.end)).collect() }
    }

    /// The line that holds `offset`, from 0.
    pub fn line(&self, offset: u32) -> u32 {
        (self.starts.partition_point(|&start| start <= offset) - 1) as u32
    }

    /// A line without its line end. A line past the end is the empty span there.
    pub fn line_span(&self, text: &str, line: u32) -> Span {
        let start_of = |line: usize| self.starts.get(line).map_or(text.len(), |&at| at as usize);
        let whole = &text[start_of(line as usize)..start_of(line as usize + 1)];
        Span::locate(whole.trim_end_matches(['\n', '\r']), text)
    }

    pub fn position(&self, text: &str, offset: u32, unit: Unit) -> Position {
        let line = self.line(offset);
        let before = &text[self.starts[line as usize] as usize..offset as usize];
        let column = if before.is_ascii() {
            before.len()
        } else {
            before.chars().map(|character| unit.width(character)).sum()
        };
        Position { line, column: column as u32 }
    }

    /// The offset of a position. One past the end of its line or of the text moves back to it.
    pub fn offset(&self, text: &str, position: Position, unit: Unit) -> u32 {
        let line = self.line_span(text, position.line);
        let mut column = 0;
        for (at, character) in line.of(text).char_indices() {
            column += unit.width(character);
            if column > position.column as usize {
                return line.start + at as u32;
            }
        }
        line.end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lf_crlf_and_cr_end_lines() {
        let text = "a\r\nb\rc\u{2028}d\u{c}\ne";
        let found: Vec<&str> = lines(text).map(|line| line.of(text)).collect();
        assert_eq!(found, ["a\r\n", "b\r", "c\u{2028}d\u{c}\n", "e"]);
    }

    #[test]
    fn columns_count_the_chosen_unit() {
        let text = "x\n😀é!";
        let index = LineIndex::new(text);
        for (unit, column) in [(Unit::Byte, 6), (Unit::Utf16, 3), (Unit::Character, 2)] {
            let position = Position { line: 1, column };
            assert_eq!(index.position(text, 8, unit), position);
            assert_eq!(index.offset(text, position, unit), 8);
        }
    }

    #[test]
    fn positions_past_the_end_move_back() {
        let text = "ab\r\ncd";
        let index = LineIndex::new(text);
        assert_eq!(index.offset(text, Position { line: 0, column: 9 }, Unit::Utf16), 2);
        assert_eq!(index.offset(text, Position { line: 7, column: 0 }, Unit::Utf16), 6);
    }
}
