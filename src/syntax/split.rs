//! Finds a file's blocks without parsing them, so that a keystroke parses only its own.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::caption::starts_small;
use super::sentence::is_finished;
use super::{Header, Lexed, Lexer, header};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Label};
use crate::text::{Span, lines, words};

/// How many lines around a doubtful header are looked at.
const REACH: usize = 100;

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
    // The lines of a use case since its header.
    let mut above = Vec::new();
    for (number, span) in (0..).zip(lines(text)) {
        let line = span.of(text).trim_ascii_start();
        let open = pieces[pieces.len() - 1].kind;
        if let Some(header) =
            may_be_header(line).then(|| header_at(text, open, &above, span)).flatten()
            && !names.as_mut().is_some_and(|names: &mut Names| names.are_completed_by(&header))
        {
            names = (header.kind == BlockKind::UseCase)
                .then_some(Names { id: header.id, title: header.title });
            pieces.push(Piece { kind: header.kind, span, line: number });
            above.clear();
        } else if line.starts_with(|first: char| first.is_ascii_digit()) {
            names = None;
        }
        if let Some(open) = pieces.last_mut() {
            open.span.end = span.end;
            above.extend((open.kind == BlockKind::UseCase).then_some(span));
        }
    }
    pieces.retain(|piece| !piece.span.is_empty());
    pieces
}

/// The header on a line, if the lines around it allow one. `above` are those of the open use case.
fn header_at<'a>(text: &'a str, open: BlockKind, above: &[Span], span: Span) -> Option<Header<'a>> {
    let lexer = Lexer { source: text, kind: BlockKind::Preamble, language: ENGLISH };
    let line = lexer.line(span);
    let header = Header::of(&line, text)?;
    let is_text = match header.may_be_entry {
        // A block is parsed on its own, so what opens one must do so at the top of a text.
        _ if span.start == 0 => false,
        // What follows would otherwise go to the item that the plan above is for.
        _ if open == BlockKind::Plan && line.indent == 0 && line.bullet.is_empty() => false,
        _ if header.kind == BlockKind::Plan => is_field_named_plan(&lexer, &line, &header, span),
        true => !opens_another_flow(&lexer, above, span),
        false => wraps_step(&lexer, above, &line, &header),
    };
    (!is_text).then_some(header)
}

/// `Plan for rollout:` is a field like any other, unless it names an id or has a plan's fields.
fn is_field_named_plan(lexer: &Lexer, line: &Lexed, header: &Header, span: Span) -> bool {
    if !header::is_id(header.title) && !lexer.slice(line.content).ends_with(words::COLONS) {
        return true;
    }
    let below = lines(&lexer.source[span.end as usize..]).take(REACH);
    let mut below = below.map(|below| lexer.line(below.shifted(span.end)));
    let Some(next) = below.find(|it| !it.is_comment && !it.content.is_empty()) else {
        return line.indent > 0;
    };
    let is_planning = next.caption.is_some_and(|caption| {
        LANGUAGES.iter().any(|it| it.label(lexer.slice(caption.name), BlockKind::Plan).is_some())
    });
    match header::is_id(header.title) || line.indent == 0 && is_planning {
        true => line.indent > 0 && !is_planning,
        false => Header::of(&next, lexer.source).is_none() || line.indent > 0,
    }
}

/// Whether a main scenario follows, which cannot be that of the use case above.
fn opens_another_flow(lexer: &Lexer, above: &[Span], line: Span) -> bool {
    let label = |line: &Lexed| {
        let name = lexer.slice(line.caption?.name);
        let known = |it: &&crate::language::Language| it.label(name, BlockKind::UseCase);
        LANGUAGES.iter().find_map(known).or_else(|| ENGLISH.loose_label(name, false))
    };
    let earlier = || above.iter().skip(1).take(REACH).map(|&span| lexer.line(span));
    // Among branches, `Flow:` may be the next branch's.
    let has_branches = earlier().any(|line| label(&line).is_some_and(Label::holds_branches));
    let has_flow = earlier().any(|line| {
        label(&line).is_some_and(Label::is_main) || lexer.step_label(&line).number() == Some(2)
    });
    let rest = &lexer.source[line.end as usize..];
    let below = lines(rest).take(REACH).map(|span| lexer.line(span.shifted(line.end)));
    let is_header =
        |line: &Lexed| Header::of(line, lexer.source).is_some_and(|it| it.part.is_none());
    let mut labels = below.take_while(|line| !is_header(line)).filter_map(|line| label(&line));
    (above.is_empty() || has_flow)
        && match labels.find(|&label| label.holds_steps() || has_branches && label == Label::Actors)
        {
            Some(Label::Flow) => !has_branches,
            found => found.is_some_and(|label| !label.holds_branches()),
        }
}

/// Whether the line only goes on with a step: "The user fills in the / project: name and dates."
fn wraps_step(lexer: &Lexer, above: &[Span], line: &Lexed, header: &Header) -> bool {
    const MOST_LINES_A_STEP: usize = 20;
    let is_small = starts_small(lexer.slice(line.content));
    if line.is_title() || !header.id.is_empty() && !is_small {
        return false;
    }
    let paragraph = above
        .iter()
        .skip(1)
        .rev()
        .take_while(|span| !words::trim(span.of(lexer.source)).is_empty());
    let nearest = paragraph.take(MOST_LINES_A_STEP).map(|&span| lexer.line(span));
    let mut nearest = nearest.filter(|line| !line.is_comment).peekable();
    let Some(&last) = nearest.peek() else { return false };
    let is_open = !is_finished(lexer.slice(last.content));
    let step = nearest.find(Lexed::is_item);
    let is_indented = step.is_some_and(|step| line.indent > step.indent);
    match header.kind {
        _ if is_small && lexer.breaks_off(last.content) => true,
        BlockKind::UseCase => is_indented && is_small,
        BlockKind::Project => is_indented || step.is_some() && is_small && is_open,
        _ => is_indented && header.id.is_empty(),
    }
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

/// A quick test on a line's first three letters, which spares the grammar nearly every line.
fn may_be_header(line: &str) -> bool {
    fn opening(text: &str) -> Option<[u8; 3]> {
        let bytes: &[u8; 3] = text.as_bytes().first_chunk()?;
        // Outside ASCII the two cases of a letter have other bytes, so all of those pass.
        Some(bytes.map(|byte| if byte.is_ascii() { byte.to_ascii_lowercase() } else { 0xff }))
    }
    static OPENINGS: LazyLock<FxHashSet<[u8; 3]>> =
        LazyLock::new(|| header::keywords().filter_map(|(word, _)| opening(word)).collect());
    let text = line.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_item = !line.starts_with(char::is_alphabetic);
    // "1. User pays" and "Use case ends" open as a header does, and have no colon and no id.
    let has_mark = || text.contains(|c: char| c.is_ascii_digit() || words::COLONS.contains(&c));
    let is_known = opening(text).is_some_and(|opening| OPENINGS.contains(&opening));
    is_known && (!is_item || has_mark()) || header::is_use_case_id(text)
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
        for rest in [
            "the\nproject: any.",
            "it.\n     Project: any",
            "a\n  new\n\twork: any",
            "the\nuse case: any.",
            "one\n     use case UC-2: any",
        ] {
            assert_eq!(after_step(rest), [0], "{rest}");
        }
        for rest in ["it\nProject: P", "it.\nproject: P", "it\nglossary:", "it\n    Work W1: B"] {
            assert_eq!(after_step(rest), [0, 3], "{rest}");
        }
        assert_eq!(after_step("it\n\n     project: P"), [0, 4]);
    }

    #[test]
    fn a_listed_name_starts_a_use_case_only_before_another_main_scenario() {
        let flow = "Main flow:\n1. Go.\n";
        for name in ["- Use case UC-2: B", "3.2 Use Case: B", "UC-2: B"] {
            assert_eq!(starts(&format!("Use case: A\n{flow}{name}\n{flow}")), [0, 3], "{name}");
            assert_eq!(starts(&format!("Use case: A\nIncludes:\n{name}\n{flow}")), [0], "{name}");
            assert_eq!(
                starts(&format!("Use case: A\n{flow}{name}\nErrors:\nFlow:")),
                [0],
                "{name}"
            );
        }
    }

    #[test]
    fn a_plan_names_an_id_or_has_planning_fields() {
        let after_use_case = |rest| starts(&format!("Use case: A\n{rest}"));
        for plan in ["Plan for UC-2:\n  Oops", "Plan for Hire:\n  Release: 1", "Plan for Hire:"] {
            assert_eq!(after_use_case(plan), [0, 1], "{plan}");
        }
        assert_eq!(
            starts("Plan for UC-1:\nTags: a\nPlan for Hire\nTags: b\nUC-2:\nTags: c"),
            [0, 2, 4]
        );
        for field in
            ["Plan for the worst", "Plan for rollout:\n- Soon", "  Plan for rollout:\n  Release: 1"]
        {
            assert_eq!(after_use_case(field), [0], "{field}");
        }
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
