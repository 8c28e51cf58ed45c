//! Finds projects and reads and writes their files.

mod discover;
pub(crate) mod disk;
mod documents;
pub mod git;
pub(crate) mod history;
mod interrupt;
mod load;
pub(crate) mod lock;
mod names;
mod pattern;
mod save;
mod sources;
pub(crate) mod stand_in;
mod targets;
mod trust;
pub mod versions;

pub(crate) use discover::{Root, is_declared, is_req, relative};
pub(crate) use documents::{gap, overlooked, read_document, recognise, without_items};
pub(crate) use load::{FILE_LIMIT, Loaded, decode, read_source, within_limits};
pub(crate) use names::on_disk;
pub(crate) use save::{conflict, conflicts, write_source};
pub(crate) use sources::{Sources, format_of, is_document};
pub(crate) use targets::{Extent, Target, projects_with_source, req_targets, targets};
