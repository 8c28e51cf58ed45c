//! Reads a project as it was in a commit.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::documents::Documents;
use super::objects::{Object, incomplete};
use super::store::{Store, Stores};
use super::{GitError, Hash, Repository, Snapshot, attribute};
use crate::analysis::Analysis;
use crate::diff;
use crate::estimate::HistoryFile;
use crate::import::Format;
use crate::language::BlockKind;
use crate::project::{Project, SourceFile};
use crate::syntax::split;
use crate::workspace::disk::FileError;
use crate::workspace::load::Files;
use crate::workspace::stand_in::{Cause, Effect, StandIn};
use crate::workspace::{
    FILE_LIMIT, Root, Sources, decode, documents, format_of, read_document, read_source,
};

/// A project at one moment.
#[derive(Debug)]
pub struct Stored {
    pub root: Root,
    pub analysis: Analysis,
    pub history: Option<HistoryFile>,
    /// The figures leave these files out.
    pub unreadable: Vec<FileError>,
    /// The documents in a format that is not read.
    pub skipped: Vec<FileError>,
    pub stand_ins: Vec<StandIn>,
    /// What else a reader of its figures should know.
    pub notes: Vec<String>,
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
    file: Result<SourceFile, String>,
    stand_in: Option<StandIn>,
}

/// The files of a similar project, by their paths.
type Known<'a> = FxHashMap<&'a str, SourceFile>;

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
        let similar_project = similar.map(|similar| &similar.project);
        let known = similar_project.iter().flat_map(|project| &project.files);
        let known: Known = known.map(|file| (&*file.path, file.source())).collect();
        let mut files = Files { sources: self.beside_repository(root), ..Files::default() };
        let listed = snapshot.projects.get(root).map_or(&[][..], |files| files);
        self.read(snapshot, root, listed, &known)?;
        let mut stand_ins = self.take(root, listed.iter().map(|it| &it.0), &known, &mut files);

        let sources = Sources::new(root, &Project::settings_of(&files.sources));
        let Documents { found, committed } = self.documents(snapshot, root, &sources);
        self.read(snapshot, root, &committed, &known)?;
        let is_committed = |path: &PathBuf| committed.binary_search_by(|it| it.0.cmp(path)).is_ok();
        for path in found.files.iter().filter(|path| !is_committed(path)) {
            let stand_in =
                StandIn { path: path.clone(), cause: Cause::NotInGit, effect: Effect::SameText };
            let stand_in = snapshot.left_out.is_none().then_some(stand_in);
            self.files
                .insert(path.clone(), FileVersion { stand_in, ..FileVersion::on_disk(root, path) });
        }
        stand_ins.extend(self.take(root, found.files.iter(), &known, &mut files));
        files.unreadable.extend(found.errors);

        let project = Project::new(&root.name(), &files.sources, similar_project);
        let (history, table) = self.table(snapshot, root, &project.settings, similar)?;
        let mut stored = Stored::new(root, (project, files.unreadable), history, similar);
        stored.skipped = found.skipped;
        stored.stand_ins.extend(stand_ins.into_iter().chain(table));
        Ok(stored)
    }

    /// The part of a load that waits for git, for a caller that has other work to do meanwhile.
    pub fn read_files(&mut self, snapshot: &Snapshot, root: &Root) -> Result<(), GitError> {
        let listed = snapshot.projects.get(root).map_or(&[][..], |files| files);
        self.read(snapshot, root, listed, &Known::default())
    }

    fn read(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        listed: &[(PathBuf, Option<Hash>)],
        known: &Known,
    ) -> Result<(), GitError> {
        let is_new = |(path, blob): &&(PathBuf, Option<Hash>)| {
            blob.is_none() || self.files.get(path).is_none_or(|known| known.blob != *blob)
        };
        let files = listed.iter().filter(is_new);
        let (on_disk, new): (Vec<_>, Vec<_>) = files.partition(|file| snapshot.is_on_disk(&file.0));
        for (path, _) in on_disk {
            self.files.insert(path.clone(), FileVersion::on_disk(root, path));
        }
        let goes_with =
            |a: &Path, b: &Path| snapshot.holder(a) == snapshot.holder(b) && limit(a) == limit(b);
        for files in new.chunk_by(|a, b| goes_with(&a.0, &b.0)) {
            let (top, commit) = snapshot.holder(&files[0].0).ok_or_else(incomplete)?;
            let (store, limit) = (self.stores.at(top)?, limit(&files[0].0));
            let blobs: Vec<_> = files.iter().filter_map(|file| Some(file.1.clone()?.0)).collect();
            let mut objects = store.objects.read(&blobs, limit)?.into_iter();
            let mut contents = Vec::new();
            for (path, blob) in files {
                let object = match blob {
                    None => store.read_path(commit, path, limit)?,
                    Some(_) => {
                        let found = objects.next().filter(|it| !matches!(it, Object::Missing));
                        found.ok_or_else(incomplete)?
                    }
                };
                contents.push((path, blob, store.contents(object, limit)));
            }
            let parse = |(path, blob, bytes): (&'_ PathBuf, &Option<Hash>, _)| {
                (path.clone(), blob.clone(), parse(root, path, bytes, known))
            };
            for (path, blob, (file, cause)) in
                contents.into_par_iter().map(parse).collect::<Vec<_>>()
            {
                let version = match cause {
                    Some(cause) => FileVersion::standing_in(store, root, (&path, blob), cause)?,
                    None => FileVersion { blob, file, stand_in: None },
                };
                self.files.insert(path, version);
            }
        }
        Ok(())
    }

    /// Adds files that have been read, and returns the copies that stand in for some of them.
    fn take<'a>(
        &mut self,
        root: &Root,
        paths: impl Iterator<Item = &'a PathBuf>,
        known: &Known,
        files: &mut Files,
    ) -> Vec<StandIn> {
        let mut stand_ins = Vec::new();
        for path in paths {
            let Some(version) = self.files.get_mut(path) else { continue };
            stand_ins.extend(version.stand_in.clone());
            match &mut version.file {
                Ok(file) => {
                    // A project's folder may be another from one commit to the next.
                    file.path = root.relative(path).into();
                    // One allocation saves the memory, and makes every later comparison instant.
                    if let Some(same) = known.get(&*file.path).filter(|it| it.text == file.text) {
                        file.clone_from(same);
                    }
                    files.unreadable.extend(documents::gap(path, file));
                    files.sources.push(file.clone());
                }
                Err(problem) => files.unreadable.push(FileError::new(path, problem.as_str())),
            }
        }
        stand_ins
    }

    /// A project may begin above its repository. Git knows no other version of those files.
    fn beside_repository(&self, root: &Root) -> Vec<SourceFile> {
        let top = &self.stores.main.top;
        let files = if root.folder.starts_with(top) { Vec::new() } else { root.files().0 };
        let outside = files.iter().filter(|file| !file.starts_with(top));
        outside.filter_map(|file| read_source(root, file).ok()).collect()
    }
}

fn limit(path: &Path) -> u64 {
    format_of(path).map_or(FILE_LIMIT, Format::limit)
}

/// A file, and why the commit holds only a pointer or cipher text for it, if it does.
fn parse(
    root: &Root,
    path: &Path,
    bytes: Result<Vec<u8>, String>,
    known: &Known,
) -> (Result<SourceFile, String>, Option<Cause>) {
    let bytes = match bytes {
        Ok(bytes) => bytes,
        Err(problem) => return (Err(problem), None),
    };
    let relative = root.relative(path);
    let file = match format_of(path) {
        Some(_) => documents::parse(root, path, &bytes, known.get(&*relative)),
        None => decode(&bytes).map(|text| SourceFile::new(relative, text)),
    };
    let is_legible = file.as_ref().is_ok_and(|file| match &file.document {
        Some(document) => !document.items.is_empty() || file.text.trim().contains(' '),
        None => is_requirements(&file.text),
    });
    let is_filtered = || !is_legible && attribute(path, "filter").is_some();
    (file, Cause::of(&bytes).or_else(|| is_filtered().then_some(Cause::Filter)))
}

impl FileVersion {
    fn on_disk(root: &Root, path: &Path) -> Self {
        let read = if format_of(path).is_some() { read_document } else { read_source };
        Self { blob: None, file: read(root, path).map_err(|error| error.problem), stand_in: None }
    }

    /// The file on the disk, in place of one that the commit cannot give.
    fn standing_in(
        store: &mut Store,
        root: &Root,
        (path, blob): (&Path, Option<Hash>),
        cause: Cause,
    ) -> Result<Self, GitError> {
        let file = Self::on_disk(root, path).file.map_err(|_| cause.problem());
        let is_staged = store.is_staged(path, blob.as_ref())?;
        let effect = if is_staged { Effect::SameText } else { Effect::HiddenChange };
        let stand_in = StandIn { path: path.to_owned(), cause, effect };
        // With no copy either, `file` reports it. A change is hidden all the same.
        let stand_in = (file.is_ok() || !is_staged).then_some(stand_in);
        Ok(Self { blob, file, stand_in })
    }
}

/// A filter may only tidy a file. What an encrypting one leaves has no block.
fn is_requirements(text: &str) -> bool {
    let is_comment = |line: &str| line.trim().is_empty() || line.trim().starts_with("//");
    text.lines().all(is_comment)
        || split(text).iter().any(|piece| piece.kind != BlockKind::Preamble)
}
