//! Reads the table that `History` names.

use super::{Root, disk};
use crate::estimate::HistoryFile;
use crate::spec::Settings;

pub const TABLE_LIMIT: u64 = 64 << 20;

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
