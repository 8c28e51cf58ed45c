//! Lets one process at a time read and replace a file.

use std::fs::File;
use std::io;
use std::path::Path;

/// Waits for its turn in this folder, which lasts until the result is dropped or the process ends.
/// A lock on the file itself would not do: a write replaces the file, and it may not exist yet.
#[cfg(not(windows))]
pub fn folder(path: &Path) -> io::Result<File> {
    let folder = File::open(path)?;
    folder.lock()?;
    Ok(folder)
}

/// Windows cannot lock a folder. It can open a file for one process alone, and delete it on closing.
#[cfg(windows)]
pub fn folder(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    let open = || options.open(path.join(".reqlens-lock"));
    for _ in 0..500 {
        match open() {
            Ok(file) => return Ok(file),
            Err(_) => std::thread::sleep(std::time::Duration::from_millis(20)),
        }
    }
    open()
}
