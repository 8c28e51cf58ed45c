//! The workspace's folders, and the projects found in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::job::Job;
use super::message::Event;
use super::place::{Home, spelled_like};
use super::uri;
use crate::workspace::{self, Root};

/// Each project, with the URI of its folder.
type Found = BTreeMap<Home, String>;

pub struct Folders {
    /// Each with its URI. Only folders that the client named are searched.
    named: BTreeMap<PathBuf, String>,
    pub found: Found,
    pub search: Job<Found>,
}

fn projects_in((folder, uri): (PathBuf, String)) -> impl Iterator<Item = (Home, String)> {
    let targets = workspace::req_targets(&[folder]).unwrap_or_default().into_iter();
    targets.map(move |it| (Home::Disk(it.root.clone()), spelled_like(&it.root.folder, &uri)))
}

impl Folders {
    pub fn new(events: &Sender<Event>) -> Self {
        let search = Job::new("searching for projects".to_owned(), events);
        Self { named: BTreeMap::new(), found: Found::new(), search }
    }

    pub fn change(&mut self, added: &[&str], removed: &[&str]) {
        for path in removed.iter().copied().filter_map(uri::to_path) {
            self.named.remove(&path);
        }
        self.named.extend(added.iter().filter_map(|&it| Some((uri::to_path(it)?, it.to_owned()))));
        self.search.request();
    }

    /// Whether the projects that were found are all that lie near this file.
    pub fn has_searched(&self, file: &Path) -> bool {
        let is_done = !self.search.is_due() && !self.search.is_running();
        is_done && self.named.keys().any(|folder| file.starts_with(folder))
    }

    pub fn start_search(&mut self) {
        if self.search.take_due() {
            let named = self.named.clone();
            self.search.start(move || named.into_iter().flat_map(projects_in).collect());
        }
    }

    /// A project ends when its folder goes, or a `project.req` comes or goes. Its files may now
    /// be another's.
    pub fn forget_ended(&mut self) {
        let stands = |root: &Root| root.folder.is_dir() && Root::of_folder(&root.folder) == *root;
        if self.found.extract_if(.., |home, _| !home.root().is_some_and(stands)).count() > 0 {
            self.search.request();
        }
    }
}
