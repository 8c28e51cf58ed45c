//! The objects of a repository and of its submodules.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use super::objects::{Object, Objects};
use super::tree::{Trees, names};
use super::work_tree::is_touched;
use super::{GitError, Hash, Repository};
use crate::workspace::names::meant;
use crate::workspace::stand_in::LFS_POINTER;
use crate::workspace::{FILE_LIMIT, disk, relative};

/// The objects of one repository or submodule.
pub struct Store {
    pub repository: Repository,
    pub objects: Objects,
    pub trees: Trees,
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
}

impl Store {
    /// What a commit has at a path of the disk, though it may spell the names otherwise.
    pub fn read_path(
        &mut self,
        commit: &Hash,
        path: &Path,
        limit: u64,
    ) -> Result<Object, GitError> {
        let mut spelled: Vec<String> = Vec::new();
        let name = |spelled: &[String]| format!("{}:{}", commit.as_str(), spelled.join("/"));
        for wanted in relative(&self.repository.top, path).split('/') {
            let folder = self.objects.read_one(name(&spelled), FILE_LIMIT)?;
            spelled.push(meant(wanted, names(&folder)).unwrap_or_else(|| wanted.to_owned()));
        }
        self.objects.read_one(name(&spelled), limit)
    }

    /// Whether git has staged this blob for a file, and the file shows no sign of an edit.
    pub fn is_staged(&mut self, path: &Path, blob: Option<&Hash>) -> Result<bool, GitError> {
        let name = format!(":0:{}", relative(&self.repository.top, path));
        let staged = self.objects.read_one(name, FILE_LIMIT)?;
        let is_same = matches!(staged, Object::Found { hash, .. } if Some(&hash) == blob);
        Ok(is_same && !is_touched(&self.repository.top, path))
    }

    /// A file's bytes, or what is wrong with it. A pointer of Git LFS is followed where it can be.
    pub fn contents(&self, object: Object, limit: u64) -> Result<Vec<u8>, String> {
        match object {
            Object::Found { bytes, is_blob: true, .. } => {
                Ok(self.downloaded(&bytes, limit).unwrap_or(bytes))
            }
            Object::Found { .. } => Err("is not a regular file; name a file".to_owned()),
            Object::TooLarge => Err(disk::too_large(limit)),
            Object::Outside => Err("links to a file outside the repository".to_owned()),
            Object::Missing => Err("is not in that revision".to_owned()),
        }
    }

    fn downloaded(&self, pointer: &[u8], limit: u64) -> Option<Vec<u8>> {
        let mut lines = str::from_utf8(pointer.strip_prefix(LFS_POINTER)?).ok()?.lines();
        let Hash(id) = lines.find_map(|line| Hash::parse(line.strip_prefix("oid sha256:")?))?;
        let objects = self.repository.common_dir.join("lfs/objects");
        disk::read(&objects.join(&id[..2]).join(&id[2..4]).join(&id), limit).ok()
    }
}
