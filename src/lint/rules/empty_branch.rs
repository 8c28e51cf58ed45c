use crate::lint::{BlockView, Check, Findings, Rule};
use crate::spec::Branch;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "empty-branch",
    severity: Some(Severity::Warning),
    summary: "A branch states a condition and no steps.",
    help: "Say what happens, and how the branch ends. This is a hint where the line may be \
           something else, such as a step, or an entry in a list of cases that are still to work \
           out.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.flows() else { return };
    let is_empty = |branch: &&Branch| branch.flow.entries.is_empty();
    let is_list = use_case.branches.iter().filter(is_empty).count() * 2 > use_case.branches.len();
    let last_heading = use_case.branches.iter().rposition(|branch| branch.from.is_empty());
    for (index, branch) in use_case.branches.iter().enumerate() {
        if !is_empty(&branch) || says_more(view, branch) {
            continue;
        }
        // The steps may follow under a heading of their own, or the line may be the one step.
        let has_heading_below = last_heading.is_some_and(|last| last > index);
        let is_a_step =
            words::strip_phrase(view.tree.slice(branch.condition), view.language.system).is_some()
                && branch.failure.is_none();
        // A document's one-liner, such as "The list is sent by post", is often the whole variation.
        let is_variation = view.block.is_from_document && branch.failure.is_none();
        let reasons = [is_list, branch.from.is_empty(), has_heading_below, is_a_step, is_variation];
        let mild = reasons.contains(&true);
        let message = "this branch has no steps; say what happens";
        findings.add_graded(mild, branch.label.or(branch.heading), message);
    }
}

/// "If the card is lost, the system blocks it" holds its own handling.
fn says_more(view: &BlockView, branch: &Branch) -> bool {
    const LONGEST_CONDITION: usize = 14;
    let text = view.tree.slice(branch.condition).trim_end_matches(['.', '。']);
    text.contains([',', ';', '，', '。', '→', '\n'])
        || [". ", " - ", " – ", " — ", "->", "=>"].iter().any(|mark| text.contains(mark))
        || words::words(text).nth(LONGEST_CONDITION).is_some()
}

#[test]
fn a_sentence_with_its_handling_is_not_empty() {
    RULE.assert_finds(
        "
Use case: A
  Exceptions:
    1a. The card is lost.
    ^^
    1b. If the card is bent, the system returns it.",
    );
}

#[test]
fn in_a_document_only_a_failure_needs_its_handling() {
    let text = "# UC-1 Pay\nMain flow:\n1. The user asks.\n\nExtensions:\n- 1a. The card is invalid.\n\
                - 1b. The bill goes by post.\n- 1c. It is late.\n  1. The system waits.\n\
                - 1d. It is early.\n  1. The system waits.";
    assert_eq!(RULE.severities_in_document(text), [Severity::Warning, Severity::Hint]);
}
