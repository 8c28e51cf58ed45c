//! Which files make which project in a commit, by the rule that holds on the disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::objects::incomplete;
use super::store::Store;
use super::tree::Tree;
use super::{GitError, Hash, Reader};
use crate::project::is_project_file;
use crate::workspace::{Root, names};

/// The projects of one commit. Folders are spelled as in the work tree.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// Each project's files in order, with their blobs. A link has none.
    pub(super) projects: BTreeMap<Root, Vec<(PathBuf, Option<Hash>)>>,
    /// The top folder and the commit of the repository, and then of each submodule.
    pub(super) commits: Vec<(PathBuf, Hash)>,
    /// The submodules that are not checked out, or lack their commit.
    pub(super) absent: Vec<(PathBuf, Hash)>,
    /// The top folder and the tree of each of those commits.
    pub(super) trees: Vec<(PathBuf, Arc<Tree>)>,
    /// Set for a sparse checkout, where the commit only supplies these files, which the disk lacks.
    pub(super) left_out: Option<FxHashSet<PathBuf>>,
}

impl Snapshot {
    pub fn roots(&self) -> impl Iterator<Item = &Root> {
        self.projects.keys()
    }

    pub(super) fn is_on_disk(&self, path: &Path) -> bool {
        self.left_out.is_some() && path.exists()
    }

    /// The innermost repository that holds a path, and its commit.
    pub(super) fn holder(&self, path: &Path) -> Option<&(PathBuf, Hash)> {
        self.commits.iter().rfind(|(top, _)| path.starts_with(top))
    }
}

pub(super) fn is_checked_out(submodule: &Path) -> bool {
    submodule.join(".git").exists()
        && dunce::canonicalize(submodule).is_ok_and(|real| real == submodule)
}

impl Reader {
    pub fn snapshot(&mut self, commit: &Hash) -> Result<Snapshot, GitError> {
        let top = self.stores.main.top.clone();
        let above = top.parent().map(Root::of_folder).filter(|root| root.is_declared);
        let mut walk = Walk { reader: self, found: Snapshot::default() };
        if !walk.repository(&top, commit, above.as_ref())? {
            return Err(incomplete());
        }
        walk.found.projects.values_mut().for_each(|files| files.sort_by(|a, b| a.0.cmp(&b.0)));
        Ok(walk.found)
    }
}

struct Walk<'a> {
    reader: &'a mut Reader,
    found: Snapshot,
}

impl Walk<'_> {
    /// Returns whether the repository has the commit.
    fn repository(
        &mut self,
        top: &Path,
        commit: &Hash,
        declared: Option<&Root>,
    ) -> Result<bool, GitError> {
        let Store { objects, trees, .. } = self.reader.stores.at(top)?;
        let Some(tree) = trees.of_commit(objects, commit)? else { return Ok(false) };
        self.found.commits.push((top.to_owned(), commit.clone()));
        self.found.trees.push((top.to_owned(), tree.clone()));
        self.folder(&tree, top, declared).map(|()| true)
    }

    /// A commit's files are all tracked, so `.gitignore` leaves none of them out.
    fn folder(&mut self, tree: &Tree, folder: &Path, above: Option<&Root>) -> Result<(), GitError> {
        let is_declared = tree.files.iter().any(|(name, _)| is_project_file(name));
        let here = Root { folder: folder.to_owned(), is_declared };
        let declared = if is_declared { Some(&here) } else { above };
        if !tree.files.is_empty() {
            let files = tree.files.iter().map(|(name, blob)| (folder.join(name), blob.clone()));
            self.found.projects.entry(declared.unwrap_or(&here).clone()).or_default().extend(files);
        }
        for (name, inner) in tree.folders.iter().filter(|(_, inner)| inner.has_projects) {
            let path = self.reader.spelled(tree, folder, name);
            self.folder(inner, &path, declared)?;
        }
        for (name, commit) in &tree.submodules {
            let path = self.reader.spelled(tree, folder, name);
            if !(is_checked_out(&path) && self.repository(&path, commit, declared)?) {
                self.found.absent.push((path, commit.clone()));
            }
        }
        Ok(())
    }
}

impl Reader {
    /// The disk's spelling of a folder, unless the tree has another folder that is spelled so.
    pub(super) fn spelled(&mut self, tree: &Tree, parent: &Path, name: &str) -> PathBuf {
        let own = parent.join(name);
        let known = self.spellings.entry(own.clone());
        let found = known.or_insert_with(|| names::entry(parent, name));
        let is_taken = || tree.folders.iter().any(|(other, _)| found.ends_with(other));
        if *found == own || is_taken() { own } else { found.clone() }
    }
}
