//! The projects, and which of them each open document is part of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::Sender;
use std::time::Instant;

use lsp_types::{FileChangeType, FileEvent};
use serde_json::Value;

use super::buffer::{Buffer, Change};
use super::folders::Folders;
use super::job::guarded;
use super::message::Event;
use super::options::{Abilities, Options};
use super::outbox::Outbox;
use super::place::{Home, Key, Place, real_path, spelled_like};
use super::sources::{Candidate, is_meant_as_req};
use super::tracked::{Document, Tracked};
use super::uri;
use crate::workspace::{Root, git, is_req};

/// How much must be up to date before a request is answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// Every edit so far.
    Edits,
    /// Also the closed files, and the recount after an edit to the glossary.
    Names,
    /// Also the projects in which no file is open.
    Workspace,
}

impl Needs {
    pub fn of(method: &str) -> Self {
        match method {
            "textDocument/prepareRename" | "textDocument/rename" => Self::Names,
            "reqlens/overview" | "reqlens/projectsOf" | "workspace/symbol" => Self::Workspace,
            _ => Self::Edits,
        }
    }
}

pub struct State {
    pub options: Options,
    pub abilities: Abilities,
    pub projects: BTreeMap<Home, Tracked>,
    pub folders: Folders,
    pub open: BTreeMap<Key, Place>,
    /// The open documents that are part of no project, such as a README.
    pub bystanders: BTreeMap<Key, Document>,
    /// The documents whose diagnostics are due at once.
    pub edited: BTreeSet<Place>,
    pub last_edit: Instant,
    pub outbox: Outbox,
    pub events: Sender<Event>,
    /// The disk is to be read again before anything is answered.
    is_disk_stale: bool,
}

impl State {
    pub fn new(outbox: Outbox, events: Sender<Event>) -> Self {
        Self {
            options: Options::default(),
            abilities: Abilities::of(Value::Null),
            projects: BTreeMap::new(),
            folders: Folders::new(&events),
            open: BTreeMap::new(),
            bystanders: BTreeMap::new(),
            edited: BTreeSet::new(),
            last_edit: Instant::now(),
            outbox,
            events,
            is_disk_stale: false,
        }
    }

    pub fn configure(&mut self, settings: &Value) {
        let before = self.options.clone();
        self.options.update(settings);
        if self.options != before {
            git::set_allowed(self.options.git);
            for tracked in self.projects.values_mut() {
                tracked.is_stale = true;
                if (self.options.git, &self.options.since) != (before.git, &before.since) {
                    (tracked.since, tracked.git_caveats) = (None, Vec::new());
                    tracked.watch.forget();
                }
            }
            // Git knows which ignored files are tracked all the same.
            self.folders.search.request();
            self.is_disk_stale = true;
        }
    }

    /// With no `language`, a document that is open stays what it was.
    pub fn open(
        &mut self,
        uri: &str,
        language: Option<&str>,
        version: Option<i32>,
        text: Option<&str>,
    ) {
        let (key, buffer) = (Key::of(uri), Buffer::new(text));
        let was_req = self.document(&key).filter(|_| language.is_none()).map(|it| it.is_req);
        let is_req = was_req.unwrap_or_else(|| is_meant_as_req(&key, language));
        self.close(uri);
        // Not every editor watches files, so this is a moment to look for what changed.
        self.is_disk_stale |= !self.projects.is_empty();
        let (candidate, had_folder) = (Candidate::of(&key), key.has_folder());
        if let Some(candidate) = &candidate {
            self.load_home_of(candidate, uri);
        }
        self.enter(
            Document { uri: uri.into(), version, buffer, had_folder, is_req, candidate },
            key,
        );
        self.last_edit = Instant::now();
    }

    pub fn edit(&mut self, uri: &str, version: Option<i32>, changes: Vec<Change>) -> Option<()> {
        let key = Key::of(uri);
        let document = match self.open.get(&key) {
            Some(place) => {
                let tracked = self.projects.get_mut(&place.home)?;
                (tracked.is_stale, self.last_edit) = (true, Instant::now());
                self.edited.insert(place.clone());
                tracked.documents.get_mut(&place.path)?
            }
            None => self.bystanders.get_mut(&key)?,
        };
        changes.into_iter().for_each(|change| document.buffer.apply(change, self.abilities.unit));
        document.candidate.iter_mut().for_each(Candidate::outdate);
        document.version = version;
        Some(())
    }

    /// After an open or an edit that could not be read, the server no longer knows the document's
    /// text. If it cannot tell which document that was, it knows none.
    pub fn lose(&mut self, uri: Option<&str>) {
        let open = self.open.keys().chain(self.bystanders.keys());
        let open = open.filter_map(|key| Some(self.document(key)?.uri.to_string()));
        for uri in uri.map_or_else(|| open.collect(), |uri| vec![uri.to_owned()]) {
            log::error!("{uri} is left out until it is saved or opened again");
            self.open(&uri, None, None, None);
        }
    }

    pub fn save(&mut self, uri: &str, text: Option<&str>) {
        self.is_disk_stale = true;
        if !self.abilities.watches_files() {
            self.folders.search.request();
        }
        if let Some(lost) = self.document(&Key::of(uri)).filter(|it| it.buffer.is_lost()) {
            self.open(uri, None, lost.version, text);
        }
    }

    pub fn close(&mut self, uri: &str) {
        self.is_disk_stale |= self.leave(&Key::of(uri)).is_some();
    }

    /// Most of what changes in a workspace, such as a build's output, is nothing to us.
    pub fn notice_files(&mut self, events: Vec<FileEvent>) {
        for event in events {
            let Some(path) = uri::to_path(event.uri.as_ref()) else { continue };
            let is_new_folder = event.kind == FileChangeType::Created && path.is_dir();
            let moves_files = path.ends_with(".gitignore")
                || is_new_folder && !path.iter().any(|name| name == ".git");
            let real = real_path(&path);
            if moves_files || is_req(&path) || self.projects.values().any(|it| it.reads(&real)) {
                self.is_disk_stale = true;
                if moves_files || event.kind != FileChangeType::Changed {
                    self.folders.search.request();
                }
            }
        }
    }

    pub fn document(&self, key: &Key) -> Option<&Document> {
        let Some(place) = self.open.get(key) else { return self.bystanders.get(key) };
        self.projects.get(&place.home)?.documents.get(&place.path)
    }

    /// A file counts once in its project: also when it is open a second time through a link, or
    /// is still open under its old name after its folder was renamed.
    fn place_for(&self, document: &Document, key: &Key) -> Option<Place> {
        let source = document.candidate.as_ref().and_then(|it| self.place_of_source(it));
        let place = source.or_else(|| document.is_req.then(|| Place::of(key)))?;
        let is_taken = self.open.iter().any(|(other, it)| other != key && *it == place);
        match is_taken || document.had_folder && !key.has_folder() {
            true => document.is_req.then(|| Place::alone(key)),
            false => Some(place),
        }
    }

    fn enter(&mut self, document: Document, key: Key) {
        let Some(place) = self.place_for(&document, &key) else {
            return drop(self.bystanders.insert(key, document));
        };
        let tracked = self.projects.entry(place.home.clone()).or_insert_with_key(|home| {
            let folder = home.root().map(|root| spelled_like(&root.folder, document.uri.as_ref()));
            Tracked::new(home.clone(), folder, &self.events)
        });
        tracked.documents.insert(place.path.clone(), document);
        tracked.is_stale = true;
        tracked.watch.look_up.request();
        self.edited.insert(place.clone());
        self.open.insert(key, place);
    }

    fn leave(&mut self, key: &Key) -> Option<Document> {
        let Some(place) = self.open.remove(key) else { return self.bystanders.remove(key) };
        let tracked = self.projects.get_mut(&place.home)?;
        tracked.shown.remove(&place.path).inspect(|shown| shown.withdraw(&self.outbox));
        tracked.is_stale = true;
        self.edited.remove(&place);
        tracked.documents.remove(&place.path)
    }

    pub fn knows_workspace(&self) -> bool {
        let search = &self.folders.search;
        !self.projects.is_empty() || !search.is_due() && !search.is_running()
    }

    pub fn next_found(&self) -> Option<(&Home, &String)> {
        self.folders.found.iter().find(|(home, _)| !self.projects.contains_key(home))
    }

    /// Says whether there was a project left to load.
    pub fn load_next_found(&mut self) -> bool {
        let Some((home, folder)) = self.next_found() else { return false };
        let (home, folder) = (home.clone(), Some(folder.clone()));
        match guarded(|| Tracked::new(home.clone(), folder, &self.events)) {
            Ok(tracked) => drop(self.projects.insert(home, tracked)),
            Err(_) => drop(self.folders.found.remove(&home)),
        }
        true
    }

    fn drop_unused(&mut self) {
        let is_unused = |home: &Home, tracked: &mut Tracked| {
            tracked.documents.is_empty() && !self.folders.found.contains_key(home)
        };
        for (home, tracked) in self.projects.extract_if(.., is_unused) {
            log::info!("no longer following {home}");
            tracked.shown.values().for_each(|shown| shown.withdraw(&self.outbox));
            self.outbox.outdate(&["codeLens"]);
        }
    }

    /// Says whether any of those that `may_move` has come to belong elsewhere.
    fn move_documents(&mut self, may_move: impl Fn(&Document) -> bool) -> bool {
        let mut has_any_moved = false;
        for key in Vec::from_iter(self.open.keys().chain(self.bystanders.keys()).cloned()) {
            let has_moved =
                |it: &Document| self.place_for(it, &key).as_ref() != self.open.get(&key);
            let has_moved = self.document(&key).filter(|it| may_move(it)).is_some_and(has_moved);
            if has_moved && let Some(document) = self.leave(&key) {
                self.enter(document, key);
                has_any_moved = true;
            }
        }
        has_any_moved
    }

    /// All projects are read together, so that a file which moves from one to another has its
    /// old diagnostics withdrawn before its new ones are published.
    pub fn read_disk(&mut self) {
        // A `project.req` that comes or goes moves documents from one project to another.
        self.move_documents(|_| true);
        self.folders.forget_ended();
        self.drop_unused();
        for tracked in self.projects.values_mut() {
            tracked.read_disk().iter().for_each(|gone| gone.withdraw(&self.outbox));
        }
    }

    pub fn catch_up(&mut self, needs: Needs) {
        if std::mem::take(&mut self.is_disk_stale) || needs == Needs::Names {
            self.read_disk();
        }
        match needs {
            Needs::Edits => {}
            Needs::Names => self.projects.values_mut().for_each(Tracked::give_up_recount),
            Needs::Workspace => while self.load_next_found() {},
        }
        self.analyse(needs);
        // Only an analysis shows what `Sources` names now.
        if self.move_documents(|document| document.candidate.is_some()) {
            self.drop_unused();
            self.analyse(needs);
            self.outbox.outdate(&["inlayHint"]);
        }
    }

    fn analyse(&mut self, needs: Needs) {
        for tracked in self.projects.values_mut().filter(|tracked| tracked.is_stale) {
            self.outbox.outdate(&["codeLens"]);
            let changes = tracked.stored.changes;
            if let Ok(true) = guarded(|| tracked.analyse(needs == Needs::Names)) {
                self.outbox.outdate(&["semanticTokens", "inlayHint"]);
            }
            if tracked.stored.changes != changes {
                tracked.take_gone().iter().for_each(|gone| gone.withdraw(&self.outbox));
            }
        }
    }

    pub fn start_jobs(&mut self) {
        self.folders.start_search();
        // The base waits for the first fit, and shares it.
        let is_due = |it: &Tracked| it.watch.look_up.is_due() && !it.is_calibrating();
        for Place { home, .. } in self.open.values() {
            if !self.options.git || !self.projects.get(home).is_some_and(is_due) {
                continue;
            }
            let today = match home {
                Home::Revision { folder, .. } => Home::Disk(Root::of_folder(folder)),
                _ => home.clone(),
            };
            let today = self.projects.get(&today).and_then(|today| today.analysis.clone());
            if let Some(tracked) = self.projects.get_mut(home) {
                tracked.watch.follow(home, &self.options.since, today);
            }
        }
    }

    pub fn collect_jobs(&mut self) {
        if let Some(found) = self.folders.search.finished() {
            self.folders.found = found.unwrap_or_default();
            self.drop_unused();
        }
        for tracked in self.projects.values_mut() {
            tracked.collect_jobs(&self.options.since);
            if tracked.collect_comparison() {
                self.outbox.outdate(&["codeLens"]);
            }
        }
    }
}
