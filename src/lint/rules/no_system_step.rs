use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::Doer;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "no-system-step",
    severity: Some(Severity::Warning),
    summary: "The system does nothing in a main scenario.",
    help: "What the system does is what has to be built, so the use case is probably sized too \
           low. Add its responses. If the text calls the system by another name, list that under \
           `System:` in the `Project:` block. This is a hint where a step implies a response, as \
           \"The user sees the list\" does.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, size)) = view.flows() else { return };
    let main = &size.steps[..use_case.main.steps().count()];
    if main.len() < 2 || main.iter().any(|step| step.doer == Doer::System) {
        return;
    }
    // "The user asks and the system answers" is two steps in one.
    let scenario = main[0].text.to(main[main.len() - 1].text);
    if !size.mentions.iter().any(|it| it.meaning.system && scenario.contains(it.span)) {
        // With several voices, one of them may be the system under another name.
        let has_voices = main.iter().any(|step| step.doer != main[0].doer);
        let mut responses =
            words::find_phrases(view.tree.slice(scenario), english::SIGNS_OF_RESPONSE);
        let mild = main.len() == 2 || has_voices || responses.next().is_some();
        let message = "the system has no step in this scenario; add how it responds, or give its name under `System:`";
        findings.add_graded(mild, use_case.main_label.unwrap_or(view.tree.header()), message);
    }
}

#[test]
fn a_flow_of_one_voice_is_reported() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
  ^^^^^
    1. The user asks.
    2. The user leaves.
Use case: B
  Steps:
    1. The user asks, and the system answers.
    2. The user leaves.",
    );
}

#[test]
fn an_implied_response_makes_it_a_hint() {
    let text = "Use case: A\nSteps:\n1. The user asks.\n2. The user pays.\n3. The user leaves.";
    assert_eq!(RULE.severities(text), [Severity::Warning]);
    assert_eq!(RULE.severities(&text.replace("pays", "sees the bill")), [Severity::Hint]);
}
