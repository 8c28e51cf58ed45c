//! Which files make a project. The editor and the command line use this one rule.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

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
        let mut above = self.folder.ancestors().enumerate();
        match above.find(|(_, folder)| file.starts_with(folder)) {
            Some((up, folder)) => "../".repeat(up) + &relative(folder, file),
            None => relative(&self.folder, file),
        }
    }

    /// The reverse of [`relative`](Self::relative).
    pub fn absolute(&self, relative: &str) -> PathBuf {
        names::without_dots(&self.folder.join(relative))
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

/// Whether git ignores a file or a folder of its repository.
pub(super) fn is_ignored(path: &Path) -> bool {
    repository_top(path).is_some_and(|top| Ignored::below(top).contains(path, path.is_dir()))
}

pub(super) fn req_files(
    folder: &Path,
    enters: impl Fn(&Path) -> bool,
) -> (Vec<PathBuf>, Vec<FileError>) {
    // Editors and macOS leave `.#a.req` and `._a.req` beside `a.req`.
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    walk(folder, enters, |file| is_req(file) && !file.file_name().is_some_and(is_hidden))
}

/// The wanted files below a folder, in order, less what git ignores. Links are not followed into
/// folders, where they could loop or lead out of the project.
pub(super) fn walk(
    folder: &Path,
    enters: impl Fn(&Path) -> bool,
    wants: impl Fn(&Path) -> bool,
) -> (Vec<PathBuf>, Vec<FileError>) {
    let mut ignored = Ignored::for_walk(folder);
    let (mut files, mut errors, mut folders) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let listed = folder.read_dir().map_err(|error| errors.push(FileError::io(&folder, &error)));
        for entry in listed.into_iter().flatten().flatten() {
            let (path, is_folder) = (entry.path(), entry.file_type().is_ok_and(|it| it.is_dir()));
            let is_wanted =
                if is_folder { entry.file_name() != ".git" && enters(&path) } else { wants(&path) };
            if is_wanted && !ignored.contains(&path, is_folder) {
                if is_folder { folders.push(path) } else { files.push(path) }
            }
        }
    }
    files.sort();
    (files, errors)
}
