use crate::lint::{Check, Rule, problems};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "invalid-value",
    severity: Some(Severity::Error),
    summary: "A field's value cannot be read.",
    help: "The field is left out, so the figures are those of a project without it. The message says what to write. \
           Efforts need a unit (`h`, `days` or `months`), and a share needs `%`.",
    check: Check::Block(problems::report),
};

#[test]
fn values_need_their_units() {
    RULE.assert_finds(
        "
Project: P
  Budget: 900
          ^^^
  Rate: 20 h/UCP
Use case: A
  Share: 130%
         ^^^^
  Actual: 1.200 h
          ^^^^^^^
Work: Unpriced
^^^^^^^^^^^^^^",
    );
}
