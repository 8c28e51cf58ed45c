use crate::lint::{Check, Rule, problems};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "repeated-field",
    severity: Some(Severity::Error),
    summary: "A field that takes one value is given twice.",
    help: "The first value is used. A second main scenario is added to the first, which usually \
           means that a `Use case` header is missing between them. Fields that take lists, such \
           as `Actors` and `Exceptions`, may be repeated.",
    check: Check::Block(problems::report),
};

#[test]
fn lists_may_be_repeated() {
    RULE.assert_finds(
        "
Use case: A
  Release: 1
  Actor: Clerk
  Actor: Member
  Release: 2
  ^^^^^^^",
    );
}
