//! `Sources` in git.

use crate::common::assert_near;
use crate::repository::{Repo, USE_CASE, outline, reasons, rows, use_cases};
use crate::{findings, markdown, word};

fn repository() -> Repo {
    let repo = Repo::empty();
    repo.write("spec/project.req", "Project: P\n  Sources: ../docs/**/*.md, tender.docx\n");
    repo.write("spec/tender.docx", word(&use_cases([1])));
    repo.write("docs/a.md", markdown([2]));
    repo.commit("Start");
    repo
}

#[test]
fn a_use_case_that_is_added_to_a_source_fails_the_gate() {
    let repo = repository();
    repo.write("README.md", markdown([9]));
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
    repo.write("docs/new/b.md", markdown([3]));
    repo.write("spec/tender.docx", word(&use_cases([1, 4])));
    assert_eq!(repo.run(&["diff", "--max-increase", "40h"]).status, 1);
    let in_work_tree = repo.diff(&[]);
    repo.commit("Add two");
    for diff in [in_work_tree, repo.diff(&["HEAD~1", "HEAD", "--project", "docs"])] {
        assert_eq!(outline(&diff), ["added UC-3", "added UC-4"]);
        assert_near(&diff["scope"], 2.0 * USE_CASE, 1e-3);
    }
    let trend = repo.run(&["trend", "--format", "csv"]).stdout;
    assert_eq!(trend.lines().count(), 3, "{trend}");
}

#[test]
fn a_change_to_a_plan_is_a_change_to_its_item() {
    let repo = repository();
    repo.write("spec/plans.req", "Plan for UC-2:\n  Share: 50%\n");
    let diff = repo.diff(&[]);
    assert_eq!(outline(&diff), ["changed UC-2"]);
    assert_eq!(reasons(&rows(&diff)[0]), ["Share 50% added"]);
    assert_near(&diff["scope"], -USE_CASE / 2.0, 1e-3);
}

#[test]
fn a_source_that_git_ignores_is_no_change_and_is_named() {
    let repo = repository();
    repo.write(".gitignore", "*.docx");
    repo.git(&["rm", "--cached", "spec/tender.docx"]);
    repo.commit("Keep the tender out");
    let run = repo.run(&["diff", "--max-increase", "1h"]);
    assert!(run.status == 0 && run.stdout.contains("tender.docx: is not in git"), "{run:?}");
}

#[test]
fn a_sparse_checkout_has_not_removed_a_source() {
    let repo = repository();
    repo.git(&["sparse-checkout", "set", "spec"]);
    assert!(!repo.path().join("docs").exists());
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
}

#[test]
fn a_tracked_source_counts_though_it_matches_gitignore() {
    let repo = repository();
    repo.write(".gitignore", "*.md\n");
    repo.commit("Ignore drafts");
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
}

#[test]
fn a_new_document_that_is_no_source_is_named() {
    let repo = repository();
    repo.write("spec/annex.md", markdown([7]));
    repo.write("spec/copy.md", markdown([2]));
    let shown = repo.run(&["diff"]).stdout;
    assert!(shown.contains("spec/annex.md: has 1 use case") && !shown.contains("copy"), "{shown}");
}

#[test]
fn a_source_that_has_lost_all_its_use_cases_is_no_saving() {
    let repo = repository();
    repo.write("scan.docx", word(""));
    assert_eq!(repo.run(&["diff", "spec/tender.docx", "scan.docx"]).status, 2);
    repo.write("spec/tender.docx", word(""));
    assert_eq!(repo.run(&["diff"]).status, 1);
    assert_eq!(findings(&repo, &[]), ["spec/project.req:2:29 empty-source"]);
}
