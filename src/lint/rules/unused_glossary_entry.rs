use std::cell::LazyCell;

use crate::lint::digest::{Used, digests, losses, names};
use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "unused-glossary-entry",
    severity: Some(Severity::Hint),
    summary: "No use case names a glossary entry.",
    help: "It adds nothing to the size. Remove it, or list the word that the steps use under \
           `Aliases`.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let scope = &view.estimate.scope;
    if scope.use_cases == scope.assumed {
        return;
    }
    let mut used = Used::default();
    digests(view.project).for_each(|(_, digest)| used.add(&digest.used));
    // The uses may be in text that is misread.
    let is_whole = LazyCell::new(|| !losses(view.project).any(|lost| lost.has_text));
    for (id, name) in names(view.project) {
        if !name.is_alias
            && name.means.is_some()
            && !used.contains(name.kind, name.entry)
            && *is_whole
        {
            let quoted = quote(view.project.block(id).slice(name.span));
            let advice = "remove it, or add the word they use to `Aliases`";
            findings.add_in(id, name.span, format!("{quoted} is in no use case; {advice}"));
        }
    }
}

#[test]
fn a_field_or_an_alias_counts_as_a_use() {
    RULE.assert_finds(
        "
Glossary:
  Actor: Clerk
  Entity: Loan
    Fields: due date
  Entity: Book
    Aliases: copy
  Entity: Shelf
          ^^^^^
Use case: A
  Actor: Clerk
  Steps:
    1. The system shows the copy's due date.",
    );
}
