//! Where a project may have a history table or a document read from.

use std::path::Path;

use super::Root;

/// Lists further folders, as `PATH` does. No file of a project can set it.
const FOLDERS: &str = "REQLENS_HISTORY_DIRS";

/// The project may be a stranger's, so what it names must lie in its repository or where the user allows.
pub fn is_allowed(root: &Root, real: &Path) -> bool {
    let listed = std::env::var_os(FOLDERS).unwrap_or_default();
    let mut folders = std::env::split_paths(&listed)
        .filter(|folder| folder.is_absolute())
        .flat_map(dunce::canonicalize);
    real.starts_with(root.boundary()) || folders.any(|folder| real.starts_with(folder))
}

pub fn refusal() -> String {
    format!(
        "lies outside the repository; move it inside, or set the environment variable {FOLDERS} to its folder's full path"
    )
}
