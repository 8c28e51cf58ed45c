//! Keeps each open project's revision up to date with commits, checkouts and settings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::State;
use crate::server::place::{Home, Place};
use crate::server::revision::{self, Found};
use crate::server::tracked::Tracked;
use crate::workspace::Root;
use crate::workspace::git::GitError;

impl State {
    pub(super) fn follow_git(&mut self) {
        let open: BTreeSet<Home> =
            self.documents.values().map(|it| it.place.home.clone()).collect();
        for home in open {
            match &home {
                _ if !self.options.git => None,
                Home::Disk(root) if self.options.since != "off" => self.follow_base(root),
                Home::Revision(file, name) => self.follow_revision(&home, file, name),
                _ => None,
            };
        }
    }

    fn follow_base(&mut self, root: &Root) -> Option<()> {
        let (home, branch) = (Home::Disk(root.clone()), self.options.since.clone());
        let tracked = self.projects.get_mut(&home)?;
        // Waiting for the first fit lets the base share it.
        let is_due = !tracked.is_calibrating() && tracked.watch.is_due(&root.folder, &branch);
        let (root, now) = (root.clone(), tracked.analysis.clone().filter(|_| is_due)?);
        let known = tracked.watch.start(&branch);
        let is_named = !branch.is_empty();
        let read = move || revision::base(&root, &branch, known, &now);
        self.look_up(home, read, move |tracked, result| {
            // Many repositories have no main branch, or no commit yet. That is no fault.
            tracked.since = Some(result).filter(|result| result.is_ok() || is_named);
            tracked.is_stale = true;
        });
        Some(())
    }

    fn follow_revision(&mut self, home: &Home, file: &Path, name: &str) -> Option<()> {
        let (folder, name) =
            (PathBuf::from(file.parent()?), revision::commit_name(name).to_owned());
        self.projects.get(home).filter(|tracked| tracked.watch.is_due(&folder, &name))?;
        let today = self.projects.get(&Home::Disk(Root::of_folder(&folder)));
        let similar = today.and_then(|tracked| tracked.analysis.clone());
        let (known, file) = (self.projects.get_mut(home)?.watch.start(&name), file.to_owned());
        let read = move || revision::project(&folder, &name, known, similar);
        self.look_up(home.clone(), read, move |tracked, result| {
            if let Ok(stored) = result {
                let own_path = stored.root.relative(&file);
                tracked.adopt(stored, &own_path, Place::name_in_revision(&file));
            }
        });
        Some(())
    }

    /// `adopt` is not called when the revision is still the same commit.
    fn look_up<T: Send + 'static>(
        &self,
        home: Home,
        read: impl FnOnce() -> Found<T> + Send + 'static,
        adopt: impl FnOnce(&mut Tracked, Result<T, GitError>) + Send + 'static,
    ) {
        self.engine.in_background(read, move |state, found| {
            let Some((tracked, found)) = state.projects.get_mut(&home).zip(found) else { return };
            tracked.watch.finish(found.watch);
            state.is_git_stale = true;
            if let Some(result) = found.result.transpose() {
                adopt(tracked, result);
            }
        });
    }
}
