use crate::language::english;
use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::spec::Status;
use crate::text::{Severity, closest};

pub static RULE: Rule = Rule {
    name: "misspelt-status",
    severity: Some(Severity::Error),
    summary: "A status is a slip away from a word for done or dropped.",
    help: "Any status is allowed, but one that is not known counts as still to build. A slip in \
           `done` or `dropped` is an error, and one in another word, such as `cancelled`, a warning.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let status = view.block.planning().and_then(|planning| planning.status);
    let Some(status) = status.filter(|status| status.value == Status::Unknown) else { return };
    let written = view.block.slice(status.span);
    // A slip is seldom in the first letter, and `gone` is not `done`.
    let initial = written.to_lowercase().chars().next().unwrap_or_default();
    if let Some(likely) = closest(written, Status::spellings().filter(|it| it.starts_with(initial)))
    {
        let message = format!(
            "{} counts as still to build; did you mean `{likely}`?",
            view.quote(status.span)
        );
        let is_mild = !english::MAIN_STATUSES.contains(&likely);
        let finding = findings.add_graded(is_mild, status.span, message);
        finding.fixes.push(respell(status.span, likely, false));
    }
}

#[test]
fn free_values_are_left_alone() {
    RULE.assert_finds(
        "
Use case: A
  Status: droped
          ^^^^^^
Use case: B
  Status: cancelld
          ^^^^^^^^
Use case: C
  Status: gone",
    );
}
