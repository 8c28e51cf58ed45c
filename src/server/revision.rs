//! What the server reads from git: the base that changes are measured from, and the project that
//! one side of a diff view shows. All of it runs in the background, and none of it fetches.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::job::Job;
use super::message::Event;
use super::place::Home;
use crate::analysis::Analysis;
use crate::diff::Baseline;
use crate::ide::lens::Since;
use crate::workspace::Root;
use crate::workspace::git::{Fetch, GitError, Hash, Reader, Repository, Stamp, Stored};

pub enum Revision {
    /// With a sentence for each file of it that git cannot show.
    Base(Arc<Since>, Vec<String>),
    Shown(Box<Stored>),
}

/// `Ok(None)` when the name still comes to the commit that was read last.
type Found = Result<Option<Revision>, GitError>;

/// The repository as the last look-up saw it, if there is one.
type Seen = Option<(Repository, Stamp)>;

/// Keeps a project's revision up to date with commits and checkouts.
pub struct Watch {
    pub look_up: Job<(Seen, Option<Hash>, Found)>,
    seen: Option<Seen>,
    pub commit: Option<Hash>,
}

impl Watch {
    pub fn new(home: &Home, events: &Sender<Event>) -> Self {
        let look_up = Job::new(format!("asking git about {home}"), events);
        Self { look_up, seen: None, commit: None }
    }

    /// Has the revision read again, even if it is the same commit.
    pub fn forget(&mut self) {
        self.seen = None;
        self.look_up.abandon();
        self.look_up.request();
    }

    /// Starts a look-up if the revision may have moved, which it can tell without running git.
    pub fn follow(&mut self, home: &Home, since: &str, today: Option<Arc<Analysis>>) -> Option<()> {
        let (folder, name) = match home {
            _ if !self.look_up.take_due() => return None,
            Home::Disk(root) if since != "off" && today.is_some() => (&*root.folder, since),
            Home::Revision { folder, name, .. } => (&**folder, commit_name(name)),
            _ => return None,
        };
        let has_moved = match &self.seen {
            Some(seen) => seen.as_ref().is_some_and(|(it, stamp)| it.stamp(name) != *stamp),
            None => folder.ancestors().any(|above| above.join(".git").exists()),
        };
        let mut commit = self.commit.clone().filter(|_| self.seen.is_some());
        let (home, folder, name) = (home.clone(), folder.to_owned(), name.to_owned());
        let look_up = move || {
            let existing = folder.ancestors().find(|above| above.is_dir()).unwrap_or(&folder);
            let repository = Repository::find(existing, Fetch::Never);
            // Stamped first, so that a commit made meanwhile leads to another look-up.
            let seen = repository.as_ref().ok().map(|it| (it.clone(), it.stamp(&name)));
            let found = repository.and_then(|it| read(&it, &home, &name, &mut commit, today));
            (seen, commit.filter(|_| found.is_ok()), found)
        };
        has_moved.then(|| self.look_up.start(look_up))
    }

    pub fn finished(&mut self) -> Option<Result<Revision, GitError>> {
        let (seen, commit, found) = self.look_up.finished()?.unwrap_or((None, None, Ok(None)));
        (self.seen, self.commit) = (Some(seen), commit);
        found.transpose()
    }
}

/// VS Code names the index ``, `~` or `:0`, and the sides of a merge `~1` to `~3`. Around such a
/// buffer, the other files are taken from the last commit.
fn commit_name(revision: &str) -> &str {
    if revision.is_empty() || revision.starts_with(['~', ':']) { "HEAD" } else { revision }
}

/// A project on the disk is read at its merge base with `name`, or with the main branch when that
/// is empty. For a diff view, it is the project that the file was part of at `name`.
fn read(
    repository: &Repository,
    home: &Home,
    name: &str,
    last: &mut Option<Hash>,
    today: Option<Arc<Analysis>>,
) -> Found {
    let (commit, branch) = match home {
        Home::Disk(_) => repository.base(name).map(|base| (base.commit, base.name))?,
        _ => (repository.resolve(name)?, String::new()),
    };
    if last.replace(commit.clone()) == *last {
        return Ok(None);
    }
    let mut reader = Reader::new(repository);
    let snapshot = reader.snapshot(&commit)?;
    Ok(match (home, today.as_deref()) {
        (Home::Disk(root), Some(today)) => {
            let before = reader.counterpart(&snapshot, root, today, |old| old.folder.exists())?;
            let caveats = before.iter().flat_map(Stored::caveats).collect();
            let (analysis, history) = before.map(|it| (it.analysis, it.history)).unzip();
            let (baseline, history) = (Baseline::new(analysis), history.flatten());
            Some(Revision::Base(Arc::new(Since { branch, baseline, history }), caveats))
        }
        (Home::Revision { folder, .. }, today) => {
            let declares =
                |it: &Path| snapshot.roots().any(|root| root.is_declared && root.folder == it);
            let root = Root::find(folder, declares);
            Some(Revision::Shown(Box::new(reader.load(&snapshot, &root, today)?)))
        }
        _ => None,
    })
}
