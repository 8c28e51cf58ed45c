//! Reads a project, and its history table, as they were in a commit.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::objects::{Object, incomplete};
use super::snapshot::Stores;
use super::{GitError, Hash, Repository, Snapshot};
use crate::analysis::Analysis;
use crate::diff;
use crate::estimate::HistoryFile;
use crate::project::{Project, SourceFile};
use crate::workspace::disk::{self, FileError};
use crate::workspace::history::{self, TABLE_LIMIT};
use crate::workspace::{FILE_LIMIT, Root, decode, read_source};

/// A project at one moment.
#[derive(Debug)]
pub struct Stored {
    pub root: Root,
    pub analysis: Analysis,
    pub history: Option<HistoryFile>,
    /// The figures leave these files out.
    pub unreadable: Vec<FileError>,
}

/// Keeps a `git` process until it is dropped, and reads no file again that has not changed.
pub struct Reader {
    pub(super) stores: Stores,
    /// The blob that each path last had, and its text.
    texts: FxHashMap<PathBuf, (Option<Hash>, Text)>,
}

/// A file's text, or what is wrong with it.
type Text = Result<Arc<str>, String>;

impl Reader {
    pub fn new(repository: &Repository) -> Self {
        Self { stores: Stores::new(repository), texts: FxHashMap::default() }
    }

    pub fn snapshot(&mut self, commit: &Hash) -> Result<Snapshot, GitError> {
        self.stores.snapshot(commit)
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
        let history = self.history(snapshot, root, &project)?;
        Ok(Stored::new(root, (project, unreadable), history, similar))
    }

    /// The part of a load that waits for git, for a caller that has other work to do meanwhile.
    pub fn read_files(&mut self, snapshot: &Snapshot, root: &Root) -> Result<(), GitError> {
        let is_new = |(path, blob): &&(PathBuf, Option<Hash>)| {
            blob.is_none() || self.texts.get(path).is_none_or(|(known, _)| known != blob)
        };
        let files = snapshot.projects.get(root).into_iter().flatten().filter(is_new);
        let (on_disk, new): (Vec<_>, Vec<_>) = files.partition(|file| snapshot.is_on_disk(&file.0));
        for (path, _) in on_disk {
            let text = read_source(root, path).map(|it| it.text).map_err(|error| error.problem);
            self.texts.insert(path.clone(), (None, text));
        }
        for files in new.chunk_by(|a, b| snapshot.holder(&a.0) == snapshot.holder(&b.0)) {
            let (top, commit) = snapshot.holder(&files[0].0).ok_or_else(incomplete)?;
            let name = |(path, blob): &&(PathBuf, Option<Hash>)| {
                blob.as_ref().map_or_else(|| name_in(commit, top, path), |blob| blob.0.clone())
            };
            let names: Vec<String> = files.iter().map(name).collect();
            let objects = self.stores.at(top)?.objects.read(&names, FILE_LIMIT)?;
            for ((path, blob), object) in files.iter().zip(objects) {
                if blob.is_some() && matches!(object, Object::Missing) {
                    return Err(incomplete());
                }
                let text = contents(object, FILE_LIMIT).and_then(|bytes| decode(&bytes));
                self.texts.insert(path.clone(), (blob.clone(), text));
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
            match self.texts.get_mut(file).map(|(_, text)| text) {
                Some(Ok(text)) => {
                    let path = root.relative(file);
                    // One allocation saves the memory, and makes every later comparison instant.
                    let is_same = |known: &&&Arc<str>| Arc::ptr_eq(known, text) || **known == text;
                    if let Some(&same) = known.get(&*path).filter(is_same) {
                        *text = same.clone();
                    }
                    sources.push(SourceFile { path: path.into(), text: text.clone() });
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

    fn history(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        project: &Project,
    ) -> Result<Option<HistoryFile>, GitError> {
        let Some(named) = &project.settings.history else { return Ok(None) };
        let on_disk = || history::read(root, &project.settings);
        let path = without_dots(&root.folder.join(&named.value));
        let holder = snapshot.holder(&path).filter(|_| !snapshot.is_on_disk(&path));
        let Some((top, commit)) = holder else { return Ok(on_disk()) };
        let store = self.stores.at(top)?;
        let object = store.objects.read_one(name_in(commit, top, &path), TABLE_LIMIT)?;
        // Hours are often confidential, and kept out of git. That table holds for every revision.
        if matches!(object, Object::Missing)
            && let Some(head) = store.repository.commit("HEAD")?
            && let Object::Missing = store.objects.read_one(name_in(&head, top, &path), 0)?
        {
            return Ok(on_disk());
        }
        let bytes = contents(object, TABLE_LIMIT);
        Ok(Some(bytes.and_then(|bytes| from_lfs(bytes, &store.repository)).map(Into::into)))
    }
}

fn name_in(commit: &Hash, top: &Path, path: &Path) -> String {
    let top = Root { folder: top.to_owned(), is_declared: false };
    format!("{}:{}", commit.as_str(), top.relative(path))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

fn contents(object: Object, limit: u64) -> Result<Vec<u8>, String> {
    match object {
        Object::Found { bytes, is_blob: true, .. } => Ok(bytes),
        Object::Found { .. } => Err("is not a regular file; name a file".to_owned()),
        Object::TooLarge => Err(disk::too_large(limit)),
        Object::Outside => Err("links to a file outside the repository".to_owned()),
        Object::Missing => Err("is not in that revision".to_owned()),
    }
}

/// Workbooks are often kept in Git LFS, where the commit holds only a pointer.
fn from_lfs(bytes: Vec<u8>, repository: &Repository) -> Result<Vec<u8>, String> {
    let pointed = bytes
        .strip_prefix(b"version https://git-lfs.github.com/spec/v1\noid sha256:")
        .and_then(|rest| Hash::parse(str::from_utf8(rest.get(..64)?).ok()?));
    let Some(Hash(id)) = pointed else { return Ok(bytes) };
    let path = repository.common_dir.join("lfs/objects").join(&id[..2]).join(&id[2..4]).join(&id);
    disk::read(&path, TABLE_LIMIT)
        .map_err(|_| "is in Git LFS and not downloaded; run `git lfs fetch --all`".to_owned())
}
