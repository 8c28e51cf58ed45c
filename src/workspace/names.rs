//! File names that mean the same on every system.
//!
//! Windows and macOS ignore letter case, and a Mac may store `é` as `e` and an accent while git
//! has one character. So names that differ only in these ways are matched everywhere.

use std::path::{Component, Path, PathBuf};

use crate::text::words::composed;

/// The same for all spellings of a name.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

/// The one of `names` that is meant. Linux can hold several alike, and then the exact one wins.
pub fn meant(wanted: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let key = folded(wanted);
    names.filter(|name| folded(name) == key).min_by_key(|name| (name != wanted, name.clone()))
}

/// A file or folder directly in `folder`, spelled as the disk has it, if it is there.
pub fn entry(folder: &Path, name: &str) -> PathBuf {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    folder.join(meant(name, names).as_deref().unwrap_or(name))
}

/// Where a path that a user wrote leads from `folder`: `Data\Past.csv` finds `data/past.csv`.
pub fn on_disk(folder: &Path, written: &str) -> PathBuf {
    let step = |path: PathBuf, part: Component| match part {
        Component::Normal(name) => entry(&path, &name.to_string_lossy()),
        other => path.join(other),
    };
    Path::new(&written.replace('\\', "/")).components().fold(folder.to_owned(), step)
}

/// `a/../b` as `b`, whether or not it exists.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}
