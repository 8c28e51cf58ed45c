//! One escaper a format, so that what users wrote stays text wherever it is shown.

use std::borrow::Cow;

/// Characters that move a terminal's cursor or reorder the text around them.
fn steers_display(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe to print to a terminal or a CI log.
pub fn terminal(text: &str) -> Cow<'_, str> {
    let line = printable(text);
    // GitHub obeys `::` at a line's start and `##[` anywhere in it, and Azure `##vso[`.
    let opens_command = line.trim_start().starts_with("::");
    if !(opens_command || line.contains('#')) {
        return line;
    }
    let line = line.replace("##[", "#\u{2060}#[").replace("##vso[", "#\u{2060}#vso[");
    Cow::Owned(if opens_command { line.replacen("::", ":\u{2060}:", 1) } else { line })
}

/// One line, with nothing that steers a display.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(steers_display) {
        return Cow::Borrowed(text);
    }
    let visible = |character: char| match character {
        '\n' | '\r' | '\t' => ' ',
        _ if steers_display(character) => '\u{fffd}',
        _ => character,
    };
    Cow::Owned(text.chars().map(visible).collect())
}

/// Inline Markdown, also inside a table cell: no markup, links, mentions or emoji codes.
pub fn markdown(text: &str) -> String {
    // Forges find mentions and links after they have read the escapes, so those are broken
    // with an invisible word joiner instead.
    const JOINER: char = '\u{2060}';
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let joins_on = text[at + character.len_utf8()..].starts_with(|next: char| next != ' ');
        match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '#' => escaped.extend(['\\', '#', JOINER]),
            '@' | ':' | '!' if joins_on => escaped.extend([character, JOINER]),
            '.' if escaped.ends_with("www") => escaped.extend([JOINER, '.']),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A CSV cell that a spreadsheet will not run as a formula, nor a CI runner as a command.
pub fn cell(text: &str) -> Cow<'_, str> {
    let text = terminal(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        Cow::Owned(format!("'{text}"))
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_and_line_breaks_are_disarmed() {
        assert_eq!(terminal("a\x1b[2J\nb"), "a\u{fffd}[2J b");
    }

    #[test]
    fn a_ci_runner_finds_no_command() {
        assert_eq!(terminal(" ::stop a::b ##[error]"), " :\u{2060}:stop a::b #\u{2060}#[error]");
    }

    #[test]
    fn markdown_keeps_markup_and_mentions_as_text() {
        assert_eq!(markdown("a|b <i> [x](y)"), r"a\|b &lt;i&gt; \[x\](y)");
        assert_eq!(markdown("@team http://x"), "@\u{2060}team http:\u{2060}//x");
        assert_eq!(markdown("UC-3: Borrow a book"), "UC-3: Borrow a book");
    }

    #[test]
    fn a_formula_becomes_a_text_cell() {
        assert_eq!(cell("=1+1"), "'=1+1");
        assert_eq!(cell("Pay"), "Pay");
    }
}
