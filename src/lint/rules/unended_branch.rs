use crate::lint::{BlockView, Check, Findings, Rule};
use crate::spec::Step;
use crate::syntax::step_references;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "unended-branch",
    severity: Some(Severity::Hint),
    summary: "A branch does not say where the use case goes next.",
    help: "End it with \"Resume at step 3\" or \"Use case ends\". Neither counts as a step.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.flows() else { return };
    for branch in &use_case.branches {
        let entries = &branch.flow.entries;
        if entries.iter().all(|step| step.control.is_none())
            && entries.last().is_some_and(|last| !tells_of_an_end(view, last))
        {
            let message = "this branch never ends; add `Resume at step N` or `Use case ends`";
            findings.add(branch.label.or(branch.heading).or(entries[0].text), message);
        }
    }
}

/// "The system warns and the use case ends", "The user tries step 2 again"
fn tells_of_an_end(view: &BlockView, step: &Step) -> bool {
    let (language, text) = (view.language, view.tree.slice(step.text));
    words::find_phrases(text, language.flow_subjects).next().is_some()
        || step_references(&view.tree.text, step.text, language).next().is_some()
}

#[test]
fn any_word_of_the_end_will_do() {
    RULE.assert_finds(
        "
Use case: A
  Exceptions:
    1a. It is late.
    ^^
      1a1. The system warns.
    1b. It is early.
      1b1. The system warns. Use case ends.
    1c. It rains.
      1c1. The user tries step 1 again.",
    );
}
