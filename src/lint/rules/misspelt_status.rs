use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::spec::Status;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "misspelt-status",
    severity: Some(Severity::Error),
    summary: "A status is a slip away from `done` or `dropped`.",
    help: "Any status is allowed, but only `dropped` leaves a use case out of the totals, and \
           only `done` marks it as finished.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let status = view.block.planning().and_then(|planning| planning.status);
    let Some(status) = status.filter(|status| status.value == Status::Open) else { return };
    let written = view.tree.slice(status.span);
    if !written.starts_with(['d', 'D']) || words::strip_phrase(written, &["draft"]).is_some() {
        return;
    }
    if let Some(likely) = crate::text::closest(written, ["done", "dropped"]) {
        let message = format!(
            "{} counts as still to build; did you mean `{likely}`?",
            view.quote(status.span)
        );
        findings.add(status.span, message).fixes.push(respell(status.span, likely, false));
    }
}

#[test]
fn free_values_are_left_alone() {
    crate::lint::testing::check(
        &RULE,
        "
Use case: A
  Status: droped
          ^^^^^^
Use case: B
  Status: deferred",
    );
}
