use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::spec::Budget;
use crate::text::Severity;
use crate::text::number::rounded;

pub static RULE: Rule = Rule {
    name: "over-budget",
    severity: Some(Severity::Warning),
    summary: "The estimate is above the budget.",
    help: "Drop or postpone use cases, or raise the budget. `reqlens estimate --fit` shows what \
           fits, by priority.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let (project, hours) = (view.project, view.estimate.total.estimate);
    if let (Some(block), Some(stated), Some(budget)) =
        (project.settings_block, &project.settings.budget, project.settings.budget_hours())
        && hours > budget
    {
        let (each_hour, unit) = match (&stated.value, &project.settings.hourly_cost) {
            (Budget::Money(money), Some(hourly)) => (hourly.amount, &*money.currency),
            _ => (1.0, "h"),
        };
        let shown = |hours| format!("{} {unit}", rounded(hours * each_hour)).trim_end().to_owned();
        let message = format!(
            "the estimate of {} is {} over the budget; `reqlens estimate --fit` shows what fits",
            shown(hours),
            shown(hours - budget)
        );
        findings.add_in(block, stated.span, message);
    }
}

#[test]
fn money_is_compared_in_hours() {
    RULE.assert_finds(
        "
Project: P
  Budget: 3900 EUR
          ^^^^^^^^
  Hourly cost: 100 EUR
Work: W
  Effort: 40 h",
    );
}

#[test]
fn a_budget_that_is_met_exactly_holds() {
    RULE.assert_finds("Project: P\nBudget: 40 h\nWork: W\nEffort: 40 h");
}
