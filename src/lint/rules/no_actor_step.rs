use crate::language::Label;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::{Doer, StepCount};
use crate::syntax::NodeKind;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "no-actor-step",
    severity: Some(Severity::Warning),
    summary: "Only the system acts in a main scenario.",
    help: "A use case starts with something that an actor does, and UCP counts a transaction for \
           each turn that an actor takes. Add the actor's steps. A use case that lists no actor, \
           or has a `Trigger`, is not checked. In a document this is a hint.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, size)) = view.flows().filter(|(_, it)| !it.actors[0].name.is_empty())
    else {
        return;
    };
    let main = &size.steps[..use_case.main.steps().count()];
    // A step whose subject is not recognised may be an actor's under another name.
    let is_the_systems = |step: &StepCount| step.doer == Doer::System && !step.subject.is_empty();
    let has_trigger =
        || view.tree.fields().any(|(_, it)| it.kind == NodeKind::Field(Label::Trigger));
    if main.len() > 1 && main.iter().all(is_the_systems) && !has_trigger() {
        let message = "no actor acts in this scenario; add what the actor does, or a `Trigger:`";
        let span = use_case.main_label.unwrap_or(view.tree.header());
        findings.add_graded(view.block.is_from_document, span, message);
    }
}

#[test]
fn a_trigger_stands_in_for_the_first_step() {
    RULE.assert_finds(
        "
Use case: A
  Actor: Clerk
  Steps:
  ^^^^^
    1. The system asks.
    2. The system answers.
Use case: B
  Actor: Clock
  Trigger: midnight
  Steps:
    1. The system asks.
    2. The system answers.",
    );
}
