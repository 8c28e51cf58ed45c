//! A project's files and history table as they are stored, under the open buffers.

use std::cmp::Ordering;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::place::real_path;
use super::sources::StoredSources;
use crate::estimate::HistoryFile;
use crate::project::SourceFile;
use crate::spec::Settings;
use crate::workspace::{Root, history, is_req, on_disk, read_source};

/// When a file was written, and its length.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(SystemTime, u64);

impl Stamp {
    /// A file that was just written has none: on a coarse clock a second write could leave the
    /// same one.
    pub fn of(metadata: &Metadata) -> Option<Self> {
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
    pub sources: StoredSources,
    /// What is wrong with each `.req` file that the figures leave out, by its path in the project.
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

/// The order in which the command line reads files: `.req` files first, and by their full paths.
pub fn by_path(root: Option<&Root>, one: &str, other: &str) -> Ordering {
    let is_source = |path| !is_req(Path::new(path));
    let outside = root.filter(|_| is_outside(one) || is_outside(other));
    is_source(one).cmp(&is_source(other)).then_with(|| match outside {
        Some(root) => root.absolute(one).cmp(&root.absolute(other)),
        None => one.split('/').cmp(other.split('/')),
    })
}

/// Whether a source lies outside its project's folder.
pub fn is_outside(path: &str) -> bool {
    path.starts_with("../") || Path::new(path).is_absolute()
}

impl Stored {
    pub fn has(&self, root: Option<&Root>, path: &str) -> bool {
        self.files.binary_search_by(|file| by_path(root, &file.path, path)).is_ok()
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
        let gaps = std::mem::take(&mut self.sources.gaps);
        files.extend(self.sources.read(root, &files));
        let has_other_gaps = unreadable != self.unreadable || gaps != self.sources.gaps;
        let changed = has_other_gaps || !is_same(&files, &self.files);
        (self.files, self.unreadable) = (files, unreadable);
        self.changes += u32::from(changed);
        changed
    }

    /// Reads the sources when the settings have come to name others, and says whether they have.
    pub fn follow_sources(&mut self, root: &Root, settings: &Settings) -> bool {
        self.sources.follow(settings) && self.read_files(root)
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
