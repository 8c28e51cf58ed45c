use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "and-or",
    severity: Some(Severity::Hint),
    summary: "A step or condition says \"and/or\".",
    help: "Readers disagree on whether both may hold. Write \"or\", \"and\", or \"A, B or both\". \
           English only.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    for (span, _) in view.cues_in_counted(english::AND_OR) {
        findings.add(span, "`and/or` can be read two ways; write `and`, `or`, or `A, B or both`");
    }
}

#[test]
fn conditions_are_checked() {
    RULE.assert_finds(
        "
Use case: A
  Preconditions:
    - The user has a card and/or a code.
                          ^^^^^^",
    );
}
