//! Finds projects and reads and writes their files.

mod discover;
pub mod disk;
pub mod git;
pub mod history;
mod interrupt;
mod load;
pub mod lock;
mod names;
mod save;
pub mod stand_in;
pub mod versions;

pub use discover::{Root, Target, is_declared, is_req, relative, targets};
pub use load::{FILE_LIMIT, Loaded, decode, read_source, within_limits};
pub use names::on_disk;
pub use save::{conflict, conflicts, write_source};
