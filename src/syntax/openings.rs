//! Spares the grammar the text that it has seen before.
//!
//! The grammar costs more than all else that is done with a line. But nearly every line opens with
//! something like `    3. The ` or `  Actors: `, which settles its shape whatever follows, and most
//! others are as short and as common as `### Main flow`.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::grammar::{self, Rule};
use crate::text::Span;

const LONGEST_OPENING: usize = 64;
const MOST_SHAPES: usize = 8192;

/// What a rule finds in a text.
type Shape = Rc<[(Rule, Span)]>;

thread_local! {
    /// `None` for an opening that settles nothing.
    static SHAPES: RefCell<FxHashMap<Box<[u8]>, Option<Shape>>> = RefCell::default();
}

/// What the grammar's `line` finds in the first line under `span`.
pub fn line_parts(source: &str, span: Span) -> impl Iterator<Item = (Rule, Span)> {
    let text = span.of(source).as_bytes();
    let length = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    parts(Rule::line, source, Span { end: span.start + length as u32, ..span })
}

/// The same as [`grammar::parts`].
pub fn parts(rule: Rule, source: &str, span: Span) -> impl Iterator<Item = (Rule, Span)> {
    let text = span.of(source);
    let by_opening = || {
        let opening = matches!(rule, Rule::line | Rule::caption).then(|| opening(text))??;
        remembered(rule, opening, false)
    };
    let as_whole = || (text.len() <= LONGEST_OPENING).then(|| remembered(rule, text, true))?;
    let shape = by_opening().or_else(as_whole).unwrap_or_else(|| shape(rule, text));
    (0..shape.len()).map(move |at| match shape[at] {
        // An opening stops short of the end of its text.
        (Rule::text, part) if rule == Rule::line => {
            (Rule::text, Span { start: span.start + part.start, end: span.end })
        }
        (rule, part) => (rule, part.shifted(span.start)),
    })
}

/// Up to a label's colon, or through the first word after an item's marks.
fn opening(line: &str) -> Option<&str> {
    let bytes = &line.as_bytes()[..line.len().min(LONGEST_OPENING)];
    // The letters of the token so far, or `None` once it has anything else.
    let mut letters = Some(0);
    let (mut tokens, mut opens_with_mark) = (0, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b':' => {
                return line[at + 1..].bytes().take(1).all(|it| it == b' ').then(|| &line[..=at]);
            }
            // Bold text and a remark are told by where they end.
            b'*' | b'(' | b'[' | 0xef => return None,
            b' ' if letters == Some(0) => {}
            b'#' if tokens == 0 && letters == Some(0) => {}
            b' ' if opens_with_mark && letters > Some(1) => return Some(&line[..=at]),
            b' ' => {
                opens_with_mark |= tokens == 0 && letters.is_none();
                (tokens, letters) = (tokens + 1, Some(0));
            }
            b'a'..=b'z' | b'A'..=b'Z' | 0xc3..=0xd4 => letters = letters.map(|count| count + 1),
            0x80..=0xbf => {}
            _ => letters = None,
        }
    }
    None
}

fn remembered(rule: Rule, text: &str, is_whole: bool) -> Option<Shape> {
    let mut key = [0; LONGEST_OPENING + 2];
    let key = &mut key[..text.len() + 2];
    key[2..].copy_from_slice(text.as_bytes());
    // To the grammar one digit is as good as another, except in `2D` and `3D`.
    if !key.contains(&b'D') {
        key.iter_mut().filter(|byte| byte.is_ascii_digit()).for_each(|digit| *digit = b'0');
    }
    (key[0], key[1]) = (rule as u8, is_whole.into());
    SHAPES.with_borrow_mut(|shapes| {
        if let Some(shape) = shapes.get(&*key) {
            return shape.clone();
        }
        if shapes.len() >= MOST_SHAPES {
            shapes.clear();
        }
        let shape = Some(shape(rule, text)).filter(|shape| is_whole || settles(text, shape));
        shapes.insert((&*key).into(), shape.clone());
        shape
    })
}

fn shape(rule: Rule, text: &str) -> Shape {
    grammar::parts(rule, text, Span::new(0, text.len())).collect()
}

fn settles(opening: &str, shape: &Shape) -> bool {
    shape.iter().any(|(rule, _)| match opening.ends_with(':') {
        true => *rule == Rule::colon,
        false => matches!(rule, Rule::bullet | Rule::step_label | Rule::comment),
    })
}

#[test]
fn a_remembered_opening_gives_what_the_grammar_gives() {
    use rand::seq::IndexedRandom;
    const PIECES: &[&str] = &[
        " ", " ", " ", " ", "\t", "1", "2", "30", "a", "A", "D", "ii", "The", "UC", "é", "шаг",
        "×", "中", ".", ".", ":", ":", "-", "-", "–", "•", "(", ")", "（", "）", "**", "#", "//",
        ">", "\n",
    ];
    let mut random = crate::learn::seeded(1);
    let mut settled = 0;
    for length in (0..60_000).map(|case| case % 12) {
        let mut text = ["", "", "1. ", "- ", "  2a "].choose(&mut random).unwrap().to_string();
        text.extend((0..length).map(|_| *PIECES.choose(&mut random).unwrap()));
        let all = Span::new(0, text.len());
        assert!(line_parts(&text, all).eq(grammar::parts(Rule::line, &text, all)), "{text:?}");
        for rule in [Rule::caption, Rule::references] {
            assert!(parts(rule, &text, all).eq(grammar::parts(rule, &text, all)), "{text:?}");
        }
        settled +=
            usize::from(opening(&text).is_some_and(|it| settles(it, &shape(Rule::line, it))));
    }
    assert!(settled > 500, "{settled}");
}
