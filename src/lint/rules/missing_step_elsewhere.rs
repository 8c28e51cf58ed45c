use super::missing_step::lack;
use crate::lint::{Check, Findings, ProjectView, Rule, Steps, mentions, quote};
use crate::syntax::StepLabel;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "missing-step-elsewhere",
    severity: Some(Severity::Warning),
    summary: "A sentence names a step of another use case, which has no such step.",
    help: "\"Step 4 of UC-2\" is usually left over from removing a step there. Name the step that \
           is meant. A use case with no steps yet is not checked.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    for (id, label, owner) in mentions::across(project) {
        let (written, other) = (project.block(id).slice(label), project.block(owner));
        let Some(use_case) = other.use_case().filter(|it| !it.main.entries.is_empty()) else {
            continue;
        };
        let steps = Steps::new(&other.tree, use_case, project.context.language());
        if lack(&steps, StepLabel(written), 0).is_some() {
            let (name, step) = (quote(&other.name()), quote(written));
            findings.add_in(id, label, format!("{name} has no step {step}; name one that exists"));
        }
    }
}

#[test]
fn steps_are_looked_up_by_the_other_s_id_or_title() {
    RULE.assert_finds(
        "
Use case UC-1: Sign in
  1. The user gives a name.
  3. The system greets.
Use case UC-2: Pay
  1. The user does steps 1 and 2 of UC-1.
                               ^
  2. The user does step 4 of Sign in again.
                        ^
  3. The user does step 3 of UC-1, step 9 of UC-3 and step 9 of Setup.
Use case UC-3: Leave",
    );
}
