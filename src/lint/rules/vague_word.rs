use crate::language::Phrases;
use crate::lint::{BlockView, Check, Findings, Rule};

pub static RULE: Rule = Rule {
    name: "vague-word",
    severity: None,
    summary: "A step has a word that cannot be tested.",
    help: "Words such as \"quickly\" and \"appropriate\" mean something else to each reader. Give \
           the figure or the rule. English only.",
    check: Check::Block(check),
};

const WORDS: Phrases = &[
    "appropriate",
    "appropriately",
    "adequate",
    "as needed",
    "as necessary",
    "if necessary",
    "if possible",
    "easy",
    "easily",
    "efficient",
    "efficiently",
    "quickly",
    "reasonable",
    "relevant",
    "several",
    "some",
    "somehow",
    "sufficient",
    "suitable",
    "user friendly",
    "usually",
    "various",
];

fn check(view: &BlockView, findings: &mut Findings) {
    for span in view.in_english_steps(WORDS) {
        findings.add(
            span,
            format!("{} cannot be tested; give the figure or the rule", view.quote(span)),
        );
    }
}

#[test]
fn whole_words_are_reported() {
    crate::lint::testing::check(
        &RULE,
        "
Project: P
  Rules: vague-word: hint
Use case: A
  Steps:
    1. The system quickly shows something.
                  ^^^^^^^",
    );
}
