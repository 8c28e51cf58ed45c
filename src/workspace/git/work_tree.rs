//! What git knows about files on the disk. Without git, or where it refuses, the answer is nothing.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::UNIX_EPOCH;

use rustc_hash::FxHashSet;

use super::Fetch;
use super::repository::{command, output};
use crate::workspace::names::folded;
use crate::workspace::{is_document, is_req, relative};

static IS_ALLOWED: AtomicBool = AtomicBool::new(true);

/// Whether reading the disk may start git. An editor forbids it until the user trusts the folder.
pub fn set_allowed(is_allowed: bool) {
    IS_ALLOWED.store(is_allowed, Ordering::Relaxed);
}

fn ask(folder: &Path, arguments: &[&str]) -> Option<String> {
    let run = || output(command(folder, Fetch::Never).args(arguments)).ok().flatten();
    IS_ALLOWED.load(Ordering::Relaxed).then(run).flatten()
}

/// The `.req` files and documents that a repository tracks, and the folders above them.
pub struct TrackedPaths(FxHashSet<String>);

impl TrackedPaths {
    pub fn of(top: &Path) -> Self {
        let listed = ask(top, &["ls-files", "-z", "--recurse-submodules"]);
        let files = listed.iter().flat_map(|listed| listed.split_terminator('\0'));
        let files = files.map(Path::new).filter(|file| is_req(file) || is_document(file));
        let paths = files.flat_map(Path::ancestors);
        Self(paths.map(|path| folded(&path.to_string_lossy())).collect())
    }

    /// `path` starts at the repository's top, and has `/`.
    pub fn contains(&self, path: &str) -> bool {
        self.0.contains(&folded(path))
    }
}

/// Whether a file's length or time has changed since git last looked at it. To compare its text,
/// git would run its filter.
pub(super) fn is_touched(top: &Path, file: &Path) -> bool {
    let name = format!(":(literal){}", relative(top, file));
    let entry = ask(top, &["ls-files", "--debug", "--", &name]).unwrap_or_default();
    let Ok(now) = file.metadata() else { return false };
    let time = now.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    let time = time.unwrap_or_default();
    // As in `mtime: 1700000000:250` and `size: 96`. Git writes 0 for what it does not know.
    let differs = |field: &str, parts: &[u64]| {
        let value = entry.rsplit_once(field).and_then(|(_, it)| it.split_whitespace().next());
        let staged = value.unwrap_or_default().split(':').flat_map(str::parse::<u64>);
        staged.zip(parts).any(|(staged, &now)| staged > 0 && staged != now)
    };
    differs("size: ", &[now.len()])
        || differs("mtime: ", &[time.as_secs(), time.subsec_nanos().into()])
}

/// The value that `.gitattributes` gives a file's attribute.
pub fn attribute(file: &Path, name: &str) -> Option<String> {
    let folder = file.ancestors().skip(1).find(|folder| folder.is_dir())?;
    let inside = file.strip_prefix(folder).ok()?.to_str()?;
    let answer = ask(folder, &["check-attr", "-z", name, "--", inside])?;
    let value = answer.split('\0').nth(2)?;
    (!["unspecified", "unset"].contains(&value)).then(|| value.to_owned())
}
