//! What the server reads from git: the base that changes are measured from, and the project that
//! one side of a diff view shows. All of it runs in the background, and none of it fetches.

use std::path::Path;
use std::sync::Arc;

use crate::analysis::Analysis;
use crate::diff::Baseline;
use crate::ide::lens::Since;
use crate::workspace::Root;
use crate::workspace::git::{Fetch, GitError, Hash, Reader, Repository, Stamp, Stored};

/// Tells, without running git, when a revision must be looked up again.
#[derive(Default)]
pub struct Watch {
    /// The name that was last looked up, and the repository as it was then.
    seen: Option<(String, Option<(Repository, Stamp)>)>,
    is_busy: bool,
    /// Whether what the running look-up read has changed since.
    is_outdated: bool,
    /// What the name came to.
    pub commit: Option<Hash>,
}

/// The outcome of a look-up.
pub struct Found<T> {
    pub watch: Watch,
    /// `Ok(None)` when the name still comes to the same commit.
    pub result: Result<Option<T>, GitError>,
}

impl Watch {
    pub fn is_due(&self, folder: &Path, name: &str) -> bool {
        !self.is_busy
            && match &self.seen {
                Some((seen, None)) if seen == name => false,
                Some((seen, Some((repository, stamp)))) if seen == name => {
                    repository.stamp(name) != *stamp
                }
                _ => folder.ancestors().any(|above| above.join(".git").exists()),
            }
    }

    /// Has the next look-up read the revision again, whatever it finds.
    pub fn forget(&mut self) {
        (self.seen, self.is_outdated) = (None, self.is_busy);
    }

    pub fn finish(&mut self, found: Self) {
        let is_outdated = std::mem::replace(self, found).is_outdated;
        self.seen.take_if(|_| is_outdated);
    }

    /// The commit that the next look-up need not read again.
    pub fn start(&mut self, name: &str) -> Option<Hash> {
        self.is_busy = true;
        self.commit.clone().filter(|_| self.seen.as_ref().is_some_and(|(seen, _)| seen == name))
    }
}

fn look_up<T>(
    folder: &Path,
    name: &str,
    read: impl FnOnce(&Repository, &mut Option<Hash>) -> Result<Option<T>, GitError>,
) -> Found<T> {
    let existing = folder.ancestors().find(|above| above.is_dir()).unwrap_or(folder);
    let repository = Repository::find(existing, Fetch::Never);
    // Stamped first, so that a commit made meanwhile leads to another look-up.
    let stamped = repository.as_ref().ok().map(|it| (it.clone(), it.stamp(name)));
    let mut commit = None;
    let result = repository.and_then(|repository| read(&repository, &mut commit));
    let commit = commit.filter(|_| result.is_ok());
    Found {
        watch: Watch { seen: Some((name.to_owned(), stamped)), commit, ..Watch::default() },
        result,
    }
}

/// The project at its merge base with `branch`, or with the main branch when that is empty.
pub fn base(root: &Root, branch: &str, known: Option<Hash>, now: &Analysis) -> Found<Since> {
    look_up(&root.folder, branch, |repository, commit| {
        let base = repository.base(branch)?;
        if Some(&*commit.insert(base.commit.clone())) == known.as_ref() {
            return Ok(None);
        }
        let mut reader = Reader::new(repository);
        let snapshot = reader.snapshot(&base.commit)?;
        let before = reader.counterpart(&snapshot, root, now, |old| old.folder.exists())?;
        let baseline = Baseline::new(before.map(|stored| stored.analysis));
        Ok(Some(Since { branch: base.name, baseline }))
    })
}

/// VS Code names the index ``, `~` or `:0`, and the sides of a merge `~1` to `~3`. Around such a
/// buffer, the other files are taken from the last commit.
pub fn commit_name(revision: &str) -> &str {
    if revision.is_empty() || revision.starts_with(['~', ':']) { "HEAD" } else { revision }
}

/// The project that a file was part of at a revision.
pub fn project(
    folder: &Path,
    name: &str,
    known: Option<Hash>,
    similar: Option<Arc<Analysis>>,
) -> Found<Stored> {
    look_up(folder, name, |repository, commit| {
        let commit = commit.insert(repository.resolve(name)?);
        if Some(&*commit) == known.as_ref() {
            return Ok(None);
        }
        let mut reader = Reader::new(repository);
        let snapshot = reader.snapshot(commit)?;
        let is_declared =
            |folder: &Path| snapshot.roots().any(|it| it.is_declared && it.folder == folder);
        reader.load(&snapshot, &Root::find(folder, is_declared), similar.as_deref()).map(Some)
    })
}
