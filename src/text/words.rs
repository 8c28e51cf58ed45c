//! Words and phrases in prose of any script.

use super::Span;

/// White space, with the invisible characters that pasting brings along.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Scripts written without spaces, where each character counts as a word.
pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3134f}')
}

/// Whether a character carries on the word before it.
pub fn joins_word(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric();
    }
    let accent = matches!(character, '\u{300}'..='\u{36f}');
    accent || (character.is_alphanumeric() && !is_unspaced(character))
}

/// The words of `text`. A `//` comment line inside wrapped prose is passed over.
pub fn words(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let character = text[at..].chars().next()?;
            let start = at;
            at += character.len_utf8();
            if joins_word(character) {
                at += word_length(&text[at..]);
                return Some(Span::new(start, at));
            } else if matches!(character, '\n' | '\r') {
                at += comment_length(&text[at..]);
            } else if is_unspaced(character) {
                return Some(Span::new(start, at));
            }
        }
    })
}

fn word_length(text: &str) -> usize {
    let ascii = text.bytes().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(text.len());
    let rest = &text[ascii..];
    ascii + rest.find(|character| !joins_word(character)).unwrap_or(rest.len())
}

fn comment_length(line: &str) -> usize {
    let content = line.trim_start_matches(|c| is_space(c) && !matches!(c, '\n' | '\r'));
    if content.starts_with("//") { line.find(['\n', '\r']).unwrap_or(line.len()) } else { 0 }
}

/// Wrapped prose as one line, with single spaces and without its comment lines.
pub fn one_line(text: &str) -> String {
    let lines = text.split(['\n', '\r']).enumerate();
    let prose = lines.filter(|&(index, line)| index == 0 || comment_length(line) == 0);
    let mut joined = String::with_capacity(text.len());
    for word in prose.flat_map(|(_, line)| line.split(is_space)).filter(|word| !word.is_empty()) {
        if !joined.is_empty() {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined
}

/// Writes `word` in lower case into a reused buffer.
pub fn lower_into(word: &str, buffer: &mut String) {
    buffer.clear();
    if word.is_ascii() {
        buffer.push_str(word);
        buffer.make_ascii_lowercase();
    } else {
        buffer.extend(word.chars().flat_map(char::to_lowercase));
    }
}

/// Letters and digits only, in lower case: how labels, ids and names are compared.
pub fn key(text: &str) -> String {
    if text.is_ascii() {
        let kept = text.bytes().filter(u8::is_ascii_alphanumeric);
        return kept.map(|byte| byte.to_ascii_lowercase() as char).collect();
    }
    text.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// What follows the longest of `phrases` that opens `text`, without leading space.
/// Phrases are in lower case, and a space in one also matches a hyphen or several spaces.
pub fn strip_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let first = text.as_bytes().first()?.to_ascii_lowercase();
    phrases
        .iter()
        .filter(|phrase| !first.is_ascii() || phrase.as_bytes().first() == Some(&first))
        .filter_map(|phrase| strip_one(text, phrase))
        .min_by_key(|rest| rest.len())
        .map(|rest| rest.trim_start_matches(is_space))
}

fn strip_one<'a>(mut text: &'a str, phrase: &str) -> Option<&'a str> {
    for wanted in phrase.chars() {
        if wanted == ' ' {
            text = text.trim_start_matches(|character| is_space(character) || character == '-');
            continue;
        }
        let found = text.chars().next()?;
        let same = match found {
            '’' => wanted == '\'',
            _ if found.is_ascii() => found.to_ascii_lowercase() == wanted,
            _ => found.to_lowercase().eq([wanted]),
        };
        text = text.get(found.len_utf8()..).filter(|_| same)?;
    }
    let inside_word = phrase.ends_with(joins_word) && text.starts_with(joins_word);
    (!inside_word).then_some(text)
}

/// Each place where one of `phrases` stands in `text` as whole words.
pub fn find_phrases<'a>(text: &'a str, phrases: &'a [&str]) -> impl Iterator<Item = Span> + 'a {
    words(text).filter_map(move |word| {
        let from = &text[word.start as usize..];
        let rest = strip_phrase(from, phrases)?;
        Some(Span::locate(trim(&from[..from.len() - rest.len()]), text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        words(text).map(|word| word.of(text)).collect()
    }

    #[test]
    fn words_split_at_punctuation_and_between_ideographs() {
        assert_eq!(split("The café's UC-3 借书"), ["The", "café", "s", "UC", "3", "借", "书"]);
    }

    #[test]
    fn a_comment_inside_wrapped_prose_is_not_prose() {
        let text = "one\n  // not this\r\n  two";
        assert_eq!(split(text), ["one", "two"]);
        assert_eq!(one_line(text), "one two");
    }

    #[test]
    fn the_longest_whole_phrase_is_stripped() {
        let phrases = ["use", "use case", "用例"];
        assert_eq!(strip_phrase("USE-CASE\u{a0}ends", &phrases), Some("ends"));
        assert_eq!(strip_phrase("User case", &phrases), None);
        assert_eq!(strip_phrase("用例结束", &phrases), Some("结束"));
    }
}
