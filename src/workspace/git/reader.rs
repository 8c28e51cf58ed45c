//! Reads a project as it was in a commit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::objects::{Object, incomplete};
use super::store::{Store, Stores};
use super::{GitError, Hash, Repository, Snapshot, attribute};
use crate::analysis::Analysis;
use crate::diff;
use crate::estimate::HistoryFile;
use crate::language::BlockKind;
use crate::project::{Project, SourceFile};
use crate::syntax::split;
use crate::workspace::disk::FileError;
use crate::workspace::stand_in::{Cause, Effect, StandIn};
use crate::workspace::{FILE_LIMIT, Root, decode, read_source};

/// A project at one moment.
#[derive(Debug)]
pub struct Stored {
    pub root: Root,
    pub analysis: Analysis,
    pub history: Option<HistoryFile>,
    /// The figures leave these files out.
    pub unreadable: Vec<FileError>,
    pub stand_ins: Vec<StandIn>,
}

/// Keeps a `git` process until it is dropped, and reads no file again that has not changed.
pub struct Reader {
    pub(super) stores: Stores,
    /// Each folder of a commit, as the disk spells it.
    pub(super) spellings: FxHashMap<PathBuf, PathBuf>,
    /// The version that each path last had.
    files: FxHashMap<PathBuf, FileVersion>,
}

struct FileVersion {
    blob: Option<Hash>,
    /// Or what is wrong with it.
    text: Result<Arc<str>, String>,
    stand_in: Option<StandIn>,
}

impl Reader {
    pub fn new(repository: &Repository) -> Self {
        let (spellings, files) = Default::default();
        Self { stores: Stores::new(repository), spellings, files }
    }

    /// What the project `now`, at `root`, was in a commit, also if its folder has moved since.
    /// `still_exists` tells which of the commit's other projects cannot be it.
    pub fn counterpart(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        now: &Analysis,
        still_exists: impl Fn(&Root) -> bool,
    ) -> Result<Option<Stored>, GitError> {
        if let Some(same) = snapshot.roots().find(|old| old.folder == root.folder) {
            return self.load(snapshot, same, Some(now)).map(Some);
        }
        let mut gone = Vec::new();
        for old in snapshot.roots().filter(|old| !still_exists(old)) {
            gone.push(self.load(snapshot, old, Some(now))?);
        }
        let found = diff::most_alike(&now.project, gone.iter().map(|old| &old.analysis.project));
        Ok(found.map(|at| gone.swap_remove(at)))
    }

    /// Whatever is as in `similar` is shared with it, and not counted or learned again.
    pub fn load(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        similar: Option<&Analysis>,
    ) -> Result<Stored, GitError> {
        self.read_files(snapshot, root)?;
        let similar_project = similar.map(|similar| &similar.project);
        let (sources, unreadable) = self.sources(snapshot, root, similar_project);
        let project = Project::new(&root.name(), &sources, similar_project);
        let (history, table) = self.table(snapshot, root, &project.settings, similar)?;
        let mut stored = Stored::new(root, (project, unreadable), history, similar);
        let paths = snapshot.projects.get(root).into_iter().flatten();
        let files = paths.filter_map(|(path, _)| self.files.get(path)?.stand_in.clone());
        stored.stand_ins.extend(files.chain(table));
        Ok(stored)
    }

    /// The part of a load that waits for git, for a caller that has other work to do meanwhile.
    pub fn read_files(&mut self, snapshot: &Snapshot, root: &Root) -> Result<(), GitError> {
        let is_new = |(path, blob): &&(PathBuf, Option<Hash>)| {
            blob.is_none() || self.files.get(path).is_none_or(|known| known.blob != *blob)
        };
        let files = snapshot.projects.get(root).into_iter().flatten().filter(is_new);
        let (on_disk, new): (Vec<_>, Vec<_>) = files.partition(|file| snapshot.is_on_disk(&file.0));
        for (path, _) in on_disk {
            let text = read_source(root, path).map(|it| it.text).map_err(|error| error.problem);
            self.files.insert(path.clone(), FileVersion { blob: None, text, stand_in: None });
        }
        for files in new.chunk_by(|a, b| snapshot.holder(&a.0) == snapshot.holder(&b.0)) {
            let (top, commit) = snapshot.holder(&files[0].0).ok_or_else(incomplete)?;
            let store = self.stores.at(top)?;
            let blobs: Vec<_> = files.iter().filter_map(|file| Some(file.1.clone()?.0)).collect();
            let mut objects = store.objects.read(&blobs, FILE_LIMIT)?.into_iter();
            for (path, blob) in files {
                let object = match blob {
                    None => store.read_path(commit, path, FILE_LIMIT)?,
                    Some(_) => {
                        let found = objects.next().filter(|it| !matches!(it, Object::Missing));
                        found.ok_or_else(incomplete)?
                    }
                };
                let version = FileVersion::new(store, root, (path, blob.clone()), object)?;
                self.files.insert(path.clone(), version);
            }
        }
        Ok(())
    }

    fn sources(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        similar: Option<&Project>,
    ) -> (Vec<SourceFile>, Vec<FileError>) {
        let known: FxHashMap<&str, &Arc<str>> = similar
            .iter()
            .flat_map(|project| &project.files)
            .map(|file| (&*file.path, &file.text))
            .collect();
        let (mut sources, mut unreadable) = (self.beside_repository(root), Vec::new());
        for (file, _) in snapshot.projects.get(root).into_iter().flatten() {
            match self.files.get_mut(file).map(|version| &mut version.text) {
                Some(Ok(text)) => {
                    let path = root.relative(file);
                    // One allocation saves the memory, and makes every later comparison instant.
                    let is_same = |known: &&&Arc<str>| Arc::ptr_eq(known, text) || **known == text;
                    if let Some(&same) = known.get(&*path).filter(is_same) {
                        *text = same.clone();
                    }
                    sources.push(SourceFile::new(path, text.clone()));
                }
                Some(Err(problem)) => unreadable.push(FileError::new(file, problem.as_str())),
                None => {}
            }
        }
        (sources, unreadable)
    }

    /// A project may begin above its repository. Git knows no other version of those files.
    fn beside_repository(&self, root: &Root) -> Vec<SourceFile> {
        let top = &self.stores.main.top;
        let files = if root.folder.starts_with(top) { Vec::new() } else { root.files().0 };
        let outside = files.iter().filter(|file| !file.starts_with(top));
        outside.filter_map(|file| read_source(root, file).ok()).collect()
    }
}

impl FileVersion {
    /// Where the commit holds only a pointer or cipher text, the file on the disk stands in.
    fn new(
        store: &mut Store,
        root: &Root,
        (path, blob): (&Path, Option<Hash>),
        object: Object,
    ) -> Result<Self, GitError> {
        let bytes = store.contents(object, FILE_LIMIT);
        let text = bytes.as_deref().map_err(String::clone).and_then(decode);
        let is_filtered =
            || !text.as_deref().is_ok_and(is_requirements) && attribute(path, "filter").is_some();
        let cause = bytes
            .ok()
            .and_then(|bytes| Cause::of(&bytes).or_else(|| is_filtered().then_some(Cause::Filter)));
        let Some(cause) = cause else { return Ok(Self { blob, text, stand_in: None }) };
        let text = read_source(root, path).map(|copy| copy.text).map_err(|_| cause.problem());
        let is_staged = store.is_staged(path, blob.as_ref())?;
        let effect = if is_staged { Effect::SameText } else { Effect::HiddenChange };
        let stand_in = StandIn { path: path.to_owned(), cause, effect };
        // With no copy either, `text` reports it. A change is hidden all the same.
        let stand_in = (text.is_ok() || !is_staged).then_some(stand_in);
        Ok(Self { blob, text, stand_in })
    }
}

/// A filter may only tidy a file. What an encrypting one leaves has no block.
fn is_requirements(text: &str) -> bool {
    let is_comment = |line: &str| line.trim().is_empty() || line.trim().starts_with("//");
    text.lines().all(is_comment)
        || split(text).iter().any(|piece| piece.kind != BlockKind::Preamble)
}
