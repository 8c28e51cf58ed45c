//! Opening, editing and closing, and which project each document is part of.

use std::time::Instant;

use tower_lsp_server::ls_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::State;
use crate::server::buffer::Buffer;
use crate::server::place::{Home, Key, Place, spelled_like};
use crate::server::tracked::Tracked;

pub struct Document {
    /// As the client spelled it on opening.
    pub uri: Uri,
    pub version: i32,
    pub buffer: Buffer,
    pub place: Place,
    /// Its diagnostics are due at once.
    pub is_edited: bool,
}

impl State {
    pub fn open(&mut self, item: TextDocumentItem) {
        let key = Key::of(&item.uri);
        self.close(&item.uri);
        // Not every editor watches files, so this is a moment to look for what changed.
        self.is_disk_stale |= !self.projects.is_empty();
        let document = Document {
            place: self.place_for(&key),
            uri: item.uri,
            version: item.version,
            buffer: Buffer::new(&item.text),
            is_edited: true,
        };
        self.enter(&key, &document.place.home);
        self.documents.insert(key, document);
        self.is_git_stale = true;
        self.last_edit = Instant::now();
    }

    pub fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let Some(document) = self.documents.get_mut(&Key::of(&params.text_document.uri)) else {
            return;
        };
        for change in &params.content_changes {
            document.buffer.apply(change, self.abilities.unit);
        }
        (document.version, document.is_edited) = (params.text_document.version, true);
        if let Some(tracked) = self.projects.get_mut(&document.place.home) {
            tracked.is_stale = true;
        }
        self.last_edit = Instant::now();
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(document) = self.documents.remove(&Key::of(uri)) {
            self.leave(&document.place);
            self.is_disk_stale = true;
        }
    }

    /// A file that is open twice, once through a link, is part of its project once.
    fn place_for(&self, key: &Key) -> Place {
        let place = Place::of(key);
        let is_taken = self.documents.iter().any(|(other, it)| other != key && it.place == place);
        if is_taken { Place::alone(key) } else { place }
    }

    fn enter(&mut self, key: &Key, home: &Home) {
        let tracked = self.projects.entry(home.clone()).or_insert_with(|| {
            let spelled = home.root().map(|root| match key {
                Key::File(file) => spelled_like(&root.folder, file),
                Key::Other(_) => root.folder.clone(),
            });
            Tracked::new(home.clone(), spelled.unwrap_or_default())
        });
        tracked.is_stale = true;
    }

    fn leave(&mut self, place: &Place) {
        if let Some(tracked) = self.projects.get_mut(&place.home) {
            tracked.published.withdraw(&self.outbox, |path| *path == *place.path);
            tracked.is_stale = true;
        }
    }

    /// A `project.req` that comes or goes moves documents from one project to another.
    pub(super) fn rehouse(&mut self) {
        let keys: Vec<Key> = self.documents.keys().cloned().collect();
        for key in keys {
            let place = self.place_for(&key);
            let Some(document) = self.documents.get_mut(&key).filter(|it| it.place != place) else {
                continue;
            };
            document.is_edited = true;
            let former = std::mem::replace(&mut document.place, place.clone());
            self.leave(&former);
            self.enter(&key, &place.home);
        }
    }

    pub fn document_at(&self, home: &Home, path: &str) -> Option<&Document> {
        self.documents.values().find(|it| *it.place.path == *path && it.place.home == *home)
    }
}
