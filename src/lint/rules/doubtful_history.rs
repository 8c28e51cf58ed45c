use crate::lint::{Check, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "doubtful-history",
    severity: Some(Severity::Warning),
    summary: "Part of the history was passed over, or this project is unlike those in it.",
    help: "A row with no usable effort or size is skipped, and an unreadable cell counts as missing: correct the line that the message names. \
           An estimate for a project outside the past ones deserves less trust than its range says.",
    check: Check::Project(|view, findings| {
        super::report_setting_problems(view.project, &view.estimate.calibration.doubts, findings)
    }),
};
