use crate::lint::{Check, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "unusable-calibration",
    severity: Some(Severity::Error),
    summary: "The history or the model that the project names cannot be used.",
    help: "The table cannot be read, or the model lacks something that it needs. The message says what to add. \
           Until then the estimate rests on what is left. `reqlens record` creates a table that does not exist yet.",
    check: Check::Project(|view, findings| {
        super::report_setting_problems(view.project, &view.estimate.calibration.errors, findings)
    }),
};
