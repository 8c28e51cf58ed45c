//! Which files make a project. The editor and the command line use this one rule.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{IncrementalIgnore, WalkBuilder};

use super::disk::FileError;
use super::git::TrackedPaths;
use super::names;
use crate::project::{PROJECT_FILE, is_project_file};
use crate::text::words::composed;

/// Where a project is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Root {
    /// Absolute, with links resolved.
    pub folder: PathBuf,
    /// With a `project.req` it takes in the folders below. Without, only its own files.
    pub is_declared: bool,
}

/// A project that a command was pointed at.
#[derive(Debug)]
pub struct Target {
    pub root: Root,
    /// The files and folders that were named inside it. Empty means all of it.
    pub named: Vec<PathBuf>,
}

pub fn is_req(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("req"))
}

/// Whether the folder holds a `project.req`, in any letter case.
pub fn is_declared(folder: &Path) -> bool {
    folder.join(PROJECT_FILE).is_file() || names::entry(folder, PROJECT_FILE).is_file()
}

pub(super) fn repository_top(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// A path from a folder above it, with `/`.
pub fn relative(folder: &Path, path: &Path) -> String {
    let inside = path.strip_prefix(folder).unwrap_or(path);
    inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Root {
    /// The project that the files of this folder belong to.
    pub fn of_folder(folder: &Path) -> Self {
        Self::find(folder, is_declared)
    }

    /// The same rule, for files that are not on the disk.
    pub fn find(folder: &Path, has_project_file: impl Fn(&Path) -> bool) -> Self {
        let declared = folder.ancestors().find(|folder| has_project_file(folder));
        Self { folder: declared.unwrap_or(folder).to_owned(), is_declared: declared.is_some() }
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        let name = self.folder.file_name().unwrap_or(self.folder.as_os_str());
        composed(&name.to_string_lossy()).into_owned()
    }

    /// A file's path from the project's folder, with `/`.
    pub fn relative(&self, file: &Path) -> String {
        relative(&self.folder, file)
    }

    /// Its files in order of their paths, and the folders that could not be read.
    pub fn files(&self) -> (Vec<PathBuf>, Vec<FileError>) {
        let takes_folders = self.is_declared;
        let enters = move |folder: &Path| takes_folders && !folder.join(PROJECT_FILE).is_file();
        let (mut files, errors) = req_files(&self.folder, enters);
        // Looking for a `Project.req` on the way would list every folder twice.
        let settings = files.iter().filter(|file| file.file_name().is_some_and(is_project_file));
        let folders = settings.filter_map(|file| file.parent()).filter(|it| *it != self.folder);
        let nested: Vec<PathBuf> = folders.map(Path::to_owned).collect();
        files.retain(|file| !nested.iter().any(|folder| file.starts_with(folder)));
        (files, errors)
    }
}

/// What git ignores: it matches a `.gitignore` of the repository, and is not tracked. The user's
/// own rules do not count, so that every machine finds the same files.
struct Ignored {
    rules: IncrementalIgnore,
    /// By each repository's top folder. Git is asked only once a rule has matched.
    tracked: BTreeMap<PathBuf, TrackedPaths>,
}

impl Ignored {
    /// Whoever names a folder that git ignores as a whole still means the files in it.
    fn for_walk(folder: &Path) -> Self {
        let mut whole = Self::below(repository_top(folder).unwrap_or(folder));
        if whole.contains(folder, true) { Self::below(folder) } else { whole }
    }

    fn below(folder: &Path) -> Self {
        let mut rules = WalkBuilder::new(folder);
        rules.standard_filters(false).git_ignore(true).parents(true);
        Self { rules: rules.build_matchers().remove(0), tracked: BTreeMap::new() }
    }

    fn contains(&mut self, path: &Path, is_folder: bool) -> bool {
        let inside = path.strip_prefix(self.rules.root()).unwrap_or(path);
        self.rules.matched(inside, is_folder).is_ignore() && !self.is_tracked(path)
    }

    fn is_tracked(&mut self, path: &Path) -> bool {
        path.parent().and_then(repository_top).is_some_and(|top| {
            let tracked = self.tracked.entry(top.to_owned());
            tracked.or_insert_with(|| TrackedPaths::of(top)).contains(&relative(top, path))
        })
    }
}

/// Links are not followed into folders, where they could loop or lead out of the project.
fn req_files(
    folder: &Path,
    enters: impl Fn(&Path) -> bool + Send + Sync + 'static,
) -> (Vec<PathBuf>, Vec<FileError>) {
    let ignored = Mutex::new(Ignored::for_walk(folder));
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).filter_entry(move |entry| {
        let (path, is_folder) = (entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()));
        let is_wanted = match is_folder {
            true => entry.file_name() != ".git" && enters(path),
            // Editors and macOS leave `.#a.req` and `._a.req` beside `a.req`.
            false => is_req(path) && !entry.file_name().as_encoded_bytes().starts_with(b"."),
        };
        is_wanted && !ignored.lock().is_ok_and(|mut ignored| ignored.contains(path, is_folder))
    });
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| !kind.is_dir()) => {
                files.push(entry.into_path())
            }
            Err(ignore::Error::WithPath { path, err }) => {
                errors.extend(err.io_error().map(|error| FileError::io(&path, error)))
            }
            Err(error) => errors.extend(error.io_error().map(|error| FileError::io(folder, error))),
            Ok(_) => {}
        }
    }
    files.sort();
    (files, errors)
}

/// The projects that these paths lie in or hold. No paths means the current folder.
pub fn targets(paths: &[PathBuf]) -> Result<Vec<Target>, FileError> {
    let current = [PathBuf::from(".")];
    let mut found: BTreeMap<Root, Vec<PathBuf>> = BTreeMap::new();
    for given in if paths.is_empty() { &current } else { paths } {
        let (path, roots) = roots_at(given)?;
        for root in roots {
            found.entry(root).or_default().push(path.clone());
        }
    }
    let target = |(root, mut named): (Root, Vec<PathBuf>)| {
        if named.iter().any(|path| root.folder.starts_with(path)) {
            named.clear();
        }
        Target { root, named }
    };
    Ok(found.into_iter().map(target).collect())
}

fn roots_at(given: &Path) -> Result<(PathBuf, Vec<Root>), FileError> {
    let resolve =
        |path: &Path| dunce::canonicalize(path).map_err(|error| FileError::io(given, &error));
    let path = resolve(given)?;
    if !path.is_dir() {
        let (Some(name), true) = (given.file_name(), is_req(given)) else {
            return Err(FileError::new(
                given,
                "is not a `.req` file; `reqlens import` reads other documents",
            ));
        };
        // A link belongs to the project that it stands in, wherever it points.
        let folder = resolve(
            given
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new(".")),
        )?;
        return Ok((folder.join(name), vec![Root::of_folder(&folder)]));
    }
    let (files, errors) = req_files(&path, |_| true);
    let mut folders: Vec<&Path> = files.iter().filter_map(|file| file.parent()).collect();
    folders.dedup();
    if folders.is_empty() {
        let none = || {
            FileError::new(
                given,
                "holds no `.req` file; name another folder, or start one with `reqlens init`",
            )
        };
        return Err(errors.into_iter().next().unwrap_or_else(none));
    }
    let mut roots: Vec<Root> = folders.into_iter().map(Root::of_folder).collect();
    roots.sort();
    roots.dedup();
    Ok((path, roots))
}

impl Target {
    /// Whether the command is to report on this file of the project.
    pub fn covers(&self, relative: &str) -> bool {
        self.named.is_empty() || {
            let file = self.root.folder.join(relative);
            self.named.iter().any(|named| file.starts_with(named))
        }
    }
}
