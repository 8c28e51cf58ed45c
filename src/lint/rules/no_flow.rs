use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::Origin;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "no-flow",
    severity: Some(Severity::Warning),
    summary: "A use case has no main scenario and no stated size.",
    help: "It is taken to be a typical use case, and the estimate says so. Write its steps under \
           `Main scenario:`, or state `Size: simple`, `average` or `complex`. With a `Status`, \
           such as `draft`, this is a hint.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.flows().filter(|(_, size)| size.origin == Origin::Assumed)
    else {
        return;
    };
    let is_explained = !view.block.problems.is_empty()
        || view.misreading.has_misspelt(crate::language::Label::Size)
        || super::uncounted_steps::fields(view).next().is_some();
    if !is_explained && !use_case.planning.is_dropped() && !use_case.planning.is_done() {
        let message =
            "with no steps this is sized as a typical use case; add `Main scenario:` or `Size:`";
        findings.add_graded(use_case.planning.status.is_some(), view.tree.header(), message);
    }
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
