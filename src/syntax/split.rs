//! Finds a file's blocks without parsing them, so that a keystroke parses only its own.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::Header;
use super::lexer::{is_finished, lex_line};
use crate::language::{BlockKind, LANGUAGES, Label};
use crate::text::{Span, lines, words};

/// Where one block lies in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: BlockKind,
    pub span: Span,
    /// The line that it starts on, from 0.
    pub line: u32,
}

/// What the open use case is called, for as long as it has no steps.
#[derive(Clone, Copy)]
struct Names<'a> {
    id: &'a str,
    title: &'a str,
}

/// The pieces cover the text, byte for byte.
pub fn split(text: &str) -> Vec<Piece> {
    let mut pieces = vec![Piece { kind: BlockKind::Preamble, span: Span::at(0), line: 0 }];
    let mut names = None;
    // The lines of a use case since its header or the last blank line.
    let mut above = Vec::new();
    for (number, span) in (0..).zip(lines(text)) {
        let line = span.of(text).trim_ascii_start().trim_start_matches(words::is_space);
        if line.starts_with(|first: char| first.is_ascii_digit()) {
            names = None;
        } else if let Some(header) = may_be_header(line).then(|| Header::parse(line)).flatten()
            && !wraps_step(text, &above, span, &header)
            && !names.as_mut().is_some_and(|names: &mut Names| names.are_completed_by(&header))
        {
            names = (header.kind == BlockKind::UseCase)
                .then_some(Names { id: header.id, title: header.title });
            pieces.push(Piece { kind: header.kind, span, line: number });
        }
        if let Some(open) = pieces.last_mut() {
            open.span.end = span.end;
            if open.kind != BlockKind::UseCase || open.line == number || line.is_empty() {
                above.clear();
            } else {
                above.push(span);
            }
        }
    }
    pieces.retain(|piece| !piece.span.is_empty());
    pieces
}

/// Whether the line only goes on with a step: "The user fills in the / project: name and dates."
fn wraps_step(text: &str, above: &[Span], line: Span, header: &Header) -> bool {
    const MOST_LINES_A_STEP: usize = 20;
    if header.kind == BlockKind::UseCase || !header.id.is_empty() {
        return false;
    }
    let nearest = above.iter().rev().take(MOST_LINES_A_STEP).map(|&span| lex_line(text, span));
    let mut nearest = nearest.filter(|line| !line.is_comment).peekable();
    let is_finished = nearest.peek().is_some_and(|last| is_finished(last.content.of(text)));
    let Some(step) = nearest.find(|line| line.is_item()) else { return false };
    let line = lex_line(text, line);
    let is_lower = line.content.of(text).starts_with(char::is_lowercase);
    line.indent > step.indent || header.kind == BlockKind::Project && is_lower && !is_finished
}

impl<'a> Names<'a> {
    /// `Use case ID:` and `Use case name:` fill in what is missing, or repeat what is there.
    fn are_completed_by(&mut self, header: &Header<'a>) -> bool {
        let (own, given) = match header.part {
            Some(Label::UseCaseId) => (&mut self.id, header.id),
            Some(_) => (&mut self.title, header.title),
            None => return false,
        };
        let completes = own.is_empty() || words::key(own) == words::key(given);
        *own = given;
        completes
    }
}

/// A quick test on a line's first three bytes, which nearly every line fails.
fn may_be_header(line: &str) -> bool {
    fn opening(text: &str) -> Option<[u8; 3]> {
        let bytes: &[u8; 3] = text.as_bytes().first_chunk()?;
        // Outside ASCII the two cases of a letter have other bytes, so all of those pass.
        Some(bytes.map(|byte| if byte.is_ascii() { byte.to_ascii_lowercase() } else { 0xff }))
    }
    static OPENINGS: LazyLock<FxHashSet<[u8; 3]>> = LazyLock::new(|| {
        let phrases = LANGUAGES.iter().flat_map(|language| {
            let keywords = language.headers.iter().flat_map(|(_, phrases)| phrases.iter().copied());
            keywords
                .chain(language.spellings(Label::UseCaseId))
                .chain(language.spellings(Label::UseCaseName))
        });
        phrases.filter_map(opening).collect()
    });
    opening(line).is_some_and(|opening| OPENINGS.contains(&opening))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starts(text: &str) -> Vec<u32> {
        split(text).iter().map(|piece| piece.line).collect()
    }

    #[test]
    fn each_header_starts_a_block_after_the_preamble() {
        assert_eq!(
            starts("// note\nProject: P\n\nGlossary:\rUse case: A\r\n  Use case ends.\nWork W1: B"),
            [0, 1, 3, 4, 6]
        );
    }

    #[test]
    fn a_wrapped_step_starts_no_block() {
        let after_step = |rest| starts(&format!("Use case: A\nSteps:\n  1. The user names {rest}"));
        for rest in ["the\nproject: any.", "it.\n     Project: any", "a\n  new\n\twork: any"] {
            assert_eq!(after_step(rest), [0], "{rest}");
        }
        for rest in ["it\nProject: P", "it.\nproject: P", "it\nglossary:", "it\n    Work W1: B"] {
            assert_eq!(after_step(rest), [0, 3], "{rest}");
        }
        assert_eq!(after_step("it\n\n     project: P"), [0, 4]);
    }

    #[test]
    fn id_and_name_lines_complete_a_block_that_has_no_steps_yet() {
        assert_eq!(
            starts(
                "Use case: A\nUse case ID: 1\nUse case name: A\nUse case ID: 2\nUse case name: B"
            ),
            [0, 3]
        );
        assert_eq!(starts("Use case: A\nUse case name: B"), [0, 1]);
        assert_eq!(starts("Use case UC-1: A\nUse case ID: UC-1"), [0]);
        assert_eq!(starts("Use case: A\n1. Go.\nUse case ID: 2"), [0, 2]);
    }
}
