//! Runs the grammar on a line.
//!
//! The grammar reads only a line's opening, such as `2a1. The` or `Actors:`, and a specification
//! has few distinct ones. Remembering them takes a third off the time of a whole check.

use std::cell::RefCell;

use pest::Parser;
use rustc_hash::FxHashMap;

use crate::text::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/req.pest"]
struct Grammar;

/// What the grammar finds, counted from the start of the line. Absent parts are empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub is_comment: bool,
    pub bullet: Span,
    pub step_label: Span,
    pub closed: bool,
    pub label: Span,
    pub text_start: u32,
}

const LONGEST_REMEMBERED: usize = 64;
const MOST_REMEMBERED: usize = 4096;

pub fn marks(line: &str) -> Marks {
    thread_local!(static KNOWN: RefCell<FxHashMap<Box<str>, Marks>> = RefCell::default());
    let opening = opening(line);
    if opening.len() > LONGEST_REMEMBERED {
        return parse(opening);
    }
    KNOWN.with_borrow_mut(|known| {
        known.get(opening).copied().unwrap_or_else(|| {
            if known.len() == MOST_REMEMBERED {
                known.clear();
            }
            *known.entry(opening.into()).or_insert(parse(opening))
        })
    })
}

/// Up to the end of the first word that cannot be part of a step's label, or to a later colon.
fn opening(line: &str) -> &str {
    let bytes = line.as_bytes();
    let ends_word = |&at: &usize| {
        let last_two = &bytes[at - 2..at];
        // A label may follow "Step".
        matches!(bytes[at], b' ' | b':')
            && last_two.iter().all(u8::is_ascii_alphabetic)
            && !last_two.eq_ignore_ascii_case(b"ep")
    };
    let word_end = (2..bytes.len()).find(ends_word).unwrap_or(line.len());
    let colon_end = match memchr::memchr(b':', bytes) {
        Some(colon) => colon + 1,
        None if line.is_ascii() => 0,
        None => line.find('：').map_or(0, |colon| colon + '：'.len_utf8()),
    };
    &line[..word_end.max(colon_end)]
}

fn parse(line: &str) -> Marks {
    let mut marks = Marks::default();
    // The grammar is total. Were it ever to fail, the line would stay plain text.
    for pair in Grammar::parse(Rule::line, line).into_iter().flatten() {
        let span = Span::new(pair.as_span().start(), pair.as_span().end());
        match pair.as_rule() {
            Rule::comment => marks.is_comment = true,
            Rule::bullet => marks.bullet = span,
            Rule::step_label => marks.step_label = span,
            Rule::closer => marks.closed = true,
            Rule::label => marks.label = span,
            Rule::text => marks.text_start = span.start,
            _ => {}
        }
    }
    marks
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PARTS: &[&str] = &[
        " ", " ", "1", "2a", "a", "The", "BR", "Step", ".", ":", "：", "-", "*", "(", ")", "•",
        "//", "借", "A", "ii", "o", "\t",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_opening_decides_as_the_whole_line_does(parts in prop::collection::vec(prop::sample::select(PARTS), 0..9)) {
            let line = parts.concat();
            prop_assert_eq!(marks(&line), parse(&line));
        }
    }
}
