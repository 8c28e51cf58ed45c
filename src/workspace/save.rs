//! Writes a `.req` file back, and finds those that a merge has left unfit for use.

use super::disk::{self, FileError, Replace};
use super::{FILE_LIMIT, Root, decode};
use crate::project::{Project, SourceFile};
use crate::text::{LineIndex, merge_conflicts};

/// One error for each file that has a merge conflict.
pub fn conflicts(root: &Root, project: &Project) -> Vec<FileError> {
    project.sources().iter().filter_map(|source| conflict(root, source)).collect()
}

pub fn conflict(root: &Root, source: &SourceFile) -> Option<FileError> {
    let marker = *merge_conflicts(&source.text).first()?;
    let line = LineIndex::new(&source.text).line(marker.start) + 1;
    let problem = format!("line {line} has a merge conflict marker; resolve the conflict first");
    Some(FileError::new(&root.absolute(&source.path), problem))
}

/// Replaces the text of a file that still holds `before`, in the encoding that it has. A link
/// stays a link, and is followed only inside the repository.
pub fn write_source(root: &Root, before: &SourceFile, text: &str) -> Result<(), FileError> {
    let path = root.folder.join(&*before.path);
    let real = dunce::canonicalize(&path).map_err(|error| FileError::io(&path, &error))?;
    if !real.starts_with(root.boundary()) {
        let problem = "links to a file outside the repository, and was left as it is";
        return Err(FileError::new(&path, problem));
    }
    let bytes = disk::read(&real, FILE_LIMIT)?;
    match decode(&bytes) {
        // A link to it has had its turn already.
        Ok(now) if *now == *text => Ok(()),
        Ok(now) if now == before.text => {
            disk::write(&real, &encode_like(&bytes, text), Replace::Unchanged(&bytes))
        }
        Ok(_) => Err(FileError::new(&path, "changed since it was read; run the command again")),
        Err(problem) => Err(FileError::new(&path, problem)),
    }
}

fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let units = || [0xfeff].into_iter().chain(text.encode_utf16());
    match original {
        [0xff, 0xfe, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => [&original[..3], text.as_bytes()].concat(),
        _ => text.into(),
    }
}
