//! Finds projects and reads and writes their files.

mod discover;
pub(crate) mod disk;
pub mod git;
pub(crate) mod history;
mod interrupt;
mod load;
pub(crate) mod lock;
mod names;
mod save;
pub(crate) mod stand_in;
pub mod versions;

pub(crate) use discover::{Root, Target, is_declared, is_req, relative, targets};
pub(crate) use load::{FILE_LIMIT, Loaded, decode, read_source, within_limits};
pub(crate) use names::on_disk;
pub(crate) use save::{conflict, conflicts, write_source};
