//! Figures and labels as a printed page sets them.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Sets `118750 EUR (52000-228000)` with grouped digits and a dash, and `-31` with a minus sign.
/// Digits are grouped by a narrow space, which no country reads as a decimal mark.
pub fn figure(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let mut set = String::with_capacity(text.len() + 8);
    for run in characters.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        let is_long = run.len() > 4 && !set.ends_with('.');
        for (index, &character) in run.iter().enumerate() {
            if is_long && index > 0 && (run.len() - index) % 3 == 0 {
                set.push('\u{202f}');
            }
            set.push(match character {
                '-' if set.is_empty() => '−',
                '-' if set.ends_with(|last: char| last.is_ascii_digit()) => '–',
                _ => character,
            });
        }
    }
    set
}

/// Breaks a label for SVG, which does not wrap text. What does not fit ends in `…`.
pub fn wrap(text: &str, width: usize, most_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while rest.width() > width {
        let mut used = 0;
        let overflows = |&(_, character): &(usize, char)| {
            used += character.width().unwrap_or(0);
            used >= width
        };
        let end = rest.char_indices().find(overflows).map_or(rest.len(), |(at, _)| at);
        if lines.len() + 1 == most_lines {
            lines.push(format!("{}…", rest[..end].trim_end()));
            return lines;
        }
        let end = rest[..end].rfind(' ').unwrap_or(end);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.push(rest.to_owned());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_whole_numbers_are_grouped() {
        assert_eq!(figure("1240 h (610-23000)"), "1240 h (610–23\u{202f}000)");
        assert_eq!(figure("-1234567.12345"), "−1\u{202f}234\u{202f}567.12345");
    }

    #[test]
    fn labels_break_at_spaces_or_else_anywhere() {
        assert_eq!(wrap("Borrow a book", 10, 2), ["Borrow a", "book"]);
        assert_eq!(wrap("借书借书借书借书借书", 9, 2), ["借书借书", "借书借书…"]);
    }
}
