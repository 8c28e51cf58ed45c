use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "missing-step",
    severity: Some(Severity::Error),
    summary: "A branch leaves from, or resumes at, a step that does not exist.",
    help: "This is usually left over from adding or removing a step. Name the step that is meant. \
           A branch that can leave from any step is labelled `*a`. A step of another use case, as \
           in \"step 3 of UC-2\", is not checked.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some(steps) = view.steps().filter(|steps| !steps.use_case.main.entries.is_empty()) else {
        return;
    };
    let missing =
        steps.jumps().filter(|jump| steps.find(steps.label(jump.label), jump.flow).is_none());
    // Both ends of `7-9a` are one slip.
    let mut last_line = None;
    for jump in missing {
        let line = view.tree.line_at(jump.label.start);
        if last_line.replace(line) == Some(line) {
            continue;
        }
        let (main, label) = (&steps.use_case.main.entries, steps.label(jump.label));
        let last = main.iter().rev().take(2).find_map(|step| steps.label(step.label).number());
        let last = last.filter(|&last| last > 1).unwrap_or(main.len() as u32);
        let advice = match label.number() {
            Some(number) if number > last => format!("the main scenario ends at step {last}"),
            _ => "name one that exists".to_owned(),
        };
        let what = if jump.is_resume { "to resume at" } else { "for this branch to leave from" };
        findings.add(
            jump.label,
            format!("there is no step {} {what}; {advice}", view.quote(jump.label)),
        );
    }
}

#[test]
fn labels_conditions_and_resumes_are_followed() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The user asks.
    2. The system answers.
    4. The user leaves.
  Extensions:
    2a. It is late.
      1. The system waits.
      2. Resume at step 2a1.
    3a. It is early.
    ^
      3a1. Resume at step 9.
                          ^
    A1: At step 7 it rains.
                ^
      Resume at step 8 of UC-2.
    2a1a. It is later.
    *a. It ends.",
    );
}

#[test]
fn unnumbered_steps_go_by_position() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The user asks.
    1. The system answers.
  Extensions:
    2a. It is late.
    3a. It is early.
    ^",
    );
}
