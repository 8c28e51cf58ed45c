use crate::estimate::unlikely_actuals;
use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::text::{Severity, number::rounded};

pub static RULE: Rule = Rule {
    name: "unlikely-actual",
    severity: Some(Severity::Warning),
    summary: "A use case took five times the usual hours for its size, or more.",
    help: "That is often a slip of a digit or a unit. The hours count in full toward the total, \
           but move the estimate of the rest no more than three times the usual hours would.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    for (block, usual) in unlikely_actuals(&view.estimate.scope) {
        if let Some(actual) =
            view.project.block(block).planning().and_then(|planning| planning.actual)
        {
            let (hours, usual) = (rounded(actual.value), rounded(usual));
            findings.add_in(block, actual.span, format!("{hours} h is far above the {usual} h that is usual here for this size; check for a slip"));
        }
    }
}
