//! A sparse checkout leaves files off the disk that nobody has removed.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::{GitError, Reader, Repository, Snapshot};
use crate::project::is_project_file;
use crate::workspace::{Root, is_document, is_req, on_disk};

impl Repository {
    /// The `.req` files and documents that git tracks and was told not to check out.
    fn left_out(&self) -> Result<FxHashSet<PathBuf>, GitError> {
        if !self.git_dir.join("info/sparse-checkout").exists() {
            return Ok(FxHashSet::default());
        }
        let listed = self.ask(&["ls-files", "-t", "-z"])?.unwrap_or_default();
        let skipped = listed.split('\0').filter_map(|entry| entry.strip_prefix("S "));
        let skipped = skipped.filter(|path| is_req(path.as_ref()) || is_document(path.as_ref()));
        Ok(skipped.map(|path| on_disk(&self.top, path)).filter(|path| !path.exists()).collect())
    }
}

impl Reader {
    /// The projects on the disk, completed from the last commit. `None` when nothing is left out.
    pub fn sparse_work_tree(&mut self, on_disk: &[Root]) -> Result<Option<Snapshot>, GitError> {
        let repository = self.stores.main.clone();
        let left_out = repository.left_out()?;
        let last = if left_out.is_empty() { None } else { repository.commit("HEAD")? };
        let Some(last) = last else { return Ok(None) };
        let Snapshot { projects, commits, absent, trees, .. } = self.snapshot(&last)?;
        let settings = left_out.iter().filter(|file| file.file_name().is_some_and(is_project_file));
        let folders: FxHashSet<_> = settings.filter_map(|file| file.parent()).collect();
        let unseen = |root: &&Root| folders.contains(root.folder.as_path());
        let declared: Vec<Root> = (projects.keys().filter(unseen))
            .chain(on_disk.iter().filter(|root| root.is_declared))
            .cloned()
            .collect();
        let missing = projects.into_values().flatten().filter(|file| left_out.contains(&file.0));
        let present = on_disk.iter().flat_map(|root| root.files().0);
        let present = present.filter(|path| path.starts_with(&repository.top));
        let mut snapshot = Snapshot { commits, absent, trees, ..Snapshot::default() };
        for file in missing.chain(present.map(|path| (path, None))) {
            let holders = declared.iter().filter(|root| file.0.starts_with(&root.folder));
            let root = holders.max_by_key(|root| &root.folder).cloned().unwrap_or_else(|| {
                let folder = file.0.parent().unwrap_or(&repository.top).to_owned();
                Root { folder, is_declared: false }
            });
            snapshot.projects.entry(root).or_default().push(file);
        }
        snapshot.projects.values_mut().for_each(|files| files.sort_by(|a, b| a.0.cmp(&b.0)));
        Ok(Some(Snapshot { left_out: Some(left_out), ..snapshot }))
    }
}
