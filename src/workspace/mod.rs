//! Finds projects and reads and writes their files.

mod discover;
pub mod disk;
pub mod git;
pub mod history;
mod load;
mod save;
pub mod versions;

pub use discover::{Root, Target, is_req, targets};
pub use load::{FILE_LIMIT, Loaded, decode, read_source, within_limits};
pub use save::write_source;
