//! What the paths of a command mean: projects, or documents on their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::discover::{repository_top, req_files};
use super::disk::FileError;
use super::sources::{SAVE_AS, Sources, format_of};
use super::{Root, is_req, on_disk, read_source};
use crate::project::{PROJECT_FILE, Project, is_project_file};

/// A project that a command was pointed at.
#[derive(Debug)]
pub struct Target {
    pub root: Root,
    /// The files and folders that were named inside it. Empty means all of it.
    pub named: Vec<PathBuf>,
    pub extent: Extent,
}

/// What is read for a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    Project,
    /// The named documents alone, with the settings and the glossary of a project around them.
    /// They take none of its plans: another document's `UC-3` is another use case.
    Documents,
    /// The project, with the named documents in place of its sources at these paths.
    Replacing(Vec<PathBuf>),
}

/// The projects that these paths lie in or hold, and the documents among them that are in no
/// project. No paths means the current folder.
pub fn targets(paths: &[PathBuf]) -> Result<Vec<Target>, FileError> {
    let (mut found, mut documents) = (BTreeMap::<Root, Vec<PathBuf>>::new(), Vec::new());
    for given in or_current(paths) {
        let (path, mut roots) = roots_at(&given)?;
        if roots.is_empty() {
            if !path.is_dir() && format_of(&path).is_none() {
                return Err(FileError::new(&given, SAVE_AS));
            }
            roots = projects_with_source(&path);
            documents.extend(roots.is_empty().then(|| path.clone()));
        }
        roots.into_iter().for_each(|root| found.entry(root).or_default().push(path.clone()));
    }
    let projects = found.into_iter().map(|(root, named)| Target::new(root, named));
    Ok(projects.chain(Target::of_documents(documents)).collect())
}

/// The same, for a command that has no use for documents.
pub fn req_targets(paths: &[PathBuf]) -> Result<Vec<Target>, FileError> {
    let mut found = BTreeMap::<Root, Vec<PathBuf>>::new();
    for given in or_current(paths) {
        let (path, roots) = roots_at(&given)?;
        if roots.is_empty() {
            let problem = match path.is_dir() {
                true => {
                    "holds no `.req` file; name another folder, or start one with `reqlens init`"
                }
                false => "is not a `.req` file, and was left as it is",
            };
            return Err(FileError::new(&given, problem));
        }
        roots.into_iter().for_each(|root| found.entry(root).or_default().push(path.clone()));
    }
    Ok(found.into_iter().map(|(root, named)| Target::new(root, named)).collect())
}

fn or_current(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec![".".into()] } else { paths.to_vec() }
}

/// The full path, and the projects of the `.req` files there.
fn roots_at(given: &Path) -> Result<(PathBuf, Vec<Root>), FileError> {
    let resolve =
        |path: &Path| dunce::canonicalize(path).map_err(|error| FileError::io(given, &error));
    let path = resolve(given)?;
    if !path.is_dir() {
        // A link belongs to the project that it stands in, wherever it points.
        let folder = given.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = resolve(folder.unwrap_or(Path::new(".")))?;
        let roots = Vec::from_iter(is_req(given).then(|| Root::of_folder(&folder)));
        return Ok((folder.join(given.file_name().unwrap_or_default()), roots));
    }
    let (files, errors) = req_files(&path, |_| true);
    let mut folders: Vec<&Path> = files.iter().filter_map(|file| file.parent()).collect();
    folders.dedup();
    if let Some(error) = errors.into_iter().next().filter(|_| folders.is_empty()) {
        return Err(error);
    }
    let mut roots: Vec<Root> = folders.into_iter().map(Root::of_folder).collect();
    roots.sort();
    roots.dedup();
    Ok((path, roots))
}

/// The projects that have this document, or one in this folder, among their `Sources`: the one
/// around it, or else others of its repository.
pub fn projects_with_source(path: &Path) -> Vec<Root> {
    let has_it = |root: &Root| {
        let settings = read_source(root, &on_disk(&root.folder, PROJECT_FILE));
        let sources = Sources::new(root, &Project::settings_of(&Vec::from_iter(settings)));
        match path.is_dir() {
            true => {
                sources.may_lie_in(path)
                    && sources.on_disk(root).files.iter().any(|file| file.starts_with(path))
            }
            false => sources.names(path),
        }
    };
    let around = Some(Root::of_folder(path)).filter(|root| root.is_declared && has_it(root));
    around.map(|root| vec![root]).unwrap_or_else(|| {
        let files = repository_top(path).map(|top| req_files(top, |_| true).0).unwrap_or_default();
        let settings = files.iter().filter(|file| file.file_name().is_some_and(is_project_file));
        settings.filter_map(|file| file.parent()).map(Root::of_folder).filter(has_it).collect()
    })
}

impl Target {
    pub fn new(root: Root, mut named: Vec<PathBuf>) -> Self {
        if named.iter().any(|path| root.folder.starts_with(path)) {
            named.clear();
        }
        Self { root, named, extent: Extent::Project }
    }

    fn of_documents(named: Vec<PathBuf>) -> Option<Self> {
        let holds_all = |it: &&Path| it.is_dir() && named.iter().all(|path| path.starts_with(it));
        let first = named.first()?;
        let root = Root::of_folder(first.ancestors().find(holds_all).or(first.parent())?);
        Some(Self { root, named, extent: Extent::Documents })
    }

    /// Whether the command is to report on this file of the project.
    pub fn covers(&self, relative: &str) -> bool {
        self.named.is_empty() || {
            let file = self.root.absolute(relative);
            self.named.iter().any(|named| file.starts_with(named))
        }
    }

    /// Whether only documents were named, be they the project's sources or not.
    pub fn names_only_documents(&self) -> bool {
        let has_no_req = |path: &PathBuf| roots_at(path).is_ok_and(|(_, roots)| roots.is_empty());
        !self.named.is_empty() && self.named.iter().all(has_no_req)
    }
}
