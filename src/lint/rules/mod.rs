//! One file a rule: its check, its page and its tests.

mod doubtful_history;
mod duplicate_id;
mod duplicate_project;
mod invalid_value;
mod malformed_header;
mod misplaced_field;
mod missing_step;
mod misspelt_label;
mod misspelt_status;
mod rating_out_of_range;
mod repeated_field;
mod stray_text;
mod too_many_actors;
mod uncounted_steps;
mod undefined_use_case;
mod unknown_driver;
mod unknown_model;
mod unknown_rule;
mod unknown_setting;
mod unlikely_actual;
mod unusable_calibration;

use super::misreading::is_plain_slip;
use super::{BlockView, Findings, Rule, respell};
use crate::language::Label;
use crate::project::{BlockId, Project};
use crate::spec::ProblemKind;
use crate::text::Span;

pub static RULES: &[&Rule] = &[
    &doubtful_history::RULE,
    &duplicate_id::RULE,
    &duplicate_project::RULE,
    &invalid_value::RULE,
    &malformed_header::RULE,
    &misplaced_field::RULE,
    &missing_step::RULE,
    &misspelt_label::RULE,
    &misspelt_status::RULE,
    &rating_out_of_range::RULE,
    &repeated_field::RULE,
    &stray_text::RULE,
    &too_many_actors::RULE,
    &uncounted_steps::RULE,
    &undefined_use_case::RULE,
    &unknown_driver::RULE,
    &unknown_model::RULE,
    &unknown_rule::RULE,
    &unknown_setting::RULE,
    &unlikely_actual::RULE,
    &unusable_calibration::RULE,
];

/// Reports the problems of one kind that reading the block ran into.
fn report_problems(kind: ProblemKind, view: &BlockView, findings: &mut Findings) {
    for problem in view.block.problems.iter().filter(|problem| problem.kind == kind) {
        let fix = problem.likely.as_ref().map(|likely| {
            respell(problem.span, likely, is_plain_slip(view.tree.slice(problem.span), likely))
        });
        findings.add(problem.span, &problem.message).fixes.extend(fix);
    }
}

/// Reports what calibrating found wrong with the project's settings.
fn report_troubles(
    project: &Project,
    troubles: &[crate::estimate::Trouble],
    findings: &mut Findings,
) {
    let Some(block) = project.settings_block else { return };
    for trouble in troubles {
        findings.add_in(block, trouble.span, &trouble.message);
    }
}

/// Whether losing a field with this label changes sizes, hours or cost.
fn changes_figures(label: Label) -> bool {
    use Label::*;
    !matches!(
        label,
        Description
            | Note
            | Trigger
            | Release
            | Priority
            | Tags
            | Allow
            | Rules
            | Includes
            | Extends
    )
}

/// `file:line`, for a message that points at another block.
fn place(project: &Project, block: BlockId, span: Span) -> String {
    format!("{}:{}", project.file(block).path, project.placed(block).line_of(span))
}
