use crate::lint::{BlockView, Check, Findings, Rule, quote};
use crate::text::{Fix, Severity};

pub static RULE: Rule = Rule {
    name: "malformed-header",
    severity: Some(Severity::Error),
    summary: "A line that was meant to start a block does not.",
    help: "The lines under it are read as part of the block above, so two use cases are sized as \
           one. Start a block with `Use case UC-1: Title`, `Work W-1: Title`, `Glossary:` or \
           `Project:`. The usual causes are a slip in the first words and a missing colon. An id \
           is one word with a digit in it, and may be left out. The lines under the header are \
           checked once it is mended. In a document this is a warning, for a line that seems to \
           start another use case.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    for header in &view.misreading.headers {
        let mended = quote(&header.mended);
        if view.block.is_from_document {
            let advice = format!(
                "seems to start a use case, but is read as part of the one above; write {mended}"
            );
            findings.add_graded(true, header.span, format!("{} {advice}", view.quote(header.span)));
            continue;
        }
        let message =
            format!("this line starts no block, so what follows is misread; write {mended}");
        findings.add(header.span, message).fixes.push(Fix {
            title: format!("Change to {mended}"),
            edits: vec![header.edit.clone()],
            safe: header.is_certain,
        });
    }
}

#[test]
fn misspelt_and_misshapen_headers_are_found_and_fields_are_not() {
    RULE.assert_finds(
        "
Glosary:
^^^^^^^^
Use case UC-1: A
  Use case diagram: none
  Projects: all
  Steps:
    1. The user asks.
Use cse UC-2: B
^^^^^^^^^^^^^^^
  Steps:
    1. The user asks.

Use case Pay
^^^^^^^^^^^^
  Steps:
    1. The user asks.

UC-4: D
  Steps:
    1. The user asks.",
    );
}

#[test]
fn the_keyword_is_corrected() {
    RULE.assert_fixes("User case 2: B", "Use case 2: B");
}
