//! From a URI to the project that its document belongs to.

use std::fmt;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::uri;
use crate::project::{PROJECT_FILE, is_project_file};
use crate::workspace::{Root, is_req};

/// A document's identity, whichever way the client spells its URI.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    File(PathBuf),
    Other(String),
}

/// Which project a document is part of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    Disk(Root),
    /// The project of this file as it was at a revision, for one side of a diff view. It is looked
    /// for from `folder` upwards.
    Revision {
        file: PathBuf,
        name: String,
        folder: PathBuf,
    },
    /// A document that is no `.req` file on the disk is a project by itself.
    Alone(Key),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub home: Home,
    /// From the project's folder, with `/`.
    pub path: Arc<str>,
}

impl Key {
    pub fn of(uri: &str) -> Self {
        uri::to_path(uri).map_or_else(|| Self::Other(uri.to_owned()), Self::File)
    }

    /// The file that it stands for, and the revision if it is one side of a diff view.
    pub fn file(&self) -> Option<(PathBuf, Option<String>)> {
        match self {
            Self::File(file) => Some((file.clone(), None)),
            Self::Other(uri) => revision(uri).map(|(file, name)| (file, Some(name))),
        }
    }

    pub fn has_folder(&self) -> bool {
        matches!(self, Self::File(file) if file.parent().is_some_and(Path::is_dir))
    }
}

/// With links resolved, as far as the folder exists.
fn real_folder(folder: &Path) -> PathBuf {
    let resolved = folder.ancestors().find_map(|existing| {
        let real = dunce::canonicalize(existing).ok()?;
        Some(real.join(folder.strip_prefix(existing).ok()?).components().collect())
    });
    resolved.unwrap_or_else(|| folder.to_owned())
}

/// A link belongs to the project that it stands in, wherever it points.
pub fn real_path(path: &Path) -> PathBuf {
    let parts = path.parent().zip(path.file_name());
    parts.map_or_else(|| path.to_owned(), |(folder, name)| real_folder(folder).join(name))
}

/// The file and the revision in VS Code's `git:/a.req?{"path":"/a.req","ref":"HEAD"}`.
fn revision(uri: &str) -> Option<(PathBuf, String)> {
    let (_, query) = uri.strip_prefix("git:")?.split_once('?')?;
    let query: serde_json::Value =
        serde_json::from_str(&percent_decode_str(query).decode_utf8_lossy()).ok()?;
    Some((query["path"].as_str()?.into(), query["ref"].as_str()?.to_owned()))
}

impl Place {
    pub fn of(key: &Key) -> Self {
        let real_file = |file: &Path| is_req(file).then(|| real_path(file));
        let found = match key {
            Key::File(file) => real_file(file).and_then(|file| {
                let root = Root::of_folder(file.parent()?);
                Some(Self { path: root.relative(&file).into(), home: Home::Disk(root) })
            }),
            Key::Other(uri) => revision(uri).and_then(|(file, name)| {
                let file = real_file(&file)?;
                Some(Self::in_revision(&file, &name, file.parent()?))
            }),
        };
        found.unwrap_or_else(|| Self::alone(key))
    }

    pub fn in_revision(file: &Path, name: &str, folder: &Path) -> Self {
        let home = Home::Revision { file: file.into(), name: name.into(), folder: folder.into() };
        Self { path: Self::name_in_revision(file), home }
    }

    pub fn alone(key: &Key) -> Self {
        Self { home: Home::Alone(key.clone()), path: "untitled.req".into() }
    }

    /// Where the project's folder was at a revision is known only once git has answered. So the
    /// document goes by a name that no other file can have.
    pub fn name_in_revision(file: &Path) -> Arc<str> {
        if file.file_name().is_some_and(is_project_file) {
            PROJECT_FILE.into()
        } else {
            file.to_string_lossy().into()
        }
    }
}

impl Home {
    /// The folder whose files are this project's, as they are now.
    pub fn root(&self) -> Option<&Root> {
        match self {
            Self::Disk(root) => Some(root),
            _ => None,
        }
    }
}

/// For the log.
impl fmt::Display for Home {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Disk(root) => write!(out, "{}", root.folder.display()),
            Self::Revision { file, name, .. } => write!(out, "{} at `{name}`", file.display()),
            Self::Alone(_) => write!(out, "a document in no project"),
        }
    }
}

/// The URI of a real folder as the client would write it: with its host, its escapes and its way
/// through links. `known` is a URI that the client has sent, above the folder or below it.
pub fn spelled_like(folder: &Path, known: &str) -> String {
    let through = |above: &str| {
        let inside = folder.strip_prefix(real_folder(&uri::to_path(&format!("{above}/"))?)).ok()?;
        Some(uri::join(above, &inside.to_string_lossy().replace(MAIN_SEPARATOR, "/")))
    };
    let known = Some(known.strip_suffix('/').unwrap_or(known));
    let mut ancestors = std::iter::successors(known, |it| Some(it.rsplit_once('/')?.0));
    ancestors.find_map(through).unwrap_or_else(|| uri::from_path(&folder.to_string_lossy()))
}
