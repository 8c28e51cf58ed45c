use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "misspelt-label",
    severity: Some(Severity::Error),
    summary: "A label is a slip away from a known one.",
    help: "A slip that keeps a label from being recognised is an error, because its field is then \
           left out of the figures. It is a warning if the label is recognised all the same, or if \
           its field changes no figure, as `Description` does not. If the label is meant as \
           written, add `Allow: misspelt-label` to the use case. In a document, only a slip that \
           changes the figures is reported, as a warning.",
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
        if is_harmless && view.block.is_from_document {
            continue;
        }
        let finding =
            findings.add_graded(is_harmless || view.block.is_from_document, slip.span, message);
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

#[test]
fn a_document_may_spell_as_it_likes_what_changes_no_figure() {
    let text =
        "# UC-1 Pay\nDescripton: Pays a bill\n\nShaare: 30%\n\nMain flow:\n1. The user asks.";
    assert_eq!(RULE.severities_in_document(&text.replace("Shaare", "Room")), []);
    let lost = text.replace("Shaare: 30%", "Actr: Clerk");
    assert_eq!(RULE.severities_in_document(&lost), [Severity::Warning]);
}
