use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    severity: Some(Severity::Error),
    summary: "Two blocks have the same id.",
    help: "References and diffs find a use case by its id, so each needs its own. `UC-3`, `uc3` and `UC-03` are the same id. \
           Both blocks are counted.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    for &(repeat, first) in project.duplicate_ids() {
        let block = project.block(repeat);
        let place = format!("{}:{}", project.file(first).path, project.placed(first).line + 1);
        let message = format!(
            "`{}` is already used at {place}; give this one another id",
            block.slice(block.tree.id)
        );
        findings.add_in(repeat, block.tree.id, message);
    }
}

#[test]
fn the_later_use_is_reported() {
    crate::lint::testing::check(
        &RULE,
        "
Use case UC-1: A
Use case UC-2: B
Use case uc01: C
         ^^^^",
    );
}
