//! From a URI to the project that its document belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp_server::ls_types::Uri;

use crate::project::PROJECT_FILE;
use crate::workspace::{Root, is_req};

/// A document's identity, whichever way the client spells its URI.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    File(PathBuf),
    Other(Uri),
}

/// Which project a document is part of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    Disk(Root),
    /// The project of this file as it was at a revision, for one side of a diff view.
    Revision(PathBuf, String),
    /// A document that is no `.req` file on the disk is a project by itself.
    Alone(Key),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub home: Home,
    /// From the project's folder, with `/`.
    pub path: Arc<str>,
}

impl Key {
    pub fn of(uri: &Uri) -> Self {
        file_path(uri).map_or_else(|| Self::Other(uri.clone()), Self::File)
    }
}

/// Clients write one drive as `C:`, `c:` or `c%3A`.
pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().as_str().eq_ignore_ascii_case("file").then_some(())?;
    let mut path = uri.to_file_path()?.to_string_lossy().into_owned();
    let drive = usize::from(path.starts_with('/'));
    if path.as_bytes().get(drive + 1) == Some(&b':') {
        path.get_mut(drive..=drive)?.make_ascii_uppercase();
    }
    Some(PathBuf::from(path)).filter(|path| path.has_root())
}

/// With links resolved, as far as the folder exists.
pub fn real_folder(folder: &Path) -> PathBuf {
    let resolved = folder.ancestors().find_map(|existing| {
        let real = dunce::canonicalize(existing).ok()?;
        Some(real.join(folder.strip_prefix(existing).ok()?).components().collect())
    });
    resolved.unwrap_or_else(|| folder.to_owned())
}

/// The file and the revision in VS Code's `git:/a.req?{"path":"/a.req","ref":"HEAD"}`.
fn revision(uri: &Uri) -> Option<(PathBuf, String)> {
    (uri.scheme().as_str() == "git").then_some(())?;
    let query: serde_json::Value =
        serde_json::from_str(&uri.query()?.decode().to_string_lossy()).ok()?;
    Some((query["path"].as_str()?.into(), query["ref"].as_str()?.to_owned()))
}

impl Place {
    pub fn of(key: &Key) -> Self {
        let found = match key {
            Key::File(file) => real_file(file).and_then(|file| {
                let root = Root::of_folder(file.parent()?);
                Some(Self { path: root.relative(&file).into(), home: Home::Disk(root) })
            }),
            Key::Other(uri) => revision(uri).and_then(|(file, name)| {
                let file = real_file(&file)?;
                Some(Self { path: Self::name_in_revision(&file), home: Home::Revision(file, name) })
            }),
        };
        found.unwrap_or_else(|| Self::alone(key))
    }

    pub fn alone(key: &Key) -> Self {
        Self { home: Home::Alone(key.clone()), path: "untitled.req".into() }
    }

    /// Where the project's folder was at a revision is known only once git has answered. So the
    /// document goes by a name that no other file can have.
    pub fn name_in_revision(file: &Path) -> Arc<str> {
        if file.ends_with(PROJECT_FILE) {
            PROJECT_FILE.into()
        } else {
            file.to_string_lossy().into()
        }
    }
}

/// A link belongs to the project that it stands in, wherever it points.
fn real_file(file: &Path) -> Option<PathBuf> {
    Some(real_folder(file.parent().filter(|_| is_req(file))?).join(file.file_name()?))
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

/// A real folder as the client knows it, which may be through a link. `known` is a path that the
/// client has named, above the folder or below it.
pub fn spelled_like(folder: &Path, known: &Path) -> PathBuf {
    let through = |above: &Path| Some(above.join(folder.strip_prefix(real_folder(above)).ok()?));
    known.ancestors().find_map(through).as_deref().unwrap_or(folder).components().collect()
}
