use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::spec::Block;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "repeated-use-case",
    severity: Some(Severity::Error),
    summary: "A document has a use case that another file has too, so it is billed twice.",
    help: "This happens when a folder holds two versions of a document, the same text as Word and as \
           PDF, or a document beside its imported `.req` file. Leave one out, as in \
           `Sources: docs, !docs/old`, or name only the one that counts. Where the two have the same \
           title and other steps, this is a warning.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    if project.files.iter().all(|file| file.document.is_none()) {
        return;
    }
    for &(repeat, first) in project.repeated_titles() {
        let (block, other) = (project.block(repeat), project.block(first));
        let has_same_id = block.id_key.is_some() && block.id_key == other.id_key;
        let is_read_in_place = block.is_from_document || other.is_from_document;
        // `duplicate-id` has the ones that share an id.
        if repeat.file == first.file || has_same_id || !is_read_in_place {
            continue;
        }
        let (title, place) = (quote(block.title()), super::place(project, first, <_>::default()));
        let message =
            format!("{title} is also at {place}, and both are counted; leave one file out");
        let is_copy = steps(block).eq(steps(other));
        if !is_copy && block.id_key.is_some() && other.id_key.is_some() {
            continue;
        }
        let finding = findings.add_in(repeat, block.tree.title, message);
        finding.severity =
            finding.severity.min(if is_copy { Severity::Error } else { Severity::Warning });
    }
}

fn steps(block: &Block) -> impl Iterator<Item = String> {
    let all = block.use_case().into_iter().flat_map(|it| it.main.steps());
    all.map(|step| words::key(block.slice(step.text)))
}
