//! Reads the table that `History` names.

use super::{Root, disk};
use crate::estimate::HistoryFile;
use crate::spec::Settings;

pub const TABLE_LIMIT: u64 = crate::history::MAX_BYTES;

/// The project may be a stranger's, so the table must lie inside its repository.
pub fn read(root: &Root, settings: &Settings) -> Option<HistoryFile> {
    let path = root.folder.join(&settings.history.as_ref()?.value);
    let table = match dunce::canonicalize(&path) {
        Ok(real) if !real.starts_with(root.boundary()) => {
            Err("lies outside the repository".to_owned())
        }
        _ => disk::read(&path, TABLE_LIMIT).map(Into::into).map_err(|error| error.problem),
    };
    Some(table)
}

/// Where a table that does not exist yet may be made: in a folder inside the repository.
pub fn new_path(root: &Root, written: &str) -> Result<std::path::PathBuf, disk::FileError> {
    let path = root.folder.join(written);
    let folder = path.parent().unwrap_or(&root.folder);
    let real = dunce::canonicalize(folder).map_err(|error| disk::FileError::io(folder, &error))?;
    match path.file_name() {
        Some(name) if real.starts_with(root.boundary()) => Ok(real.join(name)),
        _ => Err(disk::FileError::new(&path, "lies outside the repository")),
    }
}
