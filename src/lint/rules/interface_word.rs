use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};

pub static RULE: Rule = Rule {
    name: "interface-word",
    severity: None,
    summary: "A step describes the interface rather than the intent.",
    help: "Steps about clicks and buttons fix the design early and make a use case look larger \
           than it is. Say what the actor wants: \"confirms the order\". English only.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let mut last_line = None;
    for span in view.in_english_steps(english::INTERFACE) {
        let line = view.tree.line_at(span.start);
        if last_line.replace(line) != Some(line) {
            findings.add_about(view, span, "describes the interface; say what is achieved");
        }
    }
}

#[test]
fn a_line_is_reported_once() {
    RULE.assert_finds(
        "
Project: P
  Rules: interface-word: hint
Use case: A
  Steps:
    1. The user clicks the button.
                ^^^^^^",
    );
}

#[test]
fn it_is_off_by_default() {
    RULE.assert_finds("Use case: A\nSteps:\n1. The user clicks.");
}
