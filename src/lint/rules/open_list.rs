use crate::language::Phrases;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "open-list",
    severity: Some(Severity::Warning),
    summary: "A list in a step or condition ends in \"etc.\"",
    help: "What the list leaves out is neither agreed nor sized. Name every item, or name the \
           whole and define it in the glossary. English only.",
    check: Check::Block(check),
};

pub const CUES: Phrases = &["etc", "et cetera", "and so on", "and so forth"];

fn check(view: &BlockView, findings: &mut Findings) {
    for (span, _) in view.cues_in_counted(CUES) {
        if !view.tree.text[..span.start as usize].ends_with('/') {
            findings
                .add(span, format!("{} leaves the list open; name every item", view.quote(span)));
        }
    }
}

#[test]
fn words_and_paths_that_hold_it_are_left_alone() {
    crate::lint::testing::check(
        &RULE,
        "
Use case: A
  Steps:
    1. The system fetches /etc/hosts, names, etc.
                                             ^^^",
    );
}
