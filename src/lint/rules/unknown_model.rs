use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::models::{Choice, catalogue};
use crate::spec::Content;
use crate::text::{Severity, closest};

pub static RULE: Rule = Rule {
    name: "unknown-model",
    severity: Some(Severity::Error),
    summary: "`Model` names a model or an option that does not exist.",
    help: "The hours come from the default model instead. The message names the likely model, or \
           lists them all.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Content::Project(settings) = &view.block.content else { return };
    let Some(model) = &settings.model else { return };
    if let Err(problem) = Choice::parse(&model.value) {
        // Names such as `cocomo2` and `cocomo81` lie close together, so the choice is the author's.
        let likely = closest(&model.value, catalogue().map(|entry| entry.name));
        let fix = likely.map(|likely| respell(model.span, likely, false));
        findings.add(model.span, problem.to_string()).fixes.extend(fix);
    }
}

#[test]
fn a_slip_is_corrected() {
    RULE.assert_fixes(
        "Project: P
  Model: nuero-fuzzy",
        "Project: P
  Model: neuro-fuzzy",
    );
}

#[test]
fn a_known_model_passes() {
    RULE.assert_finds(
        "Project: P
  Model: Neuro-Fuzzy",
    );
}
