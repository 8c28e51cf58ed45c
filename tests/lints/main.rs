#[path = "../common/mod.rs"]
mod common;

mod actions;
mod conflicts;
mod fixing;
mod formatting;
mod messy;
mod reference;
mod single_faults;
#[cfg(unix)]
mod writing;
