use crate::lint::{BlockView, Check, Findings, Rule};
use crate::spec::Status;
use crate::text::Severity;
use crate::text::number::rounded;

pub static RULE: Rule = Rule {
    name: "doubtful-status",
    severity: Some(Severity::Warning),
    summary: "It is unclear whether an item is to be built, or whether it is finished.",
    help: "An item that is `postponed`, `to be removed` or of priority `won't` is counted in \
           full. Write `Status: dropped` to leave it out, or give it a later `Release` instead. \
           `Actual` is what a finished item took. Beside a status such as `in progress` it counts \
           as the hours spent so far, and teaches no rate. Beside `dropped` it is left out.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some(planning) = view.block.planning() else { return };
    let unsure =
        planning.status.filter(|it| matches!(it.value, Status::Deferred | Status::PerhapsDropped));
    let put_off = planning.priority.filter(|_| planning.is_for_later());
    if let Some(span) = unsure.map(|status| status.span).or(put_off) {
        findings.add_about(
            view,
            span,
            "is counted in full; write `Status: dropped` to leave it out",
        );
    }
    if let Some((status, actual)) = planning.status.zip(planning.actual)
        && status.value != Status::Done
        && actual.value > 0.0
    {
        let (value, hours) = (view.quote(status.span), rounded(actual.value));
        let outcome = match status.value {
            Status::Dropped => {
                "are left out of the total; move them to a `Work` block to keep them"
            }
            _ => "count as spent so far; write `Status: done` if it is finished",
        };
        let message =
            format!("`Status` and `Actual` disagree: it is {value}, so the {hours} h {outcome}");
        findings.add(actual.span, message);
    }
}

#[test]
fn what_is_put_off_or_unfinished_is_reported() {
    RULE.assert_finds(
        "
Use case: A
  Status: on hold
          ^^^^^^^
Use case: B
  Priority: Won't have
            ^^^^^^^^^^
Use case: C
  Actual: 30 h
          ^^^^
  Status: in progress
Use case: D
  Status: delivered
  Actual: 30 h
Use case: E
  Priority: W
  Status: cancelled",
    );
}
