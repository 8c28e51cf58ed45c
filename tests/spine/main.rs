//! From text to hours, through the library and the binary.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod commands;
mod figures;
mod layers;
mod pasted;
mod planning;
mod projects;
mod promises;
mod real_documents;
