//! The workspace's folders, the projects found in them, and changes on the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;

use tower_lsp_server::ls_types::{FileChangeType, FileEvent, Uri};

use super::State;
use crate::server::engine::{Task, guarded};
use crate::server::place::{Home, file_path, spelled_like};
use crate::server::stored::by_path;
use crate::server::tracked::Tracked;
use crate::workspace::{self, Root};

#[derive(Default)]
pub struct Folders {
    paths: Vec<PathBuf>,
    /// Each project in them, with its folder as the client knows it.
    found: BTreeMap<Home, PathBuf>,
    pub is_searching: bool,
    search_again: bool,
    /// Requests to answer when the search is back.
    pub waiting: Vec<Task>,
}

fn search(folders: &[PathBuf]) -> BTreeMap<Home, PathBuf> {
    let projects_in = |folder: &PathBuf| {
        let targets = workspace::targets(std::slice::from_ref(folder)).unwrap_or_default();
        let spelled = |root: Root| (Home::Disk(root.clone()), spelled_like(&root.folder, folder));
        targets.into_iter().map(|target| spelled(target.root)).collect::<Vec<_>>()
    };
    folders.iter().flat_map(projects_in).collect()
}

/// A `project.req` that comes or goes ends a project.
fn still_stands(home: &Home) -> bool {
    home.root().is_none_or(|root| Root::of_folder(&root.folder) == *root)
}

impl State {
    pub fn change_folders(&mut self, added: &[Uri], removed: &[Uri]) {
        let removed: Vec<PathBuf> = removed.iter().filter_map(file_path).collect();
        self.folders.paths.retain(|path| !removed.contains(path));
        self.folders.paths.extend(added.iter().filter_map(file_path));
        self.search_folders();
    }

    pub fn notice_save(&mut self) {
        self.is_disk_stale = true;
    }

    pub fn notice_files(&mut self, events: &[FileEvent]) {
        self.is_disk_stale = true;
        let is_ignore_file = |event: &FileEvent| event.uri.as_str().ends_with(".gitignore");
        if events.iter().any(|event| event.typ != FileChangeType::CHANGED || is_ignore_file(event))
        {
            self.search_folders();
        }
    }

    /// Only folders that the client named are searched.
    fn search_folders(&mut self) {
        self.folders.search_again = std::mem::replace(&mut self.folders.is_searching, true);
        if self.folders.search_again {
            return;
        }
        let paths = self.folders.paths.clone();
        let adopt = |state: &mut Self, found: Option<_>| {
            state.folders.found = found.unwrap_or_default();
            state.folders.is_searching = false;
            state.drop_unused();
            if state.folders.search_again {
                state.search_folders();
            }
            for task in std::mem::take(&mut state.folders.waiting) {
                guarded(|| task(state));
            }
        };
        self.engine.in_background(move || search(&paths), adopt);
    }

    pub(super) fn next_found(&self) -> Option<(&Home, &PathBuf)> {
        self.folders.found.iter().find(|(home, _)| !self.projects.contains_key(home))
    }

    /// Says whether there was a project left to load.
    pub(super) fn load_next_found(&mut self) -> bool {
        let Some((home, spelled)) = self.next_found() else { return false };
        let (home, spelled) = (home.clone(), spelled.clone());
        match guarded(|| Tracked::new(home.clone(), spelled)) {
            Some(tracked) => drop(self.projects.insert(home, tracked)),
            None => drop(self.folders.found.remove(&home)),
        }
        true
    }

    /// All projects are read together, so that a file which moves from one to another has its
    /// old diagnostics withdrawn before its new ones are published.
    pub(super) fn read_disk(&mut self) {
        self.is_git_stale = true;
        self.rehouse();
        let before = self.folders.found.len();
        self.folders.found.retain(|home, _| still_stands(home));
        if self.folders.found.len() < before {
            self.search_folders();
        }
        self.drop_unused();
        for (home, tracked) in &mut self.projects {
            tracked.read_disk();
            let stored = &tracked.stored;
            let exists = |path: &str| {
                stored.files.binary_search_by(|file| by_path(&file.path, path)).is_ok()
                    || stored.unreadable.iter().any(|(unreadable, _)| unreadable == path)
                    || (self.documents.values())
                        .any(|open| *open.place.path == *path && open.place.home == *home)
            };
            tracked.published.withdraw(&self.outbox, |path| !exists(path));
        }
    }

    fn drop_unused(&mut self) {
        self.projects.retain(|home, tracked| {
            let is_open = self.documents.values().any(|document| document.place.home == *home);
            let is_used = is_open || self.folders.found.contains_key(home);
            if !is_used {
                tracked.published.withdraw(&self.outbox, |_| true);
                self.outbox.figures.notify_one();
            }
            is_used
        });
    }
}
