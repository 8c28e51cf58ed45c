use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "long-flow",
    severity: Some(Severity::Warning),
    summary: "A flow has too many steps to follow.",
    help: "A flow of more than 12 steps gets a hint, and one of more than 20 in a `.req` file a \
           warning. It usually holds several goals, or details of the interface. Move part of it into an \
           included use case, or merge steps.",
    check: Check::Block(check),
};

const LONG: usize = 12;
const TOO_LONG: usize = 20;

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.flows() else { return };
    for flow in use_case.flows() {
        if let Some(step) = flow.steps().nth(LONG) {
            let count = flow.steps().count();
            let message = format!(
                "this flow has {count} steps; keep to {LONG}, by merging steps or including another use case"
            );
            let mild = count <= TOO_LONG || view.block.is_from_document;
            findings.add_graded(mild, step.label.or(step.text), message);
        }
    }
}

#[test]
fn the_first_step_too_many_is_marked() {
    let full = format!("Use case: A\nSteps:\n{}", "1. Go on.\n".repeat(LONG));
    RULE.assert_finds(&full);
    RULE.assert_finds(&format!("{full}1. Stop.\n^"));
}
