#[path = "../common/mod.rs"]
mod common;

mod formatting;
mod messy;
