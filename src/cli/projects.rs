//! Loads the projects that a command's paths name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Status, output};
use crate::import::Refusal;
use crate::project::{File, PROJECT_FILE, Project};
use crate::report::Located;
use crate::text::number::counted;
use crate::text::words::first_few;
use crate::workspace::disk::{self, FileError};
use crate::workspace::{self, Extent, Loaded, Root, Sources, Target};

/// Projects to give figures for. One with a merge conflict has none: both versions would be priced.
pub fn load(paths: &[PathBuf]) -> Result<(&'static [Loaded], Status), FileError> {
    let (loaded, status) = load_to_check(paths)?;
    let in_project = |it: &Loaded| workspace::conflicts(&it.target.root, &it.analysis.project);
    let mut conflicts: Vec<FileError> = loaded.iter().flat_map(in_project).collect();
    let Some(last) = conflicts.pop() else { return Ok((loaded, status)) };
    conflicts.iter().for_each(output::error);
    Err(last)
}

/// Names each file that could not be read. The status says whether there was one.
///
/// The projects live until the process ends: freeing their many small parts takes longer than
/// printing the result.
pub fn load_to_check(paths: &[PathBuf]) -> Result<(&'static [Loaded], Status), FileError> {
    let loaded: &[Loaded] =
        workspace::targets(paths)?.into_iter().map(Target::load).collect::<Vec<_>>().leak();
    for Loaded { target, analysis, unreadable, skipped } in loaded {
        let project = &analysis.project;
        if project.is_excerpt && unreadable.is_empty() && lacks_use_cases(project) {
            skipped.iter().for_each(output::warning);
            return Err(no_use_case(&target.named[0]));
        }
        if project.is_excerpt && target.root.is_declared {
            output::note(&format!(
                "`Sources` in {} does not name {}, so only that project's settings and glossary apply.",
                disk::shown(&target.root.folder.join(PROJECT_FILE)),
                project.name
            ));
        }
        name_skipped(&target.root, project, skipped);
    }
    name_overlooked(loaded, paths);
    let mut status = Status::Fine;
    for error in loaded.iter().flat_map(|project| &project.unreadable) {
        output::error(error);
        status = Status::Incomplete;
    }
    Ok((loaded, status))
}

fn lacks_use_cases(project: &Project) -> bool {
    project.blocks().all(|(_, placed)| placed.block().planning().is_none())
}

/// A folder of documents is easily taken for counted: where it is named, or where a `.req` file
/// has come to lie beside them.
fn name_overlooked(loaded: &[Loaded], paths: &[PathBuf]) {
    let Some(Loaded { target, analysis, .. }) = loaded.first() else { return };
    let is_undeclared = loaded.iter().all(|it| !it.target.root.is_declared);
    let is_read_alone = loaded.iter().any(|it| it.target.extent != Extent::Project);
    if is_read_alone || !is_undeclared && !target.names_only_documents() {
        return;
    }
    let current = [PathBuf::from(".")];
    let paths = if paths.is_empty() { &current } else { paths };
    let folders = paths.iter().filter(|path| path.is_dir()).flat_map(dunce::canonicalize);
    let files = Sources::of_paths(&Vec::from_iter(folders)).on_disk(&target.root).files;
    workspace::overlooked(&target.root, &analysis.project, files).iter().for_each(output::warning);
}

pub fn no_use_case(path: &Path) -> FileError {
    let in_folder = "holds no `.req` file and no document with a use case; name another folder, or \
                     start one with `reqlens init`";
    let problem = if path.is_dir() { in_folder.to_owned() } else { Refusal::NoUseCase.to_string() };
    FileError::new(path, problem)
}

/// Names the documents that add nothing to the figures.
pub fn name_skipped(root: &Root, project: &Project, skipped: &[FileError]) {
    const MOST_NAMED: usize = 50;
    skipped.iter().for_each(output::warning);
    let empty = workspace::without_items(root, project);
    if !empty.is_empty() {
        let count = counted(empty.len(), "document");
        let names = first_few(empty.into_iter(), MOST_NAMED, |more| format!("and {more} more"));
        output::note(&format!(
            "No use case was found in {count}: {}",
            Vec::from_iter(names).join(", ")
        ));
    }
}

pub fn locate(loaded: &Loaded) -> Located<'_> {
    let Project { files, is_excerpt, .. } = &loaded.analysis.project;
    let is_covered = |file: &Arc<File>| *is_excerpt || loaded.target.covers(&file.path);
    Located {
        analysis: &loaded.analysis,
        root: disk::shown(&loaded.target.root.folder),
        covered: files.iter().map(is_covered).collect(),
        unreadable: loaded.unreadable.iter().map(|error| disk::shown(&error.path)).collect(),
    }
}
