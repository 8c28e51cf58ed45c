use crate::lint::misreading::is_plain_slip;
use crate::lint::{BlockView, Check, Findings, RULES, Rule, respell};
use crate::spec::Content;
use crate::text::{Severity, closest};

pub static RULE: Rule = Rule {
    name: "unknown-rule",
    severity: Some(Severity::Warning),
    summary: "`Rules` or `Allow` names a rule that does not exist.",
    help: "The entry has no effect. Each diagnostic shows the name of its rule.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let set = match &view.block.content {
        Content::Project(settings) => &settings.rules[..],
        _ => &[],
    };
    let allowed = view.block.planning().into_iter().flat_map(|planning| &planning.allow);
    for &span in allowed.chain(set.iter().map(|(name, _)| &name.span)) {
        let name = view.block.slice(span);
        if Rule::named(name).is_some() {
            continue;
        }
        let likely = closest(name, RULES.iter().map(|rule| rule.name));
        let advice = likely.map_or("use the name that its diagnostic shows".to_owned(), |it| {
            format!("did you mean `{it}`?")
        });
        let message = format!("there is no rule {}; {advice}", view.quote(span));
        let fix = likely.map(|likely| respell(span, likely, is_plain_slip(name, likely)));
        findings.add(span, message).fixes.extend(fix);
    }
}

#[test]
fn both_lists_are_checked() {
    RULE.assert_finds(
        "
Project: P
  Rules:
    Stray text: off
    misspelt-lable: off
    ^^^^^^^^^^^^^^
Use case: A
  Allow: missing-step, everything
                       ^^^^^^^^^^",
    );
}
