use crate::lint::{Check, Rule, problems};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "rating-out-of-range",
    severity: Some(Severity::Error),
    summary: "A rating is not on its scale.",
    help: "The rating is left out. A cost driver takes a number from 0 to 5. A COCOMO factor \
           takes a word from `very low` to `extra high`, a rating between two such as \
           `nominal-high`, or a multiplier; not every factor has every level, and the message \
           lists those that it has.",
    check: Check::Block(problems::report),
};

#[test]
fn both_scales_are_checked() {
    RULE.assert_finds(
        "
Project: P
  Cost drivers:
    security: 6
              ^
  COCOMO:
    TIME: low
          ^^^",
    );
}
