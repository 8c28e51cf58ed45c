//! Whether a printed line goes on in the next one. A PDF does not say where its paragraphs end.

use rustc_hash::FxHashSet;

use super::ink::{NEAR, UNKNOWN};
use super::strips::Strip;
use crate::text::words;

/// How a strip follows the one above.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Apart,
    /// The line above is full, but this one could as well open a paragraph.
    Wrapped,
    Joined,
}

/// What stands between two strips of one paragraph.
#[derive(Clone, Copy, PartialEq)]
pub enum Seam {
    Space,
    /// After the hyphen of `e-mail`, or in Chinese.
    Nothing,
    /// The hyphen of `infor-mation` is dropped.
    Hyphenated,
    /// A narrow cell cuts `Precondition` from its `s`.
    CutWord,
}

pub fn link(above: &Strip, below: &Strip, seam: Seam) -> Link {
    let is_next_column = below.left > above.right && below.baseline < above.baseline - above.size;
    let turns = above.page != below.page || is_next_column;
    let step = if turns { 1.0 } else { (below.baseline - above.baseline) / above.size };
    let is_alike = (above.size - below.size).abs() < 0.6;
    if !(0.5..2.4).contains(&step) || !is_alike || bullet_length(&below.text) > 0 {
        return Link::Apart;
    }
    let shift = below.indent() - above.indent();
    let hangs = shift > NEAR && (is_numbered(&above.text) || bullet_length(&above.text) > 0);
    let is_lowercase = below.text.starts_with(char::is_lowercase);
    let has_ended = has_ended(&above.text);
    let opens = is_numbered(&below.text) || is_field(&below.text);
    if !is_full(above, below) {
        return Link::Apart;
    }
    if opens {
        return link_to_opening(above, below);
    }
    if hangs || is_lowercase || seam == Seam::CutWord || above.is_tagged_with(below) {
        return Link::Joined;
    }
    let is_outdented = has_ended && shift < -NEAR;
    if step > 1.7 || is_outdented || below.opens_bold() != above.ends_bold() {
        return Link::Apart;
    }
    if has_ended { Link::Wrapped } else { Link::Joined }
}

/// Under a full line, `3. If not` may open an item, or be the rest of `Go back to step 3. If not`.
fn link_to_opening(above: &Strip, below: &Strip) -> Link {
    let shift = below.indent() - above.indent();
    let is_next_item = is_numbered(&above.text) && shift < NEAR;
    if has_ended(&above.text) || is_next_item || shift < -NEAR || below.opens_bold() {
        Link::Apart
    } else if above.is_tagged_with(below) {
        Link::Joined
    } else {
        Link::Wrapped
    }
}

/// Whether a sentence goes on although its line is not full, as under a right margin of its own.
/// `first` opens the paragraph. If it has no capital, neither need the next paragraph.
pub fn breaks_off(first: &Strip, above: &Strip, below: &Strip) -> bool {
    let opens = is_numbered(&below.text) || is_field(&below.text) || bullet_length(&below.text) > 0;
    if opens || has_ended(&above.text) || !is_nearly_full(above) {
        return false;
    }
    let is_close = (0.5..1.7).contains(&((below.baseline - above.baseline) / above.size));
    let words = first.text.trim_start_matches(|it: char| !it.is_alphabetic());
    is_close && words.starts_with(char::is_uppercase) && below.text.starts_with(char::is_lowercase)
}

/// The `3` of `3. Pay`.
pub fn number(text: &str) -> Option<u8> {
    text.split_once([' ', '\t'])?.0.strip_suffix(['.', ')'])?.parse().ok()
}

fn is_nearly_full(strip: &Strip) -> bool {
    strip.limit.is_some_and(|limit| strip.right - strip.left > 0.7 * (limit - strip.left))
}

/// Whether the first word below would not have fitted above.
pub fn is_full(above: &Strip, below: &Strip) -> bool {
    above.limit.is_some_and(|limit| above.right + above.size / 2.0 + below.opening > limit)
}

pub fn has_ended(text: &str) -> bool {
    text.ends_with(['.', ':', '!', '?', ';', '。', '：', '；'])
}

/// Of the bullet and its gap. Word's second level has the letter `o`.
pub fn bullet_length(text: &str) -> usize {
    const BULLETS: &[char] =
        &['•', '◦', '▪', '●', '○', '■', '□', '·', '➢', '►', '❖', '✓', '‣', '∗', UNKNOWN];
    let (first, after) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let is_circle =
        first == "o" && (text.starts_with("o\t") || !after.starts_with(char::is_lowercase));
    let spaced = (is_circle || matches!(first, "-" | "–" | "*")).then_some(after);
    text.strip_prefix(BULLETS).or(spaced).map_or(0, |rest| text.len() - rest.trim_start().len())
}

/// Whether it opens as an item does: `3. Pay`, `3.Pay`, `4a1 Pay` or `b) pay`, but not `3 days`.
pub fn is_numbered(text: &str) -> bool {
    let number_and_word = |(number, rest): (&str, &str)| {
        number.parse::<u8>().is_ok() && rest.starts_with(char::is_alphabetic)
    };
    if text.split_once(['.', ')', '、']).is_some_and(number_and_word) {
        return true;
    }
    let Some((first, rest)) = text.split_once([' ', '\t']) else { return false };
    let is_closed = first.ends_with(['.', ')', ':', ']']);
    match first.contains(|it: char| it.is_ascii_digit()) {
        true => first.len() <= 10 && (is_closed || !rest.starts_with(char::is_lowercase)),
        false => first.len() <= 2 && is_closed,
    }
}

/// `Primary actor: Clerk`, but not the end of a sentence such as `the following:`.
fn is_field(text: &str) -> bool {
    let has_colon = text.split(' ').take(3).any(|word| word.ends_with(words::COLONS));
    text.contains('\t') || has_colon && !text.starts_with(char::is_lowercase)
}

/// How a document spells its words, which tells `infor-mation` from `e-mail`.
pub struct Spelling {
    /// Without those that open a strip, and so may be the half of one.
    known: FxHashSet<String>,
    /// Whether its program splits words at all, as LaTeX does and Word seldom.
    hyphenates: bool,
}

impl Spelling {
    pub fn of(strips: &[&Strip]) -> Self {
        let all = strips.iter().flat_map(|strip| strip.text.split(is_apart).skip(1));
        let mut spelling = Self { known: all.map(str::to_lowercase).collect(), hyphenates: false };
        spelling.hyphenates =
            strips.windows(2).any(|it| spelling.seam(it[0], it[1]) == Seam::Hyphenated);
        spelling
    }

    pub fn seam(&self, above: &Strip, below: &Strip) -> Seam {
        let is_known = |word: &str| self.known.contains(&word.to_lowercase());
        let tail = below.text.split(is_apart).next().unwrap_or("");
        if let Some(text) = above.text.strip_suffix('-').filter(|it| !it.ends_with(' ')) {
            let head = text.rsplit(is_apart).next().unwrap_or("");
            let is_one_word =
                is_known(&format!("{head}{tail}")) || self.hyphenates && !is_known(tail);
            let could_be = head.len() > 1 && tail.starts_with(char::is_lowercase);
            return if could_be && is_one_word { Seam::Hyphenated } else { Seam::Nothing };
        }
        if above.text.ends_with(|it| words::is_unspaced(it) || matches!(it, '，' | '、' | '。'))
        {
            return Seam::Nothing;
        }
        let fills_cell = above.limit.is_some_and(|limit| above.right + 0.8 * above.size > limit);
        if !fills_cell || above.text.contains([' ', '\t']) {
            return Seam::Space;
        }
        let is_stump = match tail {
            // A column for numbers cuts `8a.` after each sign.
            _ if above.text.len() <= 2 && below.text.len() <= 2 => true,
            "" => below.text.len() <= 2 && above.text.contains(|it: char| it.is_ascii_digit()),
            _ => tail.starts_with(char::is_lowercase) && tail.len() <= 3 && !is_known(tail),
        };
        let is_word = !tail.is_empty() && is_known(&format!("{}{tail}", above.text));
        if is_stump || is_word { Seam::CutWord } else { Seam::Space }
    }
}

fn is_apart(character: char) -> bool {
    !character.is_alphabetic()
}
