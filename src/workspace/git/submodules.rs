//! A submodule that is not checked out may hold requirements, so a change to it cannot be priced.

use std::path::{Path, PathBuf};

use super::snapshot::is_checked_out;
use super::{GitError, Hash, Reader, Snapshot};
use crate::workspace::disk::FileError;
use crate::workspace::on_disk;

/// The refusal to price a change to this submodule.
pub fn unread_submodule(folder: &Path) -> FileError {
    let problem = if is_checked_out(folder) {
        "this submodule changed, and lacks one of the commits; run `git fetch` in it"
    } else {
        "this submodule changed and is not checked out, so its requirements cannot be read; run \
         `git submodule update --init --recursive`, or name only the projects outside it"
    };
    FileError::new(folder, problem)
}

impl Snapshot {
    /// The submodules that moved to another commit or came since `base`, where a side cannot be read.
    pub fn unread_changes(&self, base: &Self) -> Vec<PathBuf> {
        // One that only moved to another folder keeps its commit.
        let is_new = |commit: &Hash| base.absent.iter().all(|(_, old)| old != commit);
        let new = self.absent.iter().filter(|(_, commit)| is_new(commit));
        let old = base.absent.iter().filter(|(folder, _)| is_checked_out(folder));
        let old = old.filter(|submodule| !self.absent.contains(submodule));
        new.chain(old).map(|(folder, _)| folder.clone()).collect()
    }

    /// The submodules that cannot be read and that `head` no longer has.
    pub fn unread_removals(&self, head: &Self) -> impl Iterator<Item = &Path> {
        let is_gone = |(folder, commit): &&(PathBuf, Hash)| {
            head.absent.iter().all(|(other, same)| other != folder && same != commit)
        };
        self.absent.iter().filter(is_gone).map(|(folder, _)| folder.as_path())
    }
}

impl Reader {
    /// The work tree's submodules that are not checked out, at the commits that git has staged.
    pub fn staged_submodules(&mut self) -> Result<Snapshot, GitError> {
        let (mut found, mut tops) = (Snapshot::default(), vec![self.stores.main.top.clone()]);
        while let Some(top) = tops.pop() {
            if !top.join(".gitmodules").exists() {
                continue;
            }
            let listed = self.stores.at(&top)?.repository.ask(&["ls-files", "--stage", "-z"])?;
            // An entry reads `160000 COMMIT 0`, a tab, and the path.
            let submodule = |entry: &str| {
                let (commit, path) = entry.strip_prefix("160000 ")?.split_once('\t')?;
                Some((on_disk(&top, path), Hash::parse(commit.split(' ').next()?)?))
            };
            for (folder, commit) in listed.unwrap_or_default().split('\0').filter_map(submodule) {
                match is_checked_out(&folder) {
                    true => tops.push(folder),
                    false => found.absent.push((folder, commit)),
                }
            }
        }
        Ok(found)
    }
}
