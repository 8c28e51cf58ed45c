use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "undefined-use-case",
    severity: Some(Severity::Error),
    summary: "A reference names a use case that the project does not have.",
    help: "`Includes` and `Extends` take ids or titles, and a step refers to a use case by naming its id. An included use case \
           is sized where it is defined, so one that is missing is missing from the total too.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    for (id, placed) in project.blocks() {
        let block = placed.block();
        let Some(use_case) = block.use_case() else { continue };
        let listed = use_case
            .includes
            .iter()
            .chain(&use_case.extends)
            .filter(|&&name| project.resolve(block.slice(name)).is_none());
        let in_steps = use_case.ids_in_steps.iter().filter(|&&word| {
            let word = block.slice(word);
            project.with_id(word).is_none() && project.has_id_like(word)
        });
        for &name in listed.chain(in_steps) {
            findings.add_in(
                id,
                name,
                format!(
                    "no use case is called `{}`; write it, or correct the name",
                    block.prose(name)
                ),
            );
        }
    }
}

#[test]
fn ids_and_titles_resolve_and_other_codes_are_left_alone() {
    crate::lint::testing::check(
        &RULE,
        "
Use case UC-1: Sign in
Use case UC-2: Pay
  Includes: UC-1, sign in, UC-1 Sign in, Sign out
                                         ^^^^^^^^
  Steps:
    1. The user does UC-1 and UC-7 on an A4 page.
                              ^^^^",
    );
}
