use crate::language::BlockKind;
use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "duplicate-project",
    severity: Some(Severity::Error),
    summary: "A project has a second `Project:` block.",
    help: "All settings come from one block: the first in `project.req` or, with none there, the \
           first in the project. Move the settings into it. For a separate project, put a \
           `project.req` in a folder of its own.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    let Some(used) = project.settings_block else { return };
    for &id in project.definitions.iter().filter(|&&id| id != used) {
        let tree = &project.block(id).tree;
        if tree.kind == BlockKind::Project {
            let place = super::place(project, used, Default::default());
            let message = format!(
                "this block is left out, since the settings come from {place}; move its fields there"
            );
            findings.add_in(id, tree.header(), message);
        }
    }
}

#[test]
fn the_unused_block_is_reported() {
    RULE.assert_finds(
        "
Project: One
Glossary:
Project: Two
^^^^^^^^^^^^",
    );
}
