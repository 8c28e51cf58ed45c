//! Reads the table that `History` names.

use super::load::decode_as_declared;
use super::stand_in::Cause;
use super::trust::{is_allowed, refusal};
use super::{Root, disk, on_disk};
use crate::estimate::HistoryFile;
use crate::spec::Settings;

pub const TABLE_LIMIT: u64 = crate::history::MAX_BYTES;

pub fn read(root: &Root, settings: &Settings) -> Option<HistoryFile> {
    let path = on_disk(&root.folder, &settings.history.as_ref()?.value);
    let table = match dunce::canonicalize(&path) {
        Ok(real) if !is_allowed(root, &real) => Err(refusal()),
        _ => disk::read(&path, TABLE_LIMIT).map_err(|error| error.problem),
    };
    Some(table.and_then(|bytes| match (Cause::of(&bytes), &bytes[..]) {
        (Some(cause), _) => Err(cause.problem()),
        // UTF-16 with no byte-order mark, which the table's reader cannot tell from other bytes.
        (_, [0, ..] | [_, 0, ..]) if let Some(text) = decode_as_declared(&path, &bytes) => {
            Ok(text.into())
        }
        _ => Ok(bytes.into()),
    }))
}

/// Where a table that does not exist yet may be made: in a folder that it could be read from.
pub fn new_path(root: &Root, written: &str) -> Result<std::path::PathBuf, disk::FileError> {
    let path = on_disk(&root.folder, written);
    let folder = path.parent().unwrap_or(&root.folder);
    let real = dunce::canonicalize(folder).map_err(|error| disk::FileError::io(folder, &error))?;
    match path.file_name() {
        Some(name) if is_allowed(root, &real) => Ok(real.join(name)),
        _ => Err(disk::FileError::new(&path, refusal())),
    }
}
