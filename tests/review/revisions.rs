//! What is compared with what.

use crate::common::{Run, Sandbox, assert_near};
use crate::repository::*;

/// `feature` adds a step to UC-1, and meanwhile `main` gains UC-2.
pub fn forked() -> Repo {
    let repo = Repo::new(&[("spec/a.req", &use_case(1)), ("src/main.c", "")]);
    repo.git(&["branch", "feature"]);
    repo.write("spec/b.req", use_case(2));
    repo.commit("Add UC-2");
    repo.git(&["switch", "-q", "feature"]);
    repo.write("spec/a.req", longer(1));
    repo.commit("Log it");
    repo
}

#[track_caller]
fn assert_refused(run: &Run, advice: &str) {
    assert_eq!((run.status, &*run.stdout), (2, ""), "{run:?}");
    assert!(run.stderr.contains(advice), "{run:?}");
}

#[test]
fn work_merged_to_main_meanwhile_is_not_billed() {
    let repo = forked();
    for args in
        [&["main"][..], &["main", "feature"], &["main...feature"], &["main..", "--project", "spec"]]
    {
        assert_eq!(outline(&repo.diff(args)), ["changed UC-1"], "{args:?}");
    }
    assert_eq!(outline(&repo.diff(&["main", "--no-merge-base"])), ["changed UC-1", "removed UC-2"]);
    repo.git(&["merge", "-q", "--no-commit", "main"]);
    assert_eq!(outline(&repo.diff(&["main"])), ["changed UC-1"]);
    repo.commit("Merge main");
    assert_near(&repo.diff(&["main"])["delta"], STEP, 1e-9);
}

#[test]
fn with_no_argument_it_shows_staged_unstaged_and_untracked_work() {
    let repo = Repo::new(&[("a.req", &use_case(1)), ("b.req", &use_case(2))]);
    repo.git(&["rm", "-q", "b.req"]);
    repo.write("a.req", longer(1));
    repo.write("c.req", use_case(3));
    assert_eq!(outline(&repo.diff(&[])), ["added UC-3", "changed UC-1", "removed UC-2"]);
    assert_eq!(outline(&repo.diff(&["HEAD", "HEAD"])), [""; 0]);
}

#[test]
fn it_works_from_any_folder_in_a_linked_work_tree_and_inside_a_hook() {
    let repo = forked();
    repo.git(&["worktree", "add", "-q", "--detach", "linked", "feature"]);
    for folder in ["src", "spec", "linked/src"] {
        let mut command = repo.command(&["diff", "main", "--format", "json"]);
        let json =
            Run::of(command.current_dir(repo.path().join(folder)).env("GIT_DIR", ".git")).json();
        assert_eq!(json["projects"].as_array().unwrap().len(), 1);
        assert_eq!(outline(&json["projects"][0]), ["changed UC-1"]);
    }
}

#[test]
fn a_branch_that_only_origin_has_is_found_also_in_a_partial_clone() {
    let origin = forked();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = origin.cloned(&["--filter=blob:none"]);
    assert_eq!(outline(&clone.diff(&["main"])), ["changed UC-1"]);
}

#[test]
fn a_shallow_clone_is_refused_with_advice() {
    let origin = forked();
    for options in [&["--depth=1"][..], &["--depth=1", "--no-single-branch"]] {
        let clone = origin.cloned(options);
        assert_refused(&clone.run(&["diff", "origin/main"]), "git fetch --unshallow");
        assert_eq!(clone.run(&["diff"]).status, 0);
    }
}

#[test]
fn an_unknown_revision_or_no_repository_is_refused_with_advice() {
    let repo = forked();
    assert_refused(&repo.run(&["diff", "mian"]), "unknown revision `mian`; check the name");
    assert_refused(&repo.run(&["diff", "main", "HEAD~9"]), "unknown revision `HEAD~9`");
    assert_refused(&repo.run(&["diff", "HEAD@{99}"]), "unknown revision");
    assert_refused(&repo.run(&["diff", "main", "spec"]), "--project spec");
    assert_refused(&repo.run(&["diff", "--project", "src"]), "holds no `.req` file");
    repo.git(&["checkout", "-q", "--orphan", "unrelated"]);
    repo.commit("Start again");
    assert_refused(&repo.run(&["diff", "main"]), "--no-merge-base");
    let plain = Sandbox::new(&[("old/a.req", &use_case(1))]);
    assert_refused(&plain.run(&["diff"]), "no git repository");
    assert_refused(&plain.run(&["diff", "old", "nwe"]), "`nwe` is no file or folder");
    assert_refused(&Run::of(plain.command(&["diff"]).env("PATH", "")), "cannot run `git`");
    assert_refused(&Repo::new(&[("a.txt", "")]).run(&["diff"]), "reqlens init");
}

#[test]
fn an_empty_base_is_all_additions() {
    let text = format!(
        "Project: P\n  Cost drivers:\n    security: 5\nGlossary:\n  Entity: Thing\n{}",
        use_cases([1, 2])
    );
    let (unborn, without) = (Repo::empty(), Repo::new(&[("notes.txt", "")]));
    for (repo, args) in [(&unborn, &[][..]), (&without, &["main"]), (&without, &["absent", "spec"])]
    {
        repo.write("spec/project.req", &text);
        let diff = repo.diff(args);
        assert_eq!(outline(&diff), ["added UC-1", "added UC-2", "actors"]);
        assert_eq!((number(&diff["before"]), diff["percent"].is_null()), (0.0, true));
        assert_near(&diff["after"], number(&repo.estimate()["hours"]["estimate"]), 1e-9);
        assert!(!repo.run(&[&["diff"], args].concat()).stdout.contains('%'));
    }
}

#[test]
fn two_folders_or_files_need_no_git() {
    let sandbox = Sandbox::new(&[
        ("project.req", "Project: P\n  Hourly cost: 100 EUR\n"),
        ("v1/a.req", &use_case(1)),
        ("v2/b.req", &longer(1)),
    ]);
    for [old, new] in [["v1", "v2"], ["v1/a.req", "v2/b.req"]] {
        let run = Run::of(sandbox.command(&["diff", old, new, "--format", "json"]).env("PATH", ""));
        assert_near(&run.json()["projects"][0]["cost"], 100.0 * STEP, 1e-6);
    }
}

#[test]
fn a_repository_with_longer_hashes_is_read() {
    let repo = Repo(Sandbox::new(&[("spec/a.req", &use_case(1))]));
    repo.git(&["init", "-q", "--object-format=sha256"]);
    repo.commit("Start");
    repo.write("spec/a.req", longer(1));
    assert_eq!(outline(&repo.diff(&[])), ["changed UC-1"]);
}
