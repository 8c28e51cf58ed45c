use crate::language::Label;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::Doer;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "no-actor",
    severity: Some(Severity::Hint),
    summary: "A use case with steps lists no actor.",
    help: "It is sized as if one person took part. List its actors under `Actors:`, the primary \
           one first, so that their steps are told from the system's.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, size)) = view.flows().filter(|(it, _)| it.actors.is_empty()) else {
        return;
    };
    if use_case.main.entries.is_empty() || view.misreading.has_misspelt(Label::Actors) {
        return;
    }
    let first = size.steps.iter().find(|step| matches!(step.doer, Doer::Unlisted(_)));
    let fix = first.and_then(|step| super::unlisted_actor::listing(view, step.subject));
    let message = "no actor is listed, so one person is assumed; add `Actors:`";
    findings.add(view.tree.header(), message).fixes.extend(fix);
}

#[test]
fn the_first_to_act_is_offered() {
    RULE.assert_fixes(
        "Use case: A\n  Steps:\n    1. The Clerk asks.\nGlossary:\nActor: Clerk",
        "Use case: A\n  Actors: Clerk\n  Steps:\n    1. The Clerk asks.\nGlossary:\nActor: Clerk",
    );
}
