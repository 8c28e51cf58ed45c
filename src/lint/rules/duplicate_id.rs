use crate::lint::{Check, Findings, ProjectView, Rule, next_free_id, respell};
use crate::spec::NameKey;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    severity: Some(Severity::Error),
    summary: "Two blocks have the same id.",
    help: "References and diffs find a use case by its id, so each needs its own. `UC-3`, `uc3` and `UC-03` are the same id. \
           Both blocks are counted.",
    check: Check::Project(check),
};

/// Finding a free id asks every file.
const MOST_WITH_FIX: usize = 50;

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    for (count, &(repeat, first)) in project.duplicate_ids().iter().enumerate() {
        let block = project.block(repeat);
        let other = project.block(first);
        let is_in_other_document =
            repeat.file != first.file && (block.is_from_document || other.is_from_document);
        // `repeated-use-case` has better advice for a copy.
        if is_in_other_document
            && !block.title().is_empty()
            && NameKey::of(block.title()) == NameKey::of(other.title())
        {
            continue;
        }
        let place = super::place(project, first, Default::default());
        let message = format!(
            "`{}` is already used at {place}; give this one another id",
            block.slice(block.tree.id)
        );
        // References may mean either block, so the choice is the author's.
        let free =
            block.id().filter(|_| count < MOST_WITH_FIX).and_then(|id| next_free_id(project, id));
        let fix = free.map(|free| respell(block.tree.id, &free, false));
        findings.add_in(repeat, block.tree.id, message).fixes.extend(fix);
    }
}

#[test]
fn the_later_use_is_reported() {
    RULE.assert_finds(
        "
Use case UC-1: A
Use case UC-2: B
Use case uc01: C
         ^^^^",
    );
}

#[test]
fn the_fix_follows_the_highest_id() {
    let before = "Use case UC-07: A\nWork W-9: B\nUse case UC-02: C\nUse case UC-02: D";
    RULE.assert_fixes(before, &before.replace("02: D", "08: D"));
}
