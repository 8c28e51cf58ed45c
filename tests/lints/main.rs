#[path = "../common/mod.rs"]
mod common;

mod actions;
mod fixing;
mod formatting;
mod messy;
mod reference;
mod single_faults;
