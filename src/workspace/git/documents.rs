//! Finds a project's `Sources` in a commit.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::tree::Tree;
use super::{Hash, Reader, Snapshot};
use crate::workspace::discover::is_ignored;
use crate::workspace::sources::Found;
use crate::workspace::{Root, Sources};

type Listed = (PathBuf, Option<Hash>);

/// The documents of one version of a project.
pub struct Documents {
    pub found: Found,
    /// Those of `found` that the commit has, with their blobs. The others are on the disk.
    pub committed: Vec<Listed>,
}

impl Reader {
    pub(super) fn documents(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        sources: &Sources,
    ) -> Documents {
        let mut committed = Vec::new();
        for (top, tree) in &snapshot.trees {
            self.collect(tree, top, sources, &mut committed);
        }
        if let Some(left_out) = &snapshot.left_out {
            committed.retain(|(path, _)| left_out.contains(path));
        }
        // A client's document is often kept out of git. Then it holds for every revision.
        let is_on_disk = |base: &Path| {
            let is_committed = committed.iter().any(|(path, _)| path.starts_with(base));
            snapshot.left_out.is_some()
                || snapshot.holder(base).is_none()
                || !is_committed && is_ignored(base)
        };
        let (mut files, errors) = sources.walk(root, is_on_disk);
        files.extend(committed.iter().map(|(path, _)| path.clone()));
        let found = sources.sort_out(root, files, errors);
        committed.retain(|(path, _)| found.files.binary_search(path).is_ok());
        committed.sort_by(|one, other| one.0.cmp(&other.0));
        Documents { found, committed }
    }

    /// The documents below a project's folder that are on the disk, and not in a commit.
    pub fn new_documents(&mut self, base: &Snapshot, root: &Root) -> Vec<PathBuf> {
        let all = Sources::of_paths(std::slice::from_ref(&root.folder));
        let mut old = Vec::new();
        for (top, tree) in &base.trees {
            self.collect(tree, top, &all, &mut old);
        }
        let old: FxHashSet<PathBuf> = old.into_iter().map(|(path, _)| path).collect();
        let mut files = all.on_disk(root).files;
        // Those of a project inside this one are its own affair.
        files.retain(|file| !old.contains(file) && Root::of_folder(file).folder == root.folder);
        files
    }

    fn collect(&mut self, tree: &Tree, folder: &Path, sources: &Sources, found: &mut Vec<Listed>) {
        if !sources.may_lie_in(folder) {
            return;
        }
        let documents = tree.documents.iter().map(|(name, blob)| (folder.join(name), blob.clone()));
        found.extend(documents.filter(|(path, _)| sources.takes(path)));
        for (name, inner) in &tree.folders {
            let path = self.spelled(tree, folder, name);
            self.collect(inner, &path, sources, found);
        }
    }
}
