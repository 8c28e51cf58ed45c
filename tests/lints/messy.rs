//! Specifications as untidy as pasted ones, for property tests.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use reqlens::analysis::Analysis;
use reqlens::project::{Project, SourceFile};

use crate::common::WORKED_EXAMPLE;

#[rustfmt::skip]
const LINES: &[&str] = &[
    "", "", "// A remark.", "---", "Use case UC-3: Again", "Use case:Pay", "Use cse UC-4: Slip", "Work W-1: Move",
    "Use case ID: UC-9", "Glosary:", "Glossary:", "Entiy: Shelf", "Actor:Clerk", "Actors: Membre", "Project: Q",
    "Precondtions:", "Main scenaro:", "Exceptons:", "Steps", "Extensions:", "Alternatives:", "Includs: UC-77",
    "Includes: UC-3", "Shaer: 130%", "Relaese: 2", "securty: 4", "Note: in passing", "Trigger: at step 2", "Flow:",
    "Owner :  Ann", "1. The Member asks.", "2.The system   answers.", "3) The Clerk checks whether it is late, etc.",
    "7. The Member repeats steps 2-4.", "2.1 In detail.", "a. A lettered part.", "2a. It is late: The system warns.",
    "2-4a. It rains.", "2a1. The system waits.", "2a4. Resume at step 4.", "2a2a. It is worse.", "2a2a1. Go to 2a1.",
    "*a. Power fails.", "A1: Lost card (step 3)", "A1.2 The user calls.", "Alternate flow 2: Rain", "Use case ends.",
    "-   A bullet", "- Actor: Guest", "and so it goes on", "Plain text here.", "5.", "TBD", "借书：图书 😀",
];

/// The worked example with lines added, dropped and moved sideways, and with any line ends.
pub fn text() -> impl Strategy<Value = String> {
    let indent =
        select(&["", "", " ", "  ", "    ", "      ", "\t", "\u{a0}\u{a0}", "         "][..]);
    let change = (0..60_usize, 0..5, select(LINES), indent);
    let ends = select(vec![&["\n"][..], &["\r\n"], &["\r"], &["\n", " \r\n", "\t\r", " \n"]]);
    (prop::collection::vec(change, 0..24), any::<bool>(), ends).prop_map(
        |(changes, flush, ends)| {
            let lines = WORKED_EXAMPLE.lines().map(|line| if flush { line.trim() } else { line });
            let mut lines: Vec<String> = lines.map(str::to_owned).collect();
            for (at, kind, line, indent) in changes {
                let at = at % lines.len();
                match kind {
                    0 => drop(lines.remove(at)),
                    1 => lines[at] = format!("{indent}{}", lines[at].trim()),
                    _ => lines.insert(at, format!("{indent}{line}")),
                }
            }
            lines.iter().zip(ends.iter().cycle()).flat_map(|(line, end)| [line, *end]).collect()
        },
    )
}

pub fn analyse(text: &str) -> Analysis {
    let source = SourceFile::new("a.req", text);
    Analysis::new(Project::new("test", &[source], None), Arc::default())
}
