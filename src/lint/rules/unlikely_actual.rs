use crate::estimate::{Item, Subject};
use crate::learn::vector::upper_median;
use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::spec::WorkEffort;
use crate::text::Severity;
use crate::text::number::rounded;

pub static RULE: Rule = Rule {
    name: "unlikely-actual",
    severity: Some(Severity::Warning),
    summary: "An `Actual` is so far from what its size suggests that it may be a typing error.",
    help: "Actual hours calibrate every other estimate, so a wrong unit or an extra digit \
           spreads. An `Actual` is suspect when it is over five times, or under a fifth of, what \
           the project's other finished use cases suggest. With fewer than three of them it is \
           compared with the estimate, and the limit is eight times. The hours count in full toward the total. \
           If it is right, add `Allow: \
           unlikely-actual`.",
    check: Check::Project(check),
};

const FEWEST_TO_COMPARE: usize = 3;

fn check(view: &ProjectView, findings: &mut Findings) {
    let (scope, settings) = (&view.estimate.scope, &view.project.settings);
    let finished = || scope.items.iter().filter_map(|item| Some((item, item.actual?)));
    let is_sized =
        |(item, _): &(&Item, f64)| matches!(item.subject, Subject::Sized(_)) && item.base > 0.0;
    let rates = || finished().filter(is_sized).map(|(item, hours)| hours / item.base);
    // With nothing else to go by, the calibration has followed the very figure that is in doubt.
    let is_informed = settings.rate.is_some() || settings.history.is_some();
    let factor = if is_informed { view.estimate.calibration.factor } else { 1.0 };
    let (rate, times) = match upper_median(rates()) {
        Some(rate) if rates().count() >= FEWEST_TO_COMPARE => (rate, 5.0),
        _ => (scope.pricing.drivers * factor, 8.0),
    };
    for (item, hours) in finished() {
        let (low, high) = match item.effort {
            Some(WorkEffort::Hours(stated)) => (stated.low, stated.high),
            _ => (item.base * rate, item.base * rate),
        };
        // `0 h` marks something that came for free.
        if high > 0.0
            && hours > 0.0
            && !(low / times..=high * times).contains(&hours)
            && let Some(id) = item.subject.block()
            && let Some(actual) = view.project.block(id).planning().and_then(|it| it.actual)
        {
            let (hours, expected) = (rounded(hours), rounded((low + high) / 2.0));
            let message = format!(
                "{hours} h is far from the {expected} h or so to be expected; check the number and its unit"
            );
            findings.add_in(id, actual.span, message);
        }
    }
}

#[test]
fn a_fast_team_is_compared_with_itself() {
    RULE.assert_finds(
        "
Use case: A
  Actual: 4 h
Use case: B
  Actual: 5 h
Use case: C
  Actual: 6 days
          ^^^^^^",
    );
}
