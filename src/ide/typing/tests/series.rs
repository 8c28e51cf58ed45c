//! What holds after any series of edits.

use std::sync::Arc;

use proptest::prelude::*;

use super::{NEXT_FILE, edited, project, typed};
use crate::analysis::Analysis;
use crate::ide::actions::renumberings;

/// Each step has a word of its own, `Sa` to `Sh`, and each line with references has `Ra` to `Rh`.
const START: &str = "Use case UC-1: Pay
  Main scenario:
    1. The user does Sa. It is soon.
    2. The system does Sb. It is soon.
    3. The user does Sc. It is soon.
    4. The system does Sd. It is soon.
    5. The user does Se. It is soon.
  Extensions:
    2a. It is late for Ra.
      2a1. The system does Sf. It is soon.
      2a2. The user does Sg. It is soon.
      2a3. The system does Sh. It is soon.
    3-5a. It is early for Rb.
      1. Resume at step 4 for Rc.
    A1: At step 1 it rains on Rd.
      1. The user repeats steps 2, 3 and 5 for Re.
      2. The user repeats step 2a2 for Rf.
Use case UC-2: Refund
  1. The user does step 4 of UC-1 for Rg.
====
Use case UC-3: Audit
  1. The user does steps 1 and 2a3 of Pay, for Rh.
";

/// How each line of references reads, with the word of a step where that step's label belongs.
const REFERENCES: [&str; 8] = [
    " {Sb}a. It is late for Ra",
    " {Sc}-{Se}a. It is early for Rb",
    "step {Sd} for Rc",
    "step {Sa} it rains on Rd",
    "steps {Sb}, {Sc} and {Se} for Re",
    "step {Sg} for Rf",
    "step {Sd} of UC-1 for Rg",
    "steps {Sa} and {Sh} of Pay, for Rh",
];

#[derive(Clone, Copy, Debug)]
enum Change {
    Below,
    Above,
    BeforeText,
    BeforeNumber,
    Split,
    TakenBack,
    Emptied,
    Deleted,
    Renumbered,
}

fn label_of<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let line = text.lines().find(|line| line.contains(&format!("does {word}.")))?;
    line.trim_start().split(". ").next()
}

/// Makes a change at one of the steps that do something.
fn changed(text: &str, change: Change, choice: usize) -> String {
    let is_step = |line: &&str| {
        line.starts_with("    ") && (line.contains(" does ") || line.ends_with("soon."))
    };
    let steps: Vec<&str> = text.lines().filter(is_step).collect();
    let line = steps[choice % steps.len()];
    let start = line.as_ptr() as usize - text.as_ptr() as usize;
    let (end, indent) = (start + line.len(), line.len() - line.trim_start().len());
    let after_marker = start + line.find(". ").unwrap() + 2;
    let press = |from: usize, to: usize, keys| {
        typed(&[&text[..from], "|", &text[to..]].concat(), keys).replace('|', "")
    };
    // A list that loses its last step is gone, and has no numbers to keep.
    let is_alone = steps.iter().filter(|it| it.len() - it.trim_start().len() == indent).count() < 2;
    match change {
        Change::Below => press(end, end, "\nThe user does more."),
        Change::Above if text[..start - 1].ends_with(['.', ':']) => {
            press(start - 1, start - 1, "\nThe user does more.")
        }
        Change::BeforeText => {
            press(after_marker, after_marker, "\n").replace(". \n", ". The user does more.\n")
        }
        Change::BeforeNumber => {
            press(start + indent, start + indent, "\n").replace(". \n", ". The user does more.\n")
        }
        Change::Split if line.ends_with(". It is soon.") && line.contains(" does ") => {
            let between = end - " It is soon.".len();
            press(between, between, "\n")
        }
        Change::TakenBack => press(end, end, "\n\n"),
        Change::Emptied if !is_alone => press(after_marker, end, "\n"),
        Change::Deleted if !is_alone => [&text[..start], &text[end + 1..]].concat(),
        Change::Renumbered => {
            let project = project(text);
            let ways = renumberings(&project, project.with_id("UC-1").unwrap());
            ways.first().map_or(text.to_owned(), |(action, _)| edited(&project, &action.edits))
        }
        _ => text.to_owned(),
    }
}

fn is_reported(text: &str, word: &str) -> bool {
    let analysis = Analysis::new(project(text), Arc::default());
    (0..).zip(text.split(NEXT_FILE)).any(|(file, text)| {
        let line = |offset: u32| text.lines().nth(text[..offset as usize].matches('\n').count());
        let mut found = analysis.diagnostics(file).into_iter();
        found.any(|it| {
            it.rule.starts_with("missing-step") && line(it.span.start).unwrap().contains(word)
        })
    })
}

fn check_references(text: &str) {
    for pattern in REFERENCES {
        let mut parts = pattern.split(['{', '}']).enumerate();
        let expected = parts.try_fold(String::new(), |so_far, (at, part)| {
            Some(so_far + if at % 2 == 0 { part } else { label_of(text, part)? })
        });
        match expected {
            Some(expected) => assert!(text.contains(&expected), "no `{expected}` in\n{text}"),
            None => {
                assert!(is_reported(text, &pattern[pattern.len() - 2..]), "`{pattern}` in\n{text}")
            }
        }
    }
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn change() -> impl Strategy<Value = Change> {
    use Change::*;
    prop::sample::select(vec![
        Below,
        Above,
        BeforeText,
        BeforeNumber,
        Split,
        TakenBack,
        Emptied,
        Deleted,
        Renumbered,
    ])
}

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "\n", "\n", "\n", "Go on.", "and ", "1. ", "3) ", "- ", "2b. ", "// ", "Release:", "Exceptions:", "Main scenario:",
    "Use case UC-9: ", "Use case ends.", "Step 2: ", "é：",
];

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn each_reference_names_the_same_step_as_before_or_is_reported(changes in prop::collection::vec((change(), 0..100_usize), 1..12)) {
        let mut text = START.to_owned();
        for (change, choice) in changes {
            text = changed(&text, change, choice);
            check_references(&text);
        }
    }

    #[test]
    fn any_keys_anywhere_give_the_same_text_at_any_speed(at in 0..START.find(NEXT_FILE).unwrap(), keys in prop::collection::vec(prop::sample::select(KEYS), 1..8)) {
        typed(&[&START[..at], "|", &START[at..]].concat(), &keys.concat());
    }
}
