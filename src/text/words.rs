//! Words and phrases in prose of any script.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Span;

/// White space, with the invisible characters that pasting brings along.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_plain(text.as_bytes().first()) && is_plain(text.as_bytes().last()) {
        text
    } else {
        text.trim_matches(is_space)
    }
}

/// Scripts written without spaces, where each character counts as a word.
pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3134f}')
}

/// Whether a character carries on the word before it.
#[inline]
pub fn joins_word(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric();
    }
    let accent = matches!(character, '\u{300}'..='\u{36f}');
    accent || (character.is_alphanumeric() && !is_unspaced(character))
}

/// The words of `text`. A `//` comment line inside wrapped prose is passed over.
#[inline]
pub fn words(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || next_word(text, at).inspect(|word| at = word.end as usize))
}

/// Counting spends much of its time here, so ASCII is read as bytes.
fn next_word(text: &str, mut start: usize) -> Option<Span> {
    let bytes = text.as_bytes();
    loop {
        match *bytes.get(start)? {
            byte if byte.is_ascii_alphanumeric() => break,
            b'\n' | b'\r' => start += 1 + comment_length(&text[start + 1..]),
            byte if byte.is_ascii() => start += 1,
            _ => match text[start..].chars().next()? {
                character if joins_word(character) => break,
                character if is_unspaced(character) => {
                    return Some(Span::new(start, start + character.len_utf8()));
                }
                character => start += character.len_utf8(),
            },
        }
    }
    let mut end =
        start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if bytes.get(end).is_some_and(|byte| !byte.is_ascii()) {
        end = text[end..]
            .find(|character| !joins_word(character))
            .map_or(text.len(), |length| end + length);
    }
    Some(Span::new(start, end))
}

fn comment_length(line: &str) -> usize {
    let content = line.trim_start_matches(|c| is_space(c) && !matches!(c, '\n' | '\r'));
    if content.starts_with("//") { line.find(['\n', '\r']).unwrap_or(line.len()) } else { 0 }
}

/// At most `most` characters, and an ellipsis where more were cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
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

/// With each accent joined to its letter. A Mac saves `é` as `e` and an accent, and both look alike.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { Cow::Borrowed(text) } else { text.nfc().collect() }
}

/// A word in lower case as one number (FNV-1a), so that looking it up allocates nothing.
#[inline]
pub fn fingerprint(word: &str) -> u64 {
    let mix =
        |hash: u64, character: u32| (hash ^ u64::from(character)).wrapping_mul(0x100_0000_01b3);
    let start = 0xcbf2_9ce4_8422_2325;
    if word.is_ascii() {
        word.bytes().map(|byte| byte.to_ascii_lowercase().into()).fold(start, mix)
    } else {
        word.nfc().flat_map(char::to_lowercase).map(u32::from).fold(start, mix)
    }
}

/// The colon and its full-width form.
pub const COLONS: [char; 2] = [':', '：'];

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Letters and digits only, in lower case: how labels, ids and names are compared.
pub fn key(text: &str) -> String {
    if text.is_ascii() {
        let mut key = text.to_ascii_lowercase().into_bytes();
        key.retain(u8::is_ascii_alphanumeric);
        return String::from_utf8(key).unwrap_or_default();
    }
    text.nfc()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a phrase in lower case has this [`key`].
pub fn has_key(phrase: &str, key: &str) -> bool {
    phrase.chars().filter(|character| character.is_alphanumeric()).eq(key.chars())
}

/// A [`key`] without the accents of Western European letters, which people often leave out.
pub fn plain_key(text: &str) -> String {
    let key = key(text);
    if key.is_ascii() {
        return key;
    }
    let plain = |character| match character {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        _ => character,
    };
    key.chars().map(plain).collect()
}

/// What follows the longest of `phrases` that opens `text`, without leading space.
/// Phrases are in lower case, and a space in one also matches a hyphen or several spaces.
pub fn strip_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let first = text.as_bytes().first()?.to_ascii_lowercase();
    let shortest = match first.is_ascii() {
        // Nearly every phrase is ruled out by its first letter, in a loop that is kept this small.
        true => {
            shortest_rest(text, phrases.iter().filter(|it| it.as_bytes().first() == Some(&first)))
        }
        false => shortest_rest(text, phrases.iter()),
    };
    shortest.map(|rest| rest.trim_ascii_start().trim_start_matches(is_space))
}

fn shortest_rest<'a, 'p>(
    text: &'a str,
    phrases: impl Iterator<Item = &'p &'p str>,
) -> Option<&'a str> {
    phrases.filter_map(|phrase| strip_one(text, phrase)).min_by_key(|rest| rest.len())
}

#[inline(never)]
fn strip_one<'a>(mut text: &'a str, phrase: &str) -> Option<&'a str> {
    let same = |(found, wanted): &(u8, u8)| {
        found.to_ascii_lowercase() == *wanted && wanted.is_ascii_lowercase()
    };
    let matched = text.bytes().zip(phrase.bytes()).take_while(same).count();
    text = &text[matched..];
    for wanted in phrase[matched..].chars() {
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

/// The first few of a list and, where that is not all, what `rest` says of how many more there are.
pub fn first_few(
    mut items: impl ExactSizeIterator<Item = String>,
    most: usize,
    rest: impl FnOnce(usize) -> String,
) -> Vec<String> {
    let shown: Vec<String> = items.by_ref().take(most).collect();
    shown.into_iter().chain((items.len() > 0).then(|| rest(items.len()))).collect()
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
    fn an_accent_is_the_same_joined_or_apart() {
        assert_eq!(key("Cafe\u{301}"), "café");
        assert_eq!(fingerprint("Cafe\u{301}"), fingerprint("café"));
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
