use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "open-list",
    severity: Some(Severity::Warning),
    summary: "A list in a step or condition ends in \"etc.\"",
    help: "What the list leaves out is neither agreed nor sized. Name every item, or name the \
           whole and define it in the glossary. In a list of examples it is a hint. \
           English only.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    for (span, node) in view.cues_in_counted(english::OPEN_ENDS) {
        let before = &view.tree.text[node.text.start as usize..span.start as usize];
        if !before.ends_with('/') {
            let message = format!("{} leaves the list open; name every item", view.quote(span));
            findings.add_graded(gives_examples(before), span, message);
        }
    }
}

/// Examples, and lists in brackets, make no claim to be complete.
fn gives_examples(before: &str) -> bool {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    line.rfind('(') > line.rfind(')')
        || words::find_phrases(line, english::EXAMPLES).next().is_some()
}

#[test]
fn words_and_paths_that_hold_it_are_left_alone() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The system fetches /etc/hosts, names, etc.
                                             ^^^",
    );
}
