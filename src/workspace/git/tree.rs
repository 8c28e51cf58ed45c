//! Git's trees, less everything that cannot matter to a project.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::objects::{Object, Objects, incomplete};
use super::{GitError, Hash};
use crate::workspace::{FILE_LIMIT, is_document, is_req};

/// A few small trees that name each other can stand for billions of files.
const MOST_ENTRIES: usize = 1_000_000;
const DEEPEST: usize = 256;
/// How many entries are remembered, which bounds the memory of a walk through a long history.
const REMEMBERED: usize = 200_000;

#[derive(Debug, Default)]
pub struct Tree {
    /// Each `.req` file's name and blob. A link has none.
    pub files: Vec<(String, Option<Hash>)>,
    /// The same for each document, which a project may have among its `Sources`.
    pub documents: Vec<(String, Option<Hash>)>,
    /// Whether it holds more than documents, at any depth.
    pub has_projects: bool,
    pub folders: Vec<(String, Arc<Tree>)>,
    /// Each submodule's folder and commit.
    pub submodules: Vec<(String, Hash)>,
    /// How many entries it holds, at any depth.
    entries: usize,
}

/// Reads each distinct tree once, so that the next commit costs only the folders that changed.
#[derive(Default)]
pub struct Trees {
    known: FxHashMap<Hash, Arc<Tree>>,
    remembered: usize,
}

/// Each entry is a mode, a space, a name, a zero and a hash in binary.
fn entries(mut bytes: &[u8], hash_bytes: usize) -> impl Iterator<Item = (&[u8], &[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (head, rest) = bytes.split_at(memchr::memchr(0, bytes)?);
        let (mode, name) = head.split_at(memchr::memchr(b' ', head)?);
        let (hash, rest) = rest[1..].split_at_checked(hash_bytes)?;
        bytes = rest;
        Some((mode, &name[1..], hash))
    })
}

/// The names in a tree. Any other object has none.
pub fn names(object: &Object) -> impl Iterator<Item = String> {
    let listed = match object {
        Object::Found { hash, bytes, is_blob: false } => entries(bytes, hash.as_str().len() / 2),
        _ => entries(&[], 0),
    };
    listed.map(|(_, name, _)| String::from_utf8_lossy(name).into_owned())
}

fn hexadecimal(bytes: &[u8]) -> Hash {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    Hash(digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect())
}

impl Trees {
    /// `None` when the repository lacks the commit.
    pub fn of_commit(
        &mut self,
        objects: &mut Objects,
        commit: &Hash,
    ) -> Result<Option<Arc<Tree>>, GitError> {
        if self.remembered > REMEMBERED {
            *self = Self::default();
        }
        match objects.read_one(format!("{}^{{tree}}", commit.as_str()), FILE_LIMIT)? {
            Object::Missing => Ok(None),
            top => self.parse(objects, top, 0).map(Some),
        }
    }

    fn parse(
        &mut self,
        objects: &mut Objects,
        object: Object,
        depth: usize,
    ) -> Result<Arc<Tree>, GitError> {
        let Object::Found { hash, bytes, is_blob: false } = object else {
            return Err(incomplete());
        };
        if let Some(tree) = self.known.get(&hash) {
            return Ok(tree.clone());
        }
        let mut tree = Tree::default();
        let mut folders = Vec::new();
        for (mode, name, id) in entries(&bytes, hash.as_str().len() / 2) {
            let name = String::from_utf8_lossy(name);
            let blob = || (mode != b"120000").then(|| hexadecimal(id));
            match (mode, &*name) {
                (_, "." | ".." | ".git") => {}
                _ if name.contains('/') => {}
                (b"40000", _) => folders.push((name.into_owned(), hexadecimal(id))),
                (b"160000", _) => tree.submodules.push((name.into_owned(), hexadecimal(id))),
                _ if is_req(Path::new(&*name)) && !name.starts_with('.') => {
                    tree.files.push((name.into_owned(), blob()));
                }
                _ if is_document(Path::new(&*name)) => {
                    tree.documents.push((name.into_owned(), blob()))
                }
                _ => {}
            }
        }
        tree.folders = self.folders(objects, folders, depth + 1)?;
        let own = tree.files.len() + tree.submodules.len();
        tree.has_projects = own > 0 || tree.folders.iter().any(|(_, tree)| tree.has_projects);
        let own = own + tree.documents.len();
        tree.entries = own + tree.folders.iter().map(|(_, tree)| tree.entries).sum::<usize>();
        if tree.entries > MOST_ENTRIES {
            return Err(too_many());
        }
        self.remembered += own + 1;
        Ok(self.known.entry(hash).or_insert(Arc::new(tree)).clone())
    }

    fn folders(
        &mut self,
        objects: &mut Objects,
        listed: Vec<(String, Hash)>,
        depth: usize,
    ) -> Result<Vec<(String, Arc<Tree>)>, GitError> {
        if depth > DEEPEST {
            return Err(too_many());
        }
        let is_new = |hash: &&Hash| !self.known.contains_key(hash);
        let new: Vec<String> =
            listed.iter().map(|(_, hash)| hash).filter(is_new).map(|hash| hash.0.clone()).collect();
        for object in objects.read(&new, FILE_LIMIT)? {
            self.parse(objects, object, depth)?;
        }
        let folder = |(name, hash)| Some((name, self.known.get(&hash)?.clone()));
        Ok(listed.into_iter().filter_map(folder).filter(|(_, tree)| tree.entries > 0).collect())
    }
}

fn too_many() -> GitError {
    GitError(format!(
        "that revision is past the limit of {MOST_ENTRIES} `.req` files and documents or {DEEPEST} folders \
         inside one another"
    ))
}
