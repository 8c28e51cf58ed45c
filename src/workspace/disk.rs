//! Bounded reads and whole-or-nothing writes.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::interrupt::uninterrupted;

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
            _ if is_locked(error) => {
                format!("is open in another program; close it in {}", program(path))
            }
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

fn is_locked(error: &io::Error) -> bool {
    // Windows' ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION. A shared folder that is mounted
    // on another system reports them as busy.
    cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
        || error.kind() == io::ErrorKind::ResourceBusy
}

/// The program that most likely has a file open.
fn program(path: &Path) -> &'static str {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" | "csv" | "tsv" => "Excel",
        "docx" | "doc" => "Word",
        _ => "that program",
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

/// Far more than the report of the largest project.
const LARGEST_REPLACED: u64 = 2 << 30;

/// What a write may replace.
#[derive(Clone, Copy, Debug)]
pub enum Replace<'a> {
    Nothing,
    /// The file, if it still holds these bytes.
    Unchanged(&'a [u8]),
    /// The file, if there is one and this function knows its bytes for a report.
    Report(fn(&[u8]) -> bool),
}

/// Writes a whole file, or leaves the old one as it is. That keeps its owner, its permissions and
/// its other names, and a link to it stays a link.
pub fn write(path: &Path, bytes: &[u8], replace: Replace) -> Result<(), FileError> {
    uninterrupted(|| put(path, bytes, replace))
}

fn put(path: &Path, bytes: &[u8], replace: Replace) -> Result<(), FileError> {
    let failed = |error: io::Error| FileError::io(path, &error);
    let is_new = match replace {
        Replace::Nothing => true,
        Replace::Unchanged(_) => false,
        Replace::Report(_) => !path.exists(),
    };
    if is_new {
        let temporary = temporary_beside(path).and_then(|it| filled(it, bytes)).map_err(failed)?;
        return temporary.persist_noclobber(path).map(drop).map_err(|error| failed(error.error));
    }
    let real = dunce::canonicalize(path).map_err(failed)?;
    let metadata = fs::metadata(&real).map_err(failed)?;
    if metadata.permissions().readonly() {
        return Err(FileError::new(path, "is read-only, and was left as it is"));
    }
    let stand_in =
        stand_in(&real, &metadata).map(|it| filled(it, bytes)).transpose().map_err(failed)?;
    // Looking last leaves another program the least time to change the file unnoticed.
    let old = read(path, LARGEST_REPLACED)?;
    match replace {
        Replace::Unchanged(before) if old != before => {
            return Err(FileError::new(path, "changed since it was read; run the command again"));
        }
        Replace::Report(is_report) if !old.is_empty() && !is_report(&old) => {
            let problem = "is not a report as reqlens wrote it, and was left as it is; \
                           choose another name, or delete the file first";
            return Err(FileError::new(path, problem));
        }
        _ => {}
    }
    match stand_in {
        Some(temporary) => temporary.persist(&real).map(drop).map_err(|error| failed(error.error)),
        None => overwrite(&real, old.len(), bytes).map_err(failed),
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    tempfile::Builder::new()
        .prefix(".reqlens-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
}

fn filled(mut temporary: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    temporary.write_all(bytes)?;
    temporary.as_file().sync_data()?;
    Ok(temporary)
}

/// An empty file that can take the place of this one with nothing lost. There is none for a file
/// with a second name, or with an owner that only the administrator could give a new file.
#[cfg(unix)]
fn stand_in(path: &Path, metadata: &fs::Metadata) -> Option<NamedTempFile> {
    use std::os::unix::fs::{MetadataExt, fchown};
    (metadata.nlink() == 1).then_some(())?;
    let temporary = temporary_beside(path).ok()?;
    fchown(&temporary, Some(metadata.uid()), Some(metadata.gid())).ok()?;
    temporary.as_file().set_permissions(metadata.permissions()).ok()?;
    Some(temporary)
}

/// On Windows a new file would lose the old one's access list and other names.
#[cfg(not(unix))]
fn stand_in(_: &Path, _: &fs::Metadata) -> Option<NamedTempFile> {
    None
}

/// The file grows first, so that a full disk stops the write before any old byte is lost.
fn overwrite(path: &Path, old_length: usize, bytes: &[u8]) -> io::Result<()> {
    let (start, growth) = bytes.split_at(old_length.min(bytes.len()));
    let mut file = File::options().write(true).open(path)?;
    file.seek(io::SeekFrom::End(0))?;
    if let Err(error) = file.write_all(growth) {
        return file.set_len(old_length as u64).and(Err(error));
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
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
    fn a_locked_file_names_the_program_to_close() {
        let locked = match cfg!(windows) {
            true => io::Error::from_raw_os_error(32),
            false => io::ErrorKind::ResourceBusy.into(),
        };
        let problem = |name| FileError::io(Path::new(name), &locked).problem;
        assert!(problem("Past.XLSX").ends_with("close it in Excel"));
        assert!(problem("tender.docx").ends_with("close it in Word"));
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
