//! What an editor asks.

use reqlens::workspace::git::{Fetch, Repository};

use crate::repository::*;
use crate::revisions::forked;

fn open(repo: &Repo) -> Repository {
    Repository::find(repo.path(), Fetch::Never).unwrap()
}

#[test]
fn the_base_is_where_the_newer_copy_of_the_main_branch_was_left() {
    let origin = Repo::new(&[("a.req", &use_case(1))]);
    origin.git(&["branch", "-m", "release"]);
    let clone = origin.cloned(&[]);
    origin.commit("Someone else's work");
    clone.git(&["fetch", "-q"]);
    clone.git(&["switch", "-qc", "feature", "origin/release"]);
    clone.commit("Mine");
    let base = open(&clone).base("").unwrap();
    assert_eq!(
        (&*base.name, base.commit.as_str()),
        ("release", &*origin.git(&["rev-parse", "HEAD"]))
    );
    assert_eq!(
        open(&clone).base("release").unwrap().commit.as_str(),
        clone.git(&["rev-parse", "release"])
    );
}

#[test]
fn the_stamp_follows_commits_and_checkouts_and_not_edits() {
    let repo = forked();
    let repository = open(&repo);
    let mut last = repository.stamp("");
    repo.write("spec/c.req", use_case(3));
    assert_eq!(repository.stamp(""), last);
    let moves: [&[&str]; 4] = [
        &["commit", "-q", "--allow-empty", "-m", "More"],
        &["branch", "-f", "main", "feature~2"],
        &["switch", "-q", "main"],
        &["reset", "-q", "--hard", "feature"],
    ];
    for arguments in moves {
        repo.git(arguments);
        assert_ne!(std::mem::replace(&mut last, repository.stamp("")), last, "{arguments:?}");
    }
}
