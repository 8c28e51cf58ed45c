//! Importing documents, and the languages that they are written in.

#[path = "../common/mod.rs"]
mod common;
mod languages;
