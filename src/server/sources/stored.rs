//! One project's sources as they are on the disk.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::import::Format;
use crate::project::{BlockId, Project, SourceFile};
use crate::server::stored::Stamp;
use crate::spec::Settings;
use crate::text::{Diagnostic, Severity};
use crate::workspace::disk::FileError;
use crate::workspace::{Root, Sources, format_of, gap as unread_part, read_document};

/// An error says what is wrong and what to do.
type Read = Result<SourceFile, String>;

#[derive(Default)]
pub struct StoredSources {
    /// Those that name them, which may be unsaved. `None` until the first reading.
    settings: Option<Settings>,
    named: Sources,
    /// Every file that was found. Errors are kept too: finding that a PDF is a scan is slow.
    known: FxHashMap<PathBuf, (Option<Stamp>, Read)>,
    pub gaps: Vec<Gap>,
}

/// A file that the figures leave out in whole or in part, or an entry of `Sources` that finds none.
#[derive(PartialEq)]
pub struct Gap {
    entry: usize,
    pub path: String,
    problem: String,
    /// Not for a file in another format that merely lies in a folder of sources.
    pub is_error: bool,
}

impl StoredSources {
    /// Says whether these settings name other sources, which are then to be read.
    pub fn follow(&mut self, settings: &Settings) -> bool {
        fn entries(settings: &Settings) -> impl Iterator<Item = &String> {
            settings.sources.iter().map(|entry| &entry.value)
        }
        let is_same = self.settings.as_ref().is_some_and(|old| entries(old).eq(entries(settings)));
        if !is_same {
            self.settings = Some(settings.clone());
        }
        !is_same
    }

    /// Reads those that changed, and returns all. `own` are the project's `.req` files.
    pub fn read(&mut self, root: &Root, own: &[SourceFile]) -> Vec<SourceFile> {
        let settings = self.settings.get_or_insert_with(|| Project::settings_of(own));
        self.named = Sources::new(root, settings);
        let mut found = self.named.on_disk(root);
        let texts = found.files.iter().filter(|it| format_of(it).is_some_and(Format::is_text));
        if let Some(refusal) =
            root.too_large(texts.filter_map(|it| Some(it.metadata().ok()?.len())))
        {
            (found.files, found.errors) = (Vec::new(), vec![refusal]);
        }
        let read = |path: PathBuf| (self.read_one(root, &path), path);
        // Starting the thread pool takes longer than looking at files that are known.
        let results: Vec<_> = match found.files.len().saturating_sub(self.known.len()) {
            ..2 => found.files.into_iter().map(read).collect(),
            _ => found.files.into_par_iter().map(read).collect(),
        };
        self.known.clear();
        let mut files = Vec::new();
        for ((stamp, result), path) in results {
            match &result {
                Ok(file) => {
                    found.errors.extend(unread_part(&path, file));
                    files.push(file.clone());
                }
                Err(problem) => found.errors.push(FileError::new(&path, problem)),
            }
            self.known.insert(path, (stamp, result));
        }
        let gap = |error: FileError, is_error| Gap {
            entry: self.named.entry_of(root, &error.path).unwrap_or(0),
            path: root.relative(&error.path),
            problem: error.problem,
            is_error,
        };
        let errors = found.errors.into_iter().map(|error| gap(error, true));
        self.gaps = errors.chain(found.skipped.into_iter().map(|it| gap(it, false))).collect();
        files
    }

    fn read_one(&self, root: &Root, path: &Path) -> (Option<Stamp>, Read) {
        let stamp = path.metadata().ok().as_ref().and_then(Stamp::of);
        if let Some(known) = self.known.get(path).filter(|it| stamp.is_some() && it.0 == stamp) {
            return known.clone();
        }
        let result = read_document(root, path).map_err(|error| error.problem);
        // A file that Word has locked becomes readable with the same stamp.
        (stamp.filter(|_| result.is_ok() || File::open(path).is_ok()), result)
    }

    /// Whether a file is one of them, or will be once it is saved.
    pub fn has(&self, file: &Path) -> bool {
        self.named.names(file) && (self.known.contains_key(file) || !file.exists())
    }

    /// Whether a change to this file or folder may change them.
    pub fn may_follow_from(&self, path: &Path) -> bool {
        self.named.names(path)
            || self.named.bases().any(|base| base.starts_with(path))
            || self.named.may_lie_in(path) && self.known.keys().any(|file| file.starts_with(path))
    }
}

impl Gap {
    /// It is shown at its entry of `Sources`, as nobody opens a Word file in a text editor.
    pub fn finding(&self, project: &Project) -> Option<(BlockId, Diagnostic)> {
        let finding = Diagnostic {
            rule: "unreadable-file",
            severity: if self.is_error { Severity::Error } else { Severity::Warning },
            span: project.settings.sources.get(self.entry)?.span,
            message: format!("{}: {}", self.path, self.problem),
            fixes: Vec::new(),
        };
        Some((project.settings_block?, finding))
    }
}
