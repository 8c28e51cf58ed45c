use crate::language::Label;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::Origin;
use crate::syntax::{Line, NodeKind, Role};
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "no-flow",
    severity: Some(Severity::Warning),
    summary: "A use case has no main scenario and no stated size.",
    help: "It is taken to be a typical use case, and the estimate says so. Write its steps under \
           `Main scenario:`, or state `Size: simple`, `average` or `complex`. With a `Status`, \
           such as `draft`, this is a hint. So it is in a document that gives a picture or a \
           description in place of the steps.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.flows().filter(|(_, size)| size.origin == Origin::Assumed)
    else {
        return;
    };
    let is_explained = !view.block.problems.is_empty()
        || view.misreading.has_misspelt(Label::Size)
        || super::uncounted_steps::fields(view).next().is_some();
    if !is_explained && !use_case.planning.is_dropped() && !use_case.planning.is_done() {
        let message =
            "with no steps this is sized as a typical use case; add `Main scenario:` or `Size:`";
        let is_meant = view.block.is_from_document && is_brief(view);
        findings.add_graded(
            use_case.planning.status.is_some() || is_meant,
            view.tree.header(),
            message,
        );
    }
}

/// It is told in a sentence or a picture, and no list in it could be steps that were not recognised.
fn is_brief(view: &BlockView) -> bool {
    const SENTENCE: usize = 6;
    let tree = view.tree;
    let is_condition =
        |kind| matches!(kind, NodeKind::Field(Label::Preconditions | Label::Postconditions));
    let mut lists =
        tree.fields().filter(|(_, it)| !is_condition(it.kind)).map(|(at, _)| tree.children(at));
    let has_numbers = lists.any(|items| items.filter(|(_, it)| !it.label.is_empty()).count() > 1);
    let says_something = |line: &Line| {
        line.role == Role::Comment
            || words::words(view.tree.slice(line.content)).count() >= SENTENCE
    };
    !has_numbers && view.tree.lines.iter().skip(1).any(says_something)
}

#[test]
fn a_brief_use_case_of_a_document_gets_a_hint_and_a_stub_a_warning() {
    let text = "# UC-1 Pay\nThe user pays the bill at the desk.\n# UC-2 Hire\nActor: Clerk";
    assert_eq!(RULE.severities_in_document(text), [Severity::Hint, Severity::Warning]);
}

#[test]
fn a_stated_size_stands_in_for_steps() {
    RULE.assert_finds(
        "
Use case: A
^^^^^^^^^^^
Use case: B
  Size: simple
Use case: C
  Status: dropped",
    );
}
