//! Text that is meant letter for letter: addresses, code and quotations.

use crate::text::{Span, words};

/// Whether the words are part of an address, a path, a file's name or code.
pub fn is_code(source: &str, text: Span, mention: Span) -> bool {
    let (before, after) = around(source, text, mention);
    let ends_token =
        |c: char| words::is_space(c) || words::is_unspaced(c) || "，。；（）(\"“".contains(c);
    let lead = before.rsplit(ends_token).next().unwrap_or_default();
    let tail = after.split(ends_token).next().unwrap_or_default();
    // Underscores on both sides are emphasis, and the last stop is the sentence's.
    let (lead, tail) =
        (lead.trim_start_matches('_'), tail.trim_end_matches(|c: char| !c.is_alphanumeric()));
    let rest = [lead, tail].concat();
    rest.contains(['@', '\\', '_', '=', '$', '{', '.', '?'])
        || rest.contains("::")
        || lead.starts_with(['/', '<', '#', '~'])
        || after.starts_with("()")
        || before.matches('`').count() % 2 == 1 && after.contains('`')
}

/// Whether the words stand between quotation marks, as the text of a button or a message does.
pub fn is_quoted(source: &str, text: Span, mention: Span) -> bool {
    const PAIRS: [(char, char); 8] = [
        ('“', '”'),
        ('„', '“'),
        ('«', '»'),
        ('»', '«'),
        ('‘', '’'),
        ('「', '」'),
        ('《', '》'),
        ('[', ']'),
    ];
    let (before, after) = around(source, text, mention);
    let is_inside = |&(open, close): &(char, char)| {
        before.rfind(open) > before.rfind(close) && after.contains(close)
    };
    // An apostrophe after a letter opens nothing, and one before a letter closes nothing.
    let is_in_single = before.rmatch_indices('\'').find_map(|(at, _)| {
        let opens = !before[..at].ends_with(|c: char| !words::is_space(c) && c != '(');
        let closes = !before[at + 1..].starts_with(words::joins_word);
        (opens || closes).then_some(opens)
    });
    before.matches('"').count() % 2 == 1
        || is_in_single == Some(true)
        || PAIRS.iter().any(is_inside)
}

/// The text on each side of a mention.
pub fn around(source: &str, text: Span, mention: Span) -> (&str, &str) {
    (Span { end: mention.start, ..text }.of(source), Span { start: mention.end, ..text }.of(source))
}
