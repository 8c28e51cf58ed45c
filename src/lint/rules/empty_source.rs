use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "empty-source",
    severity: Some(Severity::Error),
    summary: "`Sources` names a document in which no use case was found.",
    help: "It adds nothing to the estimate. Its pages may be pictures, or its use cases may lack a title \
           such as `Use case 7: Pay` and a label such as `Main flow`. A document that is only found in \
           a folder or by a pattern need not have one.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    let Some(block) = project.settings_block else { return };
    let is_empty = |path: &str| {
        let mut empty = project.files.iter().filter(|file| file.blocks.len() == 1);
        empty.any(|file| file.document.is_some() && words::key(&file.path) == words::key(path))
    };
    for source in project.settings.sources.iter().filter(|it| !it.value.contains(['*', '!'])) {
        if is_empty(&source.value) {
            let message = format!(
                "no use case was found in {}, so it counts for nothing",
                quote(&source.value)
            );
            findings.add_in(block, source.span, message);
        }
    }
}
