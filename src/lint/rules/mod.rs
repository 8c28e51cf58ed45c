//! One file a rule: its check, its page and its tests.

mod and_or;
mod checks_whether;
mod clashing_glossary_entry;
mod cyclic_include;
mod doubtful_history;
mod doubtful_status;
mod doubtful_work;
mod duplicate_id;
mod duplicate_label;
mod duplicate_project;
mod empty_branch;
mod empty_source;
mod failure_as_alternative;
mod idle_setting;
mod interface_word;
pub(super) mod invalid_value;
mod long_flow;
mod malformed_header;
mod merge_conflict;
mod misnumbered_step;
mod misplaced_field;
mod missing_step;
mod missing_step_elsewhere;
mod misspelt_actor;
mod misspelt_label;
mod misspelt_status;
mod no_actor;
mod no_actor_step;
mod no_flow;
mod no_system_step;
mod open_list;
mod over_budget;
mod oversized_use_case;
mod passive_voice;
mod placeholder_text;
pub(super) mod rating_out_of_range;
pub(super) mod repeated_field;
mod repeated_use_case;
mod stray_text;
mod too_many_actors;
mod uncounted_steps;
mod undeclared_actor;
mod undefined_use_case;
mod unended_branch;
pub(super) mod unknown_driver;
mod unknown_model;
mod unknown_rule;
mod unknown_setting;
mod unlikely_actual;
mod unlisted_actor;
mod unmatched_plan;
mod unread_text;
mod unusable_calibration;
mod unused_glossary_entry;
mod vague_word;

use super::{Findings, Rule};
use crate::language::Label;
use crate::project::{BlockId, Project};
use crate::text::Span;

pub use merge_conflict::RULE as MERGE_CONFLICT;

pub static RULES: &[&Rule] = &[
    &and_or::RULE,
    &checks_whether::RULE,
    &clashing_glossary_entry::RULE,
    &cyclic_include::RULE,
    &doubtful_history::RULE,
    &doubtful_status::RULE,
    &doubtful_work::RULE,
    &duplicate_id::RULE,
    &duplicate_label::RULE,
    &duplicate_project::RULE,
    &empty_branch::RULE,
    &empty_source::RULE,
    &failure_as_alternative::RULE,
    &idle_setting::RULE,
    &interface_word::RULE,
    &invalid_value::RULE,
    &long_flow::RULE,
    &malformed_header::RULE,
    &merge_conflict::RULE,
    &misnumbered_step::RULE,
    &misplaced_field::RULE,
    &missing_step::RULE,
    &missing_step_elsewhere::RULE,
    &misspelt_actor::RULE,
    &misspelt_label::RULE,
    &misspelt_status::RULE,
    &no_actor::RULE,
    &no_actor_step::RULE,
    &no_flow::RULE,
    &no_system_step::RULE,
    &open_list::RULE,
    &over_budget::RULE,
    &oversized_use_case::RULE,
    &passive_voice::RULE,
    &placeholder_text::RULE,
    &rating_out_of_range::RULE,
    &repeated_field::RULE,
    &repeated_use_case::RULE,
    &stray_text::RULE,
    &too_many_actors::RULE,
    &uncounted_steps::RULE,
    &undeclared_actor::RULE,
    &undefined_use_case::RULE,
    &unended_branch::RULE,
    &unknown_driver::RULE,
    &unknown_model::RULE,
    &unknown_rule::RULE,
    &unknown_setting::RULE,
    &unlikely_actual::RULE,
    &unlisted_actor::RULE,
    &unmatched_plan::RULE,
    &unread_text::RULE,
    &unusable_calibration::RULE,
    &unused_glossary_entry::RULE,
    &vague_word::RULE,
];

/// Reports what calibrating found wrong with the project's settings.
fn report_setting_problems(
    project: &Project,
    problems: &[crate::estimate::SettingProblem],
    findings: &mut Findings,
) {
    let Some(block) = project.settings_block else { return };
    for problem in problems {
        findings.add_in(block, problem.span, &problem.message);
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
    project.placed(block).place(&project.file(block).path, span)
}
