use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::lint::steps::{is_unique, label_key};
use crate::lint::{BlockView, Check, Findings, MOST_WITH_FIX, Rule, renumber};
use crate::spec::Branch;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "duplicate-label",
    severity: Some(Severity::Warning),
    summary: "Two branches of a use case have the same label.",
    help: "Both are counted, but a reader cannot tell which one a reference means. Give the \
           second the next free letter or number.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    const FEW: usize = 8;
    let Some(steps) = view.steps().filter(|steps| steps.use_case.branches.len() > 1) else {
        return;
    };
    let named = steps.use_case.branches.iter().filter(|branch| is_unique(branch, view.tree));
    // Most use cases have a few branches, which need no set.
    let (mut few, mut many) = ([0; FEW], FxHashSet::default());
    let repeats = named.enumerate().filter(|(index, branch)| {
        let key = label_key(steps.label(branch.label).segments());
        let is_repeat = few.contains(&key);
        match few.get_mut(*index) {
            Some(slot) => *slot = key,
            None => return is_repeat || !many.insert(key),
        }
        is_repeat
    });
    let fixes = LazyCell::new(|| renumber(view.block, view.language));
    for (count, (_, branch)) in repeats.enumerate() {
        let message = format!(
            "another branch is labelled {}; give this one its own label",
            view.quote(branch.label)
        );
        let fixes = if count < MOST_WITH_FIX { &fixes[..] } else { &[] };
        // Templates letter their variations apart from their exceptions.
        let is_twin = |other: &Branch| {
            other.label != branch.label
                && other.section == branch.section
                && view.tree.slice(other.label) == view.tree.slice(branch.label)
        };
        let is_apart = view.block.is_from_document
            && count < MOST_WITH_FIX
            && !steps.use_case.branches.iter().any(is_twin);
        findings.add_graded(is_apart, branch.label, message).fixes.extend_from_slice(fixes);
    }
}

#[test]
fn the_repeat_gets_the_next_free_letter() {
    RULE.assert_fixes(
        "Use case: A\nSteps:\n1. Go.\nErrors:\n1a. X\n1a. Y\n1a1. Stop.\n1b. Z",
        "Use case: A\nSteps:\n1. Go.\nErrors:\n1a. X\n1c. Y\n1c1. Stop.\n1b. Z",
    );
}
