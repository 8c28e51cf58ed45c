//! Which files make which project in a commit, by the rule that holds on the disk.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::objects::{Object, Objects, incomplete};
use super::tree::{Tree, Trees};
use super::{GitError, Hash, Repository};
use crate::project::PROJECT_FILE;
use crate::workspace::{FILE_LIMIT, Root};

/// The projects of one commit. Paths are as they would be in the work tree.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// Each project's files in order, with their blobs. A link has none.
    pub(super) projects: BTreeMap<Root, Vec<(PathBuf, Option<Hash>)>>,
    /// The top folder and the commit of the repository, and then of each submodule.
    pub(super) commits: Vec<(PathBuf, Hash)>,
    /// Set for a sparse checkout, where the commit only supplies the files that the disk lacks.
    pub(super) is_work_tree: bool,
}

impl Snapshot {
    pub fn roots(&self) -> impl Iterator<Item = &Root> {
        self.projects.keys()
    }

    pub(super) fn is_on_disk(&self, path: &Path) -> bool {
        self.is_work_tree && path.exists()
    }

    /// The innermost repository that holds a path, and its commit.
    pub(super) fn holder(&self, path: &Path) -> Option<&(PathBuf, Hash)> {
        self.commits.iter().rfind(|(top, _)| path.starts_with(top))
    }
}

/// The objects of one repository or submodule.
pub struct Store {
    pub repository: Repository,
    pub objects: Objects,
    trees: Trees,
}

/// The stores that have been opened, by their top folders.
pub struct Stores {
    pub main: Repository,
    opened: BTreeMap<PathBuf, Store>,
}

impl Stores {
    pub fn new(main: &Repository) -> Self {
        Self { main: main.clone(), opened: BTreeMap::new() }
    }

    pub fn at(&mut self, top: &Path) -> Result<&mut Store, GitError> {
        Ok(match self.opened.entry(top.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(free) => {
                let repository = if top == self.main.top {
                    self.main.clone()
                } else {
                    Repository::find(top, self.main.fetch)?
                };
                let objects = Objects::start(&repository)?;
                free.insert(Store { repository, objects, trees: Trees::default() })
            }
        })
    }

    pub fn snapshot(&mut self, commit: &Hash) -> Result<Snapshot, GitError> {
        let top = self.main.top.clone();
        let above = top.parent().map(Root::of_folder).filter(|root| root.is_declared);
        let mut walk = Walk { stores: self, found: Snapshot::default() };
        if !walk.repository(&top, commit, above.as_ref())? {
            return Err(incomplete());
        }
        walk.found.projects.values_mut().for_each(|files| files.sort_by(|a, b| a.0.cmp(&b.0)));
        Ok(walk.found)
    }
}

struct Walk<'a> {
    stores: &'a mut Stores,
    found: Snapshot,
}

/// Where a walk is.
#[derive(Clone, Copy)]
struct Place<'a> {
    top: &'a Path,
    folder: &'a Path,
    declared: Option<&'a Root>,
    /// The `.gitignore` files above, the innermost first.
    ignores: &'a [&'a Gitignore],
}

impl Walk<'_> {
    /// Returns whether the repository has the commit.
    fn repository(
        &mut self,
        top: &Path,
        commit: &Hash,
        declared: Option<&Root>,
    ) -> Result<bool, GitError> {
        let Store { objects, trees, .. } = self.stores.at(top)?;
        let Some(tree) = trees.of_commit(objects, commit)? else { return Ok(false) };
        self.found.commits.push((top.to_owned(), commit.clone()));
        self.folder(&tree, Place { top, folder: top, declared, ignores: &[] }).map(|()| true)
    }

    fn folder(&mut self, tree: &Tree, place: Place) -> Result<(), GitError> {
        let own = tree.gitignore.as_ref().map(|blob| self.gitignore(blob, place)).transpose()?;
        let ignores: Vec<&Gitignore> = own.iter().chain(place.ignores.iter().copied()).collect();
        let kept = |name: &str, is_folder: bool| {
            let path = place.folder.join(name);
            let mut verdicts = ignores.iter().map(|rules| rules.matched(&path, is_folder));
            let verdict = verdicts.find(|verdict| !verdict.is_none());
            (!verdict.is_some_and(|verdict| verdict.is_ignore())).then_some(path)
        };
        let is_declared = tree.files.iter().any(|(name, _)| name == PROJECT_FILE);
        let here = Root { folder: place.folder.to_owned(), is_declared };
        let declared = if is_declared { Some(&here) } else { place.declared };
        let file = |(name, blob): &(String, Option<Hash>)| Some((kept(name, false)?, blob.clone()));
        let files: Vec<_> = tree.files.iter().filter_map(file).collect();
        if !files.is_empty() {
            self.found.projects.entry(declared.unwrap_or(&here).clone()).or_default().extend(files);
        }
        for (name, inner) in &tree.folders {
            if let Some(folder) = &kept(name, true) {
                self.folder(inner, Place { folder, declared, ignores: &ignores, ..place })?;
            }
        }
        for (name, commit) in &tree.submodules {
            if let Some(folder) = kept(name, true) {
                self.submodule(&folder, commit, declared)?;
            }
        }
        Ok(())
    }

    /// One that is not checked out has no files in the work tree either.
    fn submodule(
        &mut self,
        folder: &Path,
        commit: &Hash,
        declared: Option<&Root>,
    ) -> Result<(), GitError> {
        let is_checked_out = folder.join(".git").exists()
            && dunce::canonicalize(folder).is_ok_and(|real| real == folder);
        if !is_checked_out || self.repository(folder, commit, declared)? {
            return Ok(());
        }
        match crate::workspace::targets(&[folder.to_owned()]) {
            Err(_) => Ok(()),
            Ok(_) => Err(GitError(format!(
                "the submodule {} holds `.req` files and lacks commit {}; fetch it there",
                crate::workspace::disk::shown(folder),
                commit.short()
            ))),
        }
    }

    fn gitignore(&mut self, blob: &Hash, place: Place) -> Result<Gitignore, GitError> {
        let object = self.stores.at(place.top)?.objects.read_one(blob.0.clone(), FILE_LIMIT)?;
        let Object::Found { bytes, .. } = object else { return Err(incomplete()) };
        let mut rules = GitignoreBuilder::new(place.folder);
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            // Git, too, passes over a pattern that it cannot read.
            let _ = rules.add_line(None, line);
        }
        Ok(rules.build().unwrap_or_else(|_| Gitignore::empty()))
    }
}
