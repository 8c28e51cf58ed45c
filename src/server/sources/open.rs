//! Open files that are no `.req` files. Each is part of a project for as long as that project's
//! `Sources` name it. Otherwise it is a bystander, of which only the text is kept.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::import::{Document, Format};
use crate::project::SourceFile;
use crate::server::buffer::Buffer;
use crate::server::place::{Home, Key, Place, real_path, spelled_like};
use crate::server::state::State;
use crate::server::tracked::Tracked;
use crate::workspace::{Root, format_of, is_document, is_req, projects_with_source, recognise};

/// A file that may be a source.
pub struct Candidate {
    file: PathBuf,
    /// Set for one side of a diff view.
    revision: Option<String>,
    /// What the buffer's present text says.
    read: OnceLock<Result<Arc<Document>, String>>,
}

impl Candidate {
    pub fn of(key: &Key) -> Option<Self> {
        let (file, revision) = key.file()?;
        let is_text = format_of(&file).is_some_and(Format::is_text);
        is_text.then(|| Self { file: real_path(&file), revision, read: OnceLock::new() })
    }

    pub fn outdate(&mut self) {
        self.read.take();
    }

    /// An error says what is wrong and what to do.
    pub fn read(&self, path: &Arc<str>, buffer: &Buffer) -> Result<SourceFile, &str> {
        let read = || Ok(recognise(&self.file, buffer.whole()?.as_bytes())?.into());
        let document = self.read.get_or_init(read).as_ref().map_err(String::as_str)?;
        let text = document.text.clone();
        Ok(SourceFile { path: path.clone(), text, document: Some(document.clone()) })
    }
}

/// Whether a buffer is read as a `.req` file unless it is a source. `language` is the editor's word.
pub fn is_meant_as_req(key: &Key, language: Option<&str>) -> bool {
    match key.file() {
        _ if language == Some("req") => true,
        Some((file, _)) if is_req(&file) => true,
        Some((file, _)) if is_document(&file) => false,
        _ => language != Some("markdown"),
    }
}

/// The folder of the project that has a file among its sources, for a plugin that has yet to
/// decide whether to start a server. It reads no more than settings.
pub fn project_of(file: &Path) -> Option<PathBuf> {
    projects_with_source(&real_path(file)).into_iter().next().map(|root| root.folder)
}

impl State {
    /// Where several projects name a source, it is shown as part of the innermost around it.
    pub fn home_of_source(&self, file: &Path) -> Option<&Root> {
        let having = self.projects.values().filter(|tracked| tracked.stored.sources.has(file));
        having.filter_map(|tracked| tracked.home.root()).min_by_key(|root| {
            Reverse(file.starts_with(&root.folder).then_some(root.folder.as_os_str().len()))
        })
    }

    pub fn place_of_source(&self, Candidate { file, revision, .. }: &Candidate) -> Option<Place> {
        let root = self.home_of_source(file)?;
        Some(match revision {
            Some(name) => Place::in_revision(file, name, &root.folder),
            None => Place { path: root.relative(file).into(), home: Home::Disk(root.clone()) },
        })
    }

    /// Loads the project that names a file which is being opened, if there is one.
    pub fn load_home_of(&mut self, Candidate { file, .. }: &Candidate, uri: &str) {
        let has_all_projects = self.folders.has_searched(file) && self.next_found().is_none();
        let may_be_new = !has_all_projects || {
            let around = Root::of_folder(file);
            around.is_declared && !self.projects.contains_key(&Home::Disk(around))
        };
        if !may_be_new || self.home_of_source(file).is_some() {
            return;
        }
        if let Some(root) = projects_with_source(file).into_iter().next() {
            let folder = Some(spelled_like(&root.folder, uri));
            let new = |home: &Home| Tracked::new(home.clone(), folder, &self.events);
            self.projects.entry(Home::Disk(root)).or_insert_with_key(new);
        }
    }
}
