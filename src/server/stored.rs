//! A project's files and history table as they are stored, under the open buffers.

use std::cmp::Ordering;
use std::fs::Metadata;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::place::real_path;
use crate::estimate::HistoryFile;
use crate::project::SourceFile;
use crate::spec::Settings;
use crate::workspace::{Root, history, on_disk, read_source};

/// When a file was written, and its length.
#[derive(Clone, Copy, PartialEq)]
struct Stamp(SystemTime, u64);

impl Stamp {
    /// A file that was just written has none: on a coarse clock a second write could leave the
    /// same one.
    fn of(metadata: &Metadata) -> Option<Self> {
        const COARSEST_CLOCK: Duration = Duration::from_secs(2);
        let written = metadata.modified().ok()?;
        let is_recent = written.elapsed().is_ok_and(|age| age < COARSEST_CLOCK);
        (!is_recent).then_some(Self(written, metadata.len()))
    }
}

#[derive(Default)]
pub struct Stored {
    /// In the order of [`by_path`].
    pub files: Vec<SourceFile>,
    /// What is wrong with each file that the figures leave out, by its path in the project.
    pub unreadable: Vec<(String, String)>,
    pub history: Option<HistoryFile>,
    /// How often the files or the table have been found changed.
    pub changes: u32,
    known: FxHashMap<PathBuf, (Stamp, SourceFile)>,
    /// The value of `History` that `history` was read for.
    table: Option<String>,
    pub table_path: Option<PathBuf>,
    table_stamp: Option<Stamp>,
}

/// The order in which the command line reads files.
pub fn by_path(one: &str, other: &str) -> Ordering {
    one.split('/').cmp(other.split('/'))
}

impl Stored {
    pub fn has(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| by_path(&file.path, path)).is_ok()
            || self.unreadable.iter().any(|(unreadable, _)| unreadable == path)
    }

    /// Reads the files that changed on the disk, and says whether any did.
    pub fn read_files(&mut self, root: &Root) -> bool {
        let (paths, mut errors) =
            if root.folder.is_dir() { root.files() } else { Default::default() };
        let stat = |path: PathBuf| (path.metadata().ok(), path);
        let mut paths: Vec<_> = paths.into_iter().map(stat).collect();
        if let Some(refusal) =
            root.too_large(paths.iter().filter_map(|(it, _)| it.as_ref()).map(Metadata::len))
        {
            (paths, errors) = (Vec::new(), vec![refusal]);
        }
        let read = |(metadata, path): (Option<Metadata>, PathBuf)| {
            let stamp = metadata.as_ref().and_then(Stamp::of);
            let known = self.known.get(&path).filter(|(known, _)| Some(*known) == stamp);
            let source = known.map_or_else(|| read_source(root, &path), |(_, it)| Ok(it.clone()));
            source.map(|source| (path, stamp, source))
        };
        // Starting the thread pool takes longer than reading a few files does.
        let results: Vec<_> = match paths.len().saturating_sub(self.known.len()) {
            ..32 => paths.into_iter().map(read).collect(),
            _ => paths.into_par_iter().map(read).collect(),
        };
        self.known.clear();
        let mut files = Vec::new();
        for result in results {
            match result {
                Ok((path, stamp, source)) => {
                    self.known.extend(stamp.map(|stamp| (path, (stamp, source.clone()))));
                    files.push(source);
                }
                Err(error) => errors.push(error),
            }
        }
        let unreadable: Vec<_> =
            errors.into_iter().map(|error| (root.relative(&error.path), error.problem)).collect();
        let changed = !is_same(&files, &self.files) || unreadable != self.unreadable;
        (self.files, self.unreadable) = (files, unreadable);
        self.changes += u32::from(changed);
        changed
    }

    /// Reads the table when the settings have come to name another one.
    pub fn follow_history(&mut self, root: &Root, settings: &Settings) {
        if self.table.as_ref() != settings.history.as_ref().map(|named| &named.value) {
            self.table_stamp = None;
            self.read_history(root, settings);
        }
    }

    /// Says whether the table changed.
    pub fn read_history(&mut self, root: &Root, settings: &Settings) -> bool {
        self.table = settings.history.as_ref().map(|named| named.value.clone());
        self.table_path = self.table.as_ref().map(|table| real_path(&on_disk(&root.folder, table)));
        let stamp = self.table_path.as_ref().and_then(|path| Stamp::of(&path.metadata().ok()?));
        if stamp.is_some() && stamp == self.table_stamp {
            return false;
        }
        self.table_stamp = stamp;
        let history = history::read(root, settings);
        let changed = history != self.history;
        if changed {
            self.history = history;
            self.changes += 1;
        }
        changed
    }
}

fn is_same(one: &[SourceFile], other: &[SourceFile]) -> bool {
    let same_text = |one: &str, other: &str| std::ptr::eq(one, other) || one == other;
    one.len() == other.len()
        && (one.iter().zip(other))
            .all(|(one, other)| one.path == other.path && same_text(&one.text, &other.text))
}
