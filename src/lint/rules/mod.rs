//! One file a rule: its check, its page and its tests.

mod duplicate_id;
mod invalid_value;
mod undefined_use_case;

use super::{BlockView, Findings, Rule, respell};
use crate::spec::ProblemKind;

pub static RULES: &[&Rule] =
    &[&duplicate_id::RULE, &invalid_value::RULE, &undefined_use_case::RULE];

/// Reports the problems of one kind that reading the block ran into.
fn report_problems(kind: ProblemKind, view: &BlockView, findings: &mut Findings) {
    for problem in view.block.problems.iter().filter(|problem| problem.kind == kind) {
        let fix = problem.likely.as_ref().map(|likely| respell(problem.span, likely));
        findings.add(problem.span, &problem.message).fixes.extend(fix);
    }
}
