//! The open documents and their projects.

mod chores;
mod documents;
mod folders;
mod git;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

pub use documents::Document;

use super::engine::{Engine, Needs, Task, guarded};
use super::options::{Abilities, Options};
use super::outbox::Outbox;
use super::place::{Home, Key};
use super::tracked::Tracked;
use crate::project::SourceFile;

pub struct State {
    pub options: Options,
    pub abilities: Abilities,
    pub documents: BTreeMap<Key, Document>,
    pub projects: BTreeMap<Home, Tracked>,
    pub outbox: Arc<Outbox>,
    engine: Engine,
    folders: folders::Folders,
    /// The disk is to be read again before anything is answered.
    is_disk_stale: bool,
    /// Git is to be asked whether a revision has moved.
    pub is_git_stale: bool,
    last_edit: Instant,
    next_poll: Instant,
}

impl State {
    pub fn new(engine: Engine, outbox: Arc<Outbox>) -> Self {
        Self {
            options: Options::default(),
            abilities: Abilities::default(),
            documents: BTreeMap::new(),
            projects: BTreeMap::new(),
            outbox,
            engine,
            folders: folders::Folders::default(),
            is_disk_stale: false,
            is_git_stale: false,
            last_edit: Instant::now(),
            next_poll: Instant::now(),
        }
    }

    pub fn configure(&mut self, settings: &serde_json::Value) {
        let before = self.options.clone();
        self.options.update(settings);
        if self.options != before {
            for tracked in self.projects.values_mut() {
                tracked.is_stale = true;
                if self.options.since != before.since {
                    tracked.since = None;
                    tracked.watch.forget();
                }
            }
            self.is_disk_stale = true;
        }
    }

    /// Runs a request now or, if it is about a workspace of which nothing is known yet, once
    /// the search for projects is back.
    pub fn when_ready(&mut self, needs: Needs, task: Task) {
        if needs == Needs::Workspace && self.folders.is_searching && self.projects.is_empty() {
            self.folders.waiting.push(task);
        } else {
            task(self);
        }
    }

    pub fn catch_up(&mut self, needs: Needs) {
        // Edits are about to be made to files that are not open, so those must be as they are now.
        if std::mem::take(&mut self.is_disk_stale) || needs == Needs::Names {
            self.read_disk();
        }
        match needs {
            Needs::Edits => {}
            Needs::Names => self.projects.values_mut().for_each(Tracked::give_up_recount),
            Needs::Workspace => while self.load_next_found() {},
        }
        for tracked in self.projects.values_mut().filter(|tracked| tracked.is_stale) {
            let home = tracked.home.clone();
            let open = self.documents.values().filter(|document| document.place.home == home);
            let buffers = open.map(|document| SourceFile {
                path: document.place.path.clone(),
                text: document.buffer.text().clone().unwrap_or_default(),
            });
            let context = |it: &Tracked| Some(it.analysis.as_ref()?.project.context.clone());
            let before = context(tracked);
            guarded(|| tracked.analyse(buffers, needs, &self.engine));
            tracked.published.start_sweep();
            self.outbox.figures.notify_one();
            if before.zip(context(tracked)).is_some_and(|(old, new)| !Arc::ptr_eq(&old, &new)) {
                self.outbox.names.notify_one();
            }
        }
    }
}
