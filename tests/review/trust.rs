//! A repository may be a stranger's.
#![cfg(unix)]

use std::os::unix::fs::{PermissionsExt, symlink};

use reqlens::workspace::git::{Fetch, Repository};
use reqlens::workspace::versions;

use crate::common::{Run, Sandbox};
use crate::repository::*;
use crate::revisions::forked;

#[test]
fn no_configured_program_runs_and_a_revision_is_never_an_option() {
    let repo = forked();
    let marker = repo.path().join("ran");
    let program = repo.path().join("program");
    repo.write("program", format!("#!/bin/sh\ntouch '{}'\n", marker.display()));
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
    repo.write(".gitattributes", "*.req filter=x diff=x\n");
    // Each of these makes us ask git about the work tree.
    repo.write(".gitignore", "a.req\n");
    repo.write("spec/cipher.req", "c2VjcmV0\n");
    repo.commit("Hide");
    for key in
        ["core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv"]
    {
        repo.git(&["config", key, program.to_str().unwrap()]);
    }
    assert_eq!([repo.run(&["diff", "main"]).status, repo.run(&["trend"]).status], [0, 0]);
    assert!(repo.run(&["diff", "--", "--output=ran"]).stderr.contains("unknown revision"));
    assert!(!marker.exists());
    repo.git(&["status"]);
    assert!(marker.exists(), "the trap works");
}

/// Runs with a script for `git`, which says that it has this version and notes that it ran.
fn with_git(repo: &Repo, version: &str, args: &[&str]) -> Run {
    repo.write("bin/git", format!("#!/bin/sh\n: >ran\necho git version {version}\n"));
    let folder = repo.path().join("bin");
    std::fs::set_permissions(folder.join("git"), std::fs::Permissions::from_mode(0o755)).unwrap();
    Run::of(repo.command(args).env("PATH", folder))
}

#[test]
fn a_git_that_would_take_a_revision_for_an_option_is_refused() {
    let repo = forked();
    for (version, is_old) in [("2.29.2.windows.1", true), ("2.9.5", true), ("2.30.0", false)] {
        let run = with_git(&repo, version, &["diff"]);
        assert_eq!(run.stderr.contains("is too old; install git 2.30"), is_old, "{run:?}");
    }
}

#[test]
fn check_starts_git_only_for_an_ignored_folder_or_req_file() {
    let repo = Repo::new(&[("project.req", &use_case(1)), (".gitignore", "*.log\nout/\n")]);
    for (file, asks) in [("a.log", false), ("out/a.req", true)] {
        repo.write(file, "");
        assert_eq!(with_git(&repo, "2.47.0", &["check"]).status, 0);
        assert_eq!(repo.path().join("ran").exists(), asks);
    }
}

#[test]
fn a_link_is_followed_inside_the_repository_only() {
    let outside = Sandbox::new(&[("secret.req", &use_case(9))]);
    let repo = Repo::new(&[("spec/a.req", &use_case(1)), ("shared.txt", &use_case(2))]);
    symlink("../shared.txt", repo.path().join("spec/inside.req")).unwrap();
    symlink(outside.path().join("secret.req"), repo.path().join("spec/outside.req")).unwrap();
    repo.commit("Link");
    let run = repo.run(&["diff", "HEAD~1", "HEAD"]);
    assert!(run.stdout.contains("UC-2") && !run.stdout.contains("UC-9"), "{run:?}");
    assert!(run.status == 2 && run.stderr.contains("outside the repository"), "{run:?}");
}

#[test]
fn a_linked_table_outside_the_repository_is_read_only_where_the_user_allows() {
    let outside = Sandbox::new(&[("past.csv", &crate::history::table(5.0, 1.0))]);
    let repo =
        Repo::new(&[("project.req", &format!("Project: P\n  History: past.csv\n{}", use_case(1)))]);
    symlink(outside.path().join("past.csv"), repo.path().join("past.csv")).unwrap();
    repo.commit("Link");
    let arguments = ["diff", "HEAD", "HEAD"];
    assert_eq!(repo.run(&arguments).status, 1);
    let run = Run::of(repo.command(&arguments).env("REQLENS_HISTORY_DIRS", outside.path()));
    assert!(run.status == 0 && run.stdout.contains("past.csv: is not in git"), "{run:?}");
}

#[test]
fn an_editor_never_fetches_for_a_partial_clone() {
    let origin = forked();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = origin.cloned(&["--filter=blob:none"]);
    let loads = |fetch| {
        let repository = Repository::find(clone.path(), fetch).unwrap();
        let base = repository.base("main").unwrap().commit;
        versions::of_revisions(&repository, [Some(&base), None], &[]).is_ok()
    };
    assert_eq!([loads(Fetch::Never), loads(Fetch::Missing)], [false, true]);
}
