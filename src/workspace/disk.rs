//! Bounded reads and whole-or-nothing writes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", shown(path))]
pub struct FileError {
    pub path: PathBuf,
    /// What is wrong and what to do.
    pub problem: String,
}

impl FileError {
    pub fn new(path: &Path, problem: impl Into<String>) -> Self {
        Self { path: path.to_owned(), problem: problem.into() }
    }

    pub fn io(path: &Path, error: &io::Error) -> Self {
        let problem = match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
            io::ErrorKind::PermissionDenied => "permission denied; check who may use it".to_owned(),
            io::ErrorKind::AlreadyExists => "already exists, and was left as it is".to_owned(),
            io::ErrorKind::StorageFull => {
                "the disk is full, so it was left as it is; free some space".to_owned()
            }
            io::ErrorKind::ReadOnlyFilesystem => {
                "lies on a read-only disk; work on a copy".to_owned()
            }
            _ => error.to_string(),
        };
        Self::new(path, problem)
    }
}

/// A path as the user should see it: from the current folder, with `/`.
pub fn shown(path: &Path) -> String {
    let current = std::env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
    let base = current.ancestors().enumerate().find(|(_, base)| path.starts_with(base));
    let relative = match base {
        Some((up, base)) if path.is_absolute() => {
            let parents: PathBuf = std::iter::repeat_n("..", up).collect();
            parents.join(path.strip_prefix(base).unwrap_or(path))
        }
        _ => path.to_owned(),
    };
    let text = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".to_owned() } else { text.trim_end_matches('/').to_owned() }
}

/// Reads a regular file of at most `limit` bytes. A pipe or a device could block for ever.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |error: io::Error| FileError::io(path, &error);
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(FileError::new(path, "is not a regular file; name a file"));
    }
    if metadata.len() > limit {
        return Err(FileError::new(path, too_large(limit)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

pub fn too_large(limit: u64) -> String {
    format!("is larger than the limit of {} MiB; split it into smaller files", limit >> 20)
}

/// What a write may replace.
#[derive(Clone, Copy, Debug)]
pub enum Replace<'a> {
    Nothing,
    /// The file, if it still holds these bytes.
    Unchanged(&'a [u8]),
    Anything,
}

/// Writes through a temporary file and a rename, so a failure leaves the old file whole.
pub fn write(path: &Path, bytes: &[u8], replace: Replace) -> Result<(), FileError> {
    let failed = |error: io::Error| FileError::io(path, &error);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut temporary = tempfile::Builder::new()
        .prefix(".reqlens-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
        .map_err(failed)?;
    temporary.write_all(bytes).and_then(|()| temporary.as_file().sync_data()).map_err(failed)?;
    if let Replace::Nothing = replace {
        return temporary.persist_noclobber(path).map(drop).map_err(|error| failed(error.error));
    }
    if let Ok(metadata) = fs::metadata(path) {
        if metadata.permissions().readonly() {
            return Err(FileError::new(path, "is read-only, and was left as it is"));
        }
        temporary.as_file().set_permissions(metadata.permissions()).map_err(failed)?;
    }
    if let Replace::Unchanged(before) = replace
        && fs::read(path).map_err(failed)? != before
    {
        return Err(FileError::new(path, "changed since it was read; run the command again"));
    }
    temporary.persist(path).map(drop).map_err(|error| failed(error.error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_only_what_it_was_told_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.req");
        write(&path, b"one", Replace::Nothing).unwrap();
        assert!(write(&path, b"two", Replace::Nothing).is_err());
        assert!(write(&path, b"two", Replace::Unchanged(b"stale")).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"one");
        write(&path, b"two", Replace::Unchanged(b"one")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"two");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_or_an_oversized_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.req");
        fs::write(&path, "four").unwrap();
        assert!(read(&path, 3).unwrap_err().problem.contains("limit"));
        assert!(read(folder.path(), 9).unwrap_err().problem.contains("regular file"));
    }
}
