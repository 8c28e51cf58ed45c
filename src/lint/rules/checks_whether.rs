use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::syntax::NodeKind;
use crate::text::{Edit, Fix, Severity, Span, words};

pub static RULE: Rule = Rule {
    name: "checks-whether",
    severity: Some(Severity::Warning),
    summary: "A step \"checks whether\" something holds.",
    help: "That leaves both outcomes open, and the other one is usually never written or sized. \
           Say what is true in this flow (\"verifies that the card is valid\"), and give the \
           other outcome a branch. This is a hint if the use case has branches, or if the step \
           or the next lines go on to the outcomes. English only.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.sized else { return };
    let found = view.cues_in_counted(english::CHECKS_WHETHER);
    for (span, _) in found.filter(|(_, node)| node.kind == NodeKind::Step) {
        let verb = view.tree.slice(span).split(' ').next().unwrap_or_default();
        let rest = Span { start: span.start + verb.len() as u32, end: span.end };
        let advice = format!(
            "leaves the outcome open; write `{verb} that`, and give the other outcome a branch"
        );
        let (title, edits) = (format!("Change to `{verb} that`"), vec![Edit::new(rest, " that")]);
        let mild = !use_case.branches.is_empty() || gives_outcomes(view, span);
        let finding = findings.add_graded(mild, span, format!("{} {advice}", view.quote(span)));
        finding.fixes.push(Fix { title, edits, safe: false });
    }
}

/// "The system checks if it is paid. If not, it warns."
fn gives_outcomes(view: &BlockView, check: Span) -> bool {
    let mut lines = view.tree.text[check.end as usize..].lines().take(3);
    lines.any(|line| words::find_phrases(line, english::OUTCOMES).next().is_some())
}

#[test]
fn an_outcome_that_is_written_makes_it_a_hint() {
    let check = "Use case: A\nSteps:\n1. The system checks if it is paid.";
    assert_eq!(RULE.severities(check), [Severity::Warning]);
    assert_eq!(RULE.severities(&format!("{check}\n2. If not, it warns.")), [Severity::Hint]);
    assert_eq!(RULE.severities(&format!("{check}\nExceptions:\n1a. Unpaid")), [Severity::Hint]);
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
