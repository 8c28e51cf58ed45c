//! The open documents and their projects.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_types::{FileChangeType, FileEvent, Uri};
use serde_json::{Value, json};

use super::buffer::{Buffer, Change};
use super::folders::Folders;
use super::inbox::Event;
use super::job::guarded;
use super::message::Failure;
use super::options::{Abilities, Options};
use super::outbox::Outbox;
use super::place::{Home, Key, Place, real_path, spelled_like};
use super::tracked::Tracked;
use super::uri;
use crate::project::SourceFile;
use crate::workspace::{Root, is_req};

/// Changes within this time make one refresh.
const GATHER: Duration = Duration::from_millis(100);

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
            "reqlens/overview" | "workspace/symbol" => Self::Workspace,
            _ => Self::Edits,
        }
    }
}

/// What the client is to ask for again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outdated {
    /// Lenses and the overview.
    Figures,
    /// Also semantic tokens and inlay hints, even in files that were not edited.
    Names,
}

pub struct Document {
    /// As the client spelled it on opening.
    pub uri: Uri,
    pub version: Option<i32>,
    pub buffer: Buffer,
    pub place: Place,
    /// Whether its folder was on the disk when it was opened.
    had_folder: bool,
    /// Its diagnostics are due at once.
    pub is_edited: bool,
}

pub struct State {
    pub options: Options,
    pub abilities: Abilities,
    pub documents: BTreeMap<Key, Document>,
    pub projects: BTreeMap<Home, Tracked>,
    pub folders: Folders,
    pub outbox: Outbox,
    pub last_edit: Instant,
    events: Sender<Event>,
    /// The disk is to be read again before anything is answered.
    is_disk_stale: bool,
    refresh: Option<(Instant, Outdated)>,
}

/// What the client tells the server.
impl State {
    pub fn new(outbox: Outbox, events: Sender<Event>) -> Self {
        Self {
            options: Options::default(),
            abilities: Abilities::of(&Value::Null),
            documents: BTreeMap::new(),
            projects: BTreeMap::new(),
            folders: Folders::new(&events),
            outbox,
            last_edit: Instant::now(),
            events,
            is_disk_stale: false,
            refresh: None,
        }
    }

    pub fn configure(&mut self, settings: &Value) {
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

    pub fn open(&mut self, uri: &str, version: Option<i32>, text: Option<&str>) {
        self.close(uri);
        // Not every editor watches files, so this is a moment to look for what changed.
        self.is_disk_stale |= !self.projects.is_empty();
        let key = Key::of(uri);
        let (place, had_folder, buffer) =
            (self.place_for(&key), key.has_folder(), Buffer::new(text));
        self.enter(uri, &place.home);
        let document =
            Document { uri: uri.into(), version, buffer, place, had_folder, is_edited: true };
        self.documents.insert(key, document);
        self.last_edit = Instant::now();
    }

    pub fn edit(
        &mut self,
        uri: &str,
        version: Option<i32>,
        changes: Vec<Change>,
    ) -> Result<(), Failure> {
        let document = self.documents.get_mut(&Key::of(uri)).ok_or(Failure::UnknownDocument)?;
        for change in changes {
            document.buffer.apply(change, self.abilities.unit);
        }
        (document.version, document.is_edited) = (version, true);
        self.projects.entry(document.place.home.clone()).and_modify(|it| it.is_stale = true);
        self.last_edit = Instant::now();
        Ok(())
    }

    /// After an open or an edit that could not be read, the server no longer knows the document's
    /// text. If it cannot tell which document that was, it knows none.
    pub fn lose(&mut self, uri: Option<&str>) {
        let open = self.documents.values().map(|it| it.uri.to_string());
        for uri in uri.map_or_else(|| open.collect(), |uri| vec![uri.to_owned()]) {
            log::error!("{uri} is left out until it is saved or opened again");
            self.open(&uri, None, None);
        }
    }

    pub fn save(&mut self, uri: &str, text: Option<&str>) {
        self.is_disk_stale = true;
        if !self.abilities.watches_files {
            self.folders.search.request();
        }
        if let Some(lost) = self.documents.get(&Key::of(uri)).filter(|it| it.buffer.is_lost()) {
            self.open(uri, lost.version, text);
        }
    }

    pub fn close(&mut self, uri: &str) {
        if let Some(document) = self.documents.remove(&Key::of(uri)) {
            self.leave(&document.place);
            self.is_disk_stale = true;
        }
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
}

/// Which project each document is part of.
impl State {
    pub fn document_at(&self, home: &Home, path: &str) -> Option<&Document> {
        self.documents.values().find(|it| *it.place.path == *path && it.place.home == *home)
    }

    /// A file counts once in its project: also when it is open a second time through a link, or
    /// is still open under its old name after its folder was renamed.
    fn place_for(&self, key: &Key) -> Place {
        let place = Place::of(key);
        let is_taken = self.documents.iter().any(|(other, it)| other != key && it.place == place);
        let had_folder = self.documents.get(key).is_some_and(|it| it.had_folder);
        if is_taken || had_folder && !key.has_folder() { Place::alone(key) } else { place }
    }

    fn enter(&mut self, uri: &str, home: &Home) {
        let tracked = self.projects.entry(home.clone()).or_insert_with(|| {
            let folder = home.root().map(|root| spelled_like(&root.folder, uri));
            Tracked::new(home.clone(), folder, &self.events)
        });
        tracked.is_stale = true;
        tracked.watch.look_up.request();
    }

    fn leave(&mut self, place: &Place) {
        if let Some(tracked) = self.projects.get_mut(&place.home) {
            tracked.published.withdraw(&self.outbox, |path| *path == *place.path);
            tracked.is_stale = true;
        }
    }

    /// A `project.req` that comes or goes moves documents from one project to another.
    fn rehouse(&mut self) {
        for key in self.documents.keys().cloned().collect::<Vec<_>>() {
            let place = self.place_for(&key);
            if let Some(document) = self.documents.get_mut(&key).filter(|it| it.place != place) {
                document.is_edited = true;
                let former = std::mem::replace(&mut document.place, place.clone());
                let uri = document.uri.to_string();
                self.leave(&former);
                self.enter(&uri, &place.home);
            }
        }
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
        let is_open = |home: &Home| self.documents.values().any(|it| it.place.home == *home);
        let is_unused =
            |home: &Home, _: &mut _| !is_open(home) && !self.folders.found.contains_key(home);
        for (home, mut tracked) in self.projects.extract_if(.., is_unused).collect::<Vec<_>>() {
            log::info!("no longer following {home}");
            tracked.published.withdraw(&self.outbox, |_| true);
            self.outdate(Outdated::Figures);
        }
    }
}

/// Keeping up.
impl State {
    /// All projects are read together, so that a file which moves from one to another has its
    /// old diagnostics withdrawn before its new ones are published.
    pub fn read_disk(&mut self) {
        self.rehouse();
        self.folders.forget_ended();
        self.drop_unused();
        for (home, tracked) in &mut self.projects {
            tracked.read_disk();
            let open = || self.documents.values().filter(|it| it.place.home == *home);
            let exists =
                |path: &str| tracked.stored.has(path) || open().any(|it| *it.place.path == *path);
            tracked.published.withdraw(&self.outbox, |path| !exists(path));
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
        let mut outdated = None;
        for (home, tracked) in self.projects.iter_mut().filter(|(_, tracked)| tracked.is_stale) {
            let open = self.documents.values().filter(|document| document.place.home == *home);
            let buffers = open.map(|document| SourceFile {
                path: document.place.path.clone(),
                text: document.buffer.text().clone().unwrap_or_default(),
            });
            outdated =
                outdated.max(match guarded(|| tracked.analyse(buffers, needs == Needs::Names)) {
                    Ok(true) => Some(Outdated::Names),
                    _ => Some(Outdated::Figures),
                });
            tracked.published.sweep = Some(0);
        }
        outdated.into_iter().for_each(|it| self.outdate(it));
    }

    pub fn start_jobs(&mut self) {
        self.folders.start_search();
        for Document { place: Place { home, .. }, .. } in self.documents.values() {
            // The base waits for the first fit, and shares it.
            let is_due = |it: &Tracked| it.watch.look_up.is_due() && !it.is_calibrating();
            if !self.options.git || !self.projects.get(home).is_some_and(is_due) {
                continue;
            }
            let today = match home {
                Home::Revision(file, _) => file.parent().map(Root::of_folder).map(Home::Disk),
                _ => Some(home.clone()),
            };
            let today = today.and_then(|today| self.projects.get(&today)?.analysis.clone());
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
        }
    }

    fn outdate(&mut self, outdated: Outdated) {
        let (at, already) = self.refresh.unwrap_or((Instant::now() + GATHER, outdated));
        self.refresh = Some((at, already.max(outdated)));
    }

    pub fn refresh_at(&self) -> Option<Instant> {
        self.refresh.map(|(at, _)| at)
    }

    pub fn send_refresh(&mut self) {
        let Some((_, outdated)) = self.refresh.take_if(|(at, _)| *at <= Instant::now()) else {
            return;
        };
        self.outbox.notify("reqlens/changed", json!({}));
        let (can, names) = (self.abilities, outdated == Outdated::Names);
        for (method, is_wanted) in [
            ("workspace/codeLens/refresh", can.refreshes_lenses),
            ("workspace/semanticTokens/refresh", can.refreshes_tokens && names),
            ("workspace/inlayHint/refresh", can.refreshes_hints && names),
        ] {
            if is_wanted {
                self.outbox.request(method, None);
            }
        }
    }
}
