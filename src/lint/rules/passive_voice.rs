use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::words;

pub static RULE: Rule = Rule {
    name: "passive-voice",
    severity: None,
    summary: "A step does not say who acts.",
    help: "A step such as \"The order is approved\" is counted as the system's. Start it with the \
           actor or the system. English only.",
    check: Check::Block(check),
};

/// A later verb belongs to a clause, as in "The system checks that the card is signed".
const WITHIN: usize = 6;

fn check(view: &BlockView, findings: &mut Findings) {
    for step in view.english_steps() {
        let text = view.tree.slice(step);
        let is_among = |word: &str, list| words::strip_phrase(word, list).is_some();
        let opening = words::words(text).take(WITHIN);
        let clause = opening.take_while(|word| !is_among(word.of(text), english::SUBCLAUSES));
        let passive = clause.zip(words::words(text).skip(1)).find(|(verb, next)| {
            let next = next.of(text);
            is_among(verb.of(text), english::FORMS_OF_BE)
                && (english::is_participle(next) || is_among(next, english::IRREGULAR_PARTICIPLES))
        });
        if let Some(span) = passive.map(|(verb, next)| verb.to(next).shifted(step.start)) {
            findings.add_about(view, span, "hides who acts; start the step with them");
        }
    }
}

#[test]
fn only_the_main_verb_counts() {
    RULE.assert_finds(
        "
Project: P
  Rules: passive-voice: hint
Use case: A
  Steps:
    1. The order is approved.
                 ^^^^^^^^^^^
    2. System checks that it is paid.",
    );
}
