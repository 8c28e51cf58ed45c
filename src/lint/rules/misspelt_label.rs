use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "misspelt-label",
    severity: Some(Severity::Error),
    summary: "A label is a slip away from a known one.",
    help: "A field with an unknown label is kept but not counted, so a slip in `Preconditions` or \
           `Budget` changes the figures. For a field that changes no figure, such as \
           `Description`, this is a warning. If the label is meant as written, add `Allow: \
           misspelt-label` to the use case.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    for slip in &view.misreading.labels {
        let (written, likely) = (view.quote(slip.span), slip.spelling);
        let message = match slip.is_read {
            true => format!("{written} is read as `{likely}`; mend its spelling"),
            false => format!(
                "{written} is not a known label, so the field is left out; did you mean `{likely}`?"
            ),
        };
        let is_harmless = slip.is_read || !super::changes_figures(slip.label);
        let finding = findings.add_graded(is_harmless, slip.span, message);
        finding.fixes.push(respell(slip.span, slip.spelling, slip.is_certain));
    }
}

#[test]
fn slips_are_found_also_where_they_were_read_as_prose() {
    RULE.assert_finds(
        "
Project: P
  Budgte: 900 h
  ^^^^^^
Use case: A
Actr: Clerk
^^^^
Excludes: refunds
Site: Leeds
State: Ohio
Precondtions:
^^^^^^^^^^^^
Steps
1. The user asks.
Exceptons
^^^^^^^^^
1a. It fails.",
    );
}
