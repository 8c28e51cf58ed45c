use rustc_hash::FxHashMap;

use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::project::{BlockId, Project};
use crate::spec::Block;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "repeated-use-case",
    severity: Some(Severity::Error),
    summary: "A document has a use case that another file has too, so it is billed twice.",
    help: "This happens when a folder holds two versions of a document, the same text as Word and as \
           PDF, or a document beside its imported `.req` file. Leave one out, as in \
           `Sources: docs, !docs/old`, or name only the one that counts. Where two files share \
           only a title or two, with other steps, this is a warning.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    if project.files.iter().all(|file| file.document.is_none()) {
        return;
    }
    let is_across_documents = |&(repeat, first): &(BlockId, BlockId)| {
        repeat.file != first.file
            && [repeat, first].iter().any(|&id| project.block(id).is_from_document)
    };
    let repeats = project.repeated_titles().iter().copied().chain(untitled_copies(project));
    let repeats: Vec<_> = repeats.filter(is_across_documents).collect();
    let mut shared: FxHashMap<(u32, u32), usize> = FxHashMap::default();
    repeats.iter().for_each(|(one, other)| *shared.entry((one.file, other.file)).or_default() += 1);
    for (repeat, first) in repeats {
        let (block, other) = (project.block(repeat), project.block(first));
        let items = [repeat, first].map(|id| project.file(id).ledger().postings.len());
        // Unrelated documents share a "Log in", and versions of one share most of their titles.
        let is_version = 2 * shared[&(repeat.file, first.file)] > items[0].min(items[1]).max(2);
        let has_same_id = block.id_key.is_some() && block.id_key == other.id_key;
        let is_sure = is_version || has_same_id || steps(block) == steps(other);
        let has_own_id = block.id_key.zip(other.id_key).is_some_and(|(one, other)| one != other);
        if is_sure || !has_own_id {
            let (name, place) =
                (quote(&block.name()), super::place(project, first, <_>::default()));
            let message =
                format!("{name} is also at {place}, and both are counted; leave one file out");
            let finding = findings.add_in(repeat, block.tree.title, message);
            finding.severity =
                finding.severity.min(if is_sure { Severity::Error } else { Severity::Warning });
        }
    }
}

/// Each use case with no title that has the steps of an earlier one, with that one.
fn untitled_copies(project: &Project) -> Vec<(BlockId, BlockId)> {
    let mut firsts = FxHashMap::default();
    let untitled =
        project.blocks().map(|(id, it)| (id, it.block())).filter(|it| it.1.title().is_empty());
    let with_steps = untitled.map(|(id, block)| (id, steps(block))).filter(|it| !it.1.is_empty());
    with_steps.map(|(id, steps)| (id, *firsts.entry(steps).or_insert(id))).collect()
}

fn steps(block: &Block) -> String {
    let all = block.use_case().into_iter().flat_map(|it| it.main.steps());
    all.map(|step| words::key(block.slice(step.text))).collect()
}
