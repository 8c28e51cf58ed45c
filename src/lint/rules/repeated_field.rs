use crate::lint::problems::{self, ProblemKind};
use crate::lint::{Check, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "repeated-field",
    severity: Some(Severity::Error),
    summary: "A field that takes one value is given twice.",
    help: "The first value is used. A second main scenario is added to the first, which usually \
           means that a `Use case` header is missing between them. Fields that take lists, such \
           as `Actors` and `Exceptions`, may be repeated.",
    check: Check::Block(|view, findings| {
        problems::report(ProblemKind::RepeatedField, view, findings)
    }),
};

#[test]
fn lists_may_be_repeated() {
    crate::lint::testing::check(
        &RULE,
        "
Use case: A
  Release: 1
  Actor: Clerk
  Actor: Member
  Release: 2
  ^^^^^^^",
    );
}
