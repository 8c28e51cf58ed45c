use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::syntax::NodeKind;
use crate::text::{Edit, Fix, Severity, Span};

pub static RULE: Rule = Rule {
    name: "checks-whether",
    severity: Some(Severity::Warning),
    summary: "A step \"checks whether\" something holds.",
    help: "That leaves both outcomes open, and the other one is usually never written or sized. \
           Say what is true in this flow (\"verifies that the card is valid\"), and give the \
           other outcome a branch. English only.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    for (span, _) in view
        .cues_in_counted(english::CHECKS_WHETHER)
        .filter(|(_, node)| node.kind == NodeKind::Step)
    {
        let verb = view.tree.slice(span).split(' ').next().unwrap_or_default();
        let rest = Span { start: span.start + verb.len() as u32, end: span.end };
        let advice = format!(
            "leaves the outcome open; write `{verb} that`, and give the other outcome a branch"
        );
        let (title, edits) = (format!("Change to `{verb} that`"), vec![Edit::new(rest, " that")]);
        findings.add_about(view, span, &advice).fixes.push(Fix { title, edits, safe: false });
    }
}

#[test]
fn only_steps_are_checked() {
    RULE.assert_finds(
        "
Use case: A
  Description: It checks if all is well.
  Steps:
    1. The system Checks whether the card is valid.
                  ^^^^^^^^^^^^^^
    2. The system rechecks if asked.",
    );
}
