//! Loads the projects that a command's paths name.

use std::path::PathBuf;

use super::{Status, output};
use crate::report::Located;
use crate::workspace::disk::{self, FileError};
use crate::workspace::{self, Loaded, Target};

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
    let mut status = Status::Fine;
    for error in loaded.iter().flat_map(|project| &project.unreadable) {
        output::error(error);
        status = Status::Incomplete;
    }
    Ok((loaded, status))
}

pub fn locate(loaded: &Loaded) -> Located<'_> {
    let files = &loaded.analysis.project.files;
    Located {
        analysis: &loaded.analysis,
        root: disk::shown(&loaded.target.root.folder),
        covered: files.iter().map(|file| loaded.target.covers(&file.path)).collect(),
    }
}
