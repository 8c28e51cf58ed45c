//! `diff`, `trend` and the CI formats, on real git repositories.

#[path = "../common/mod.rs"]
mod common;

mod finished;
mod formats;
mod gates;
mod history;
mod output;
mod projects;
mod random_edits;
mod repository;
mod revisions;
mod rows;
mod scope;
mod since;
mod systems;
mod trend;
mod trust;
mod unreadable;
