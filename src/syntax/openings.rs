//! Spares the grammar the lines that open as an earlier one did.
//!
//! The grammar costs more than all else that is done with a line, and nearly every line opens with
//! something like `    3. The ` or `  Actors: `, which settles its shape whatever follows.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::grammar::{Rule, parts};
use crate::text::Span;

const LONGEST_OPENING: usize = 64;
const MOST_OPENINGS: usize = 4096;

/// The parts of an opening, which end with the start of its text. Empty where it settles nothing.
type Shape = Box<[(Rule, Span)]>;

thread_local! {
    static SHAPES: RefCell<FxHashMap<Box<[u8]>, Shape>> = RefCell::default();
}

/// Gives `add` what the grammar's `line` finds in the first line under `span`.
pub fn line_parts(source: &str, span: Span, mut add: impl FnMut(Rule, Span)) {
    let text = span.of(source);
    let line = &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())];
    let end = span.start + line.len() as u32;
    let mut replay = |shape: &Shape| {
        for &(rule, part) in shape {
            let part = part.shifted(span.start);
            add(rule, if rule == Rule::text { Span { end, ..part } } else { part });
        }
        !shape.is_empty()
    };
    if !opening(line).is_some_and(|opening| with_shape(opening, &mut replay)) {
        parts(Rule::line, source, Span { end, ..span }).for_each(|(rule, part)| add(rule, part));
    }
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

fn with_shape(opening: &str, replay: impl FnOnce(&Shape) -> bool) -> bool {
    let mut key = [0; LONGEST_OPENING];
    let key = &mut key[..opening.len()];
    key.copy_from_slice(opening.as_bytes());
    // To the grammar one digit is as good as another, except in `2D` and `3D`.
    if !key.contains(&b'D') {
        key.iter_mut().filter(|byte| byte.is_ascii_digit()).for_each(|digit| *digit = b'0');
    }
    SHAPES.with_borrow_mut(|shapes| {
        if let Some(shape) = shapes.get(&*key) {
            return replay(shape);
        }
        if shapes.len() >= MOST_OPENINGS {
            shapes.clear();
        }
        replay(shapes.entry((&*key).into()).or_insert(shape(opening)))
    })
}

fn shape(opening: &str) -> Shape {
    let shape: Shape = parts(Rule::line, opening, Span::new(0, opening.len())).collect();
    let settles = |&(rule, _): &(Rule, Span)| match opening.ends_with(':') {
        true => rule == Rule::colon,
        false => matches!(rule, Rule::bullet | Rule::step_label | Rule::comment),
    };
    if shape.iter().any(settles) { shape } else { Shape::default() }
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
        let mut found = Vec::new();
        line_parts(&text, all, |rule, part| found.push((rule, part)));
        assert_eq!(found, parts(Rule::line, &text, all).collect::<Vec<_>>(), "{text:?}");
        settled += usize::from(opening(&text).is_some_and(|it| !shape(it).is_empty()));
    }
    assert!(settled > 500, "{settled}");
}
