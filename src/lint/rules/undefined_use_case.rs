use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::lint::digest::{Link, digests, losses};
use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::project::BlockId;
use crate::spec::Block;
use crate::syntax::is_id;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "undefined-use-case",
    severity: Some(Severity::Error),
    summary: "A reference names a use case that the project does not have.",
    help: "`Includes` and `Extends` take ids or titles, and a step refers to a use case by naming its id. An included use case \
           is sized where it is defined, so one that is missing is missing from the total too. \
           In a document, a title gets a warning and a sentence a hint.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    let lost =
        LazyCell::new(|| losses(project).flat_map(|lost| &lost.ids).collect::<FxHashSet<_>>());
    for (file, digest) in digests(project) {
        for reference in &digest.references {
            let is_undefined = match reference.link {
                Link::InStep => project.lacks_id(reference.keys),
                _ => project.resolve_keys(reference.keys).is_none(),
            };
            let id = BlockId { file, block: reference.block };
            if is_undefined
                && !lost.contains(&reference.keys.first_word)
                && !lists_other_things(project.block(id))
            {
                let written = project.block(id).slice(reference.span);
                let severity = severity(project.block(id), written);
                let name = quote(written);
                let message =
                    format!("no use case is called {name}; write it, or correct the name");
                let finding = findings.add_in(id, reference.span, message);
                finding.severity = finding.severity.min(severity);
            }
        }
    }
}

/// What follows a line `include` in a document may be a listing of code.
fn lists_other_things(block: &Block) -> bool {
    const MOST_INCLUDED: usize = 20;
    block.is_from_document && block.use_case().is_some_and(|it| it.includes.len() > MOST_INCLUDED)
}

/// Under `Includes`, a document may give a title in other words, or a whole sentence.
fn severity(block: &Block, name: &str) -> Severity {
    const LONGEST_TITLE: usize = 4;
    if !block.is_from_document || is_id(name) {
        Severity::Error
    } else if words::words(name).count() <= LONGEST_TITLE {
        Severity::Warning
    } else {
        Severity::Hint
    }
}

#[test]
fn a_documents_own_words_for_a_use_case_are_no_error() {
    let text =
        "# UC-1 Pay\nIncludes: UC-9, Sign in, any of the ways to get help\n\nMain flow:\n1. Go.";
    let expected = [Severity::Error, Severity::Warning, Severity::Hint];
    assert_eq!(RULE.severities_in_document(text), expected);
}

#[test]
fn ids_and_titles_resolve_and_other_codes_are_left_alone() {
    RULE.assert_finds(
        "
Use case UC-1: Sign in
Use case UC-2: Pay
  Includes: UC-1, sign in, UC-1 Sign in, Sign out
                                         ^^^^^^^^
  Steps:
    1. The user does UC-1 and UC-7 on an A4 page.
                              ^^^^",
    );
}
