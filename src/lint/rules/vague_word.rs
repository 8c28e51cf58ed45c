use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};

pub static RULE: Rule = Rule {
    name: "vague-word",
    severity: None,
    summary: "A step has a word that cannot be tested.",
    help: "Words such as \"quickly\" and \"appropriate\" mean something else to each reader. Give \
           the figure or the rule. English only.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    for span in view.in_english_steps(english::VAGUE) {
        findings.add_about(view, span, "cannot be tested; give the figure or the rule");
    }
}

#[test]
fn whole_words_are_reported() {
    RULE.assert_finds(
        "
Project: P
  Rules: vague-word: hint
Use case: A
  Steps:
    1. The system quickly shows something.
                  ^^^^^^^",
    );
}
