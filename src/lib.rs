//! Sizes and effort estimates for use cases written in `.req` files.
//!
//! Each layer imports only from those listed below it. `docs/architecture.md` says why.

pub mod cli;

pub mod server;

pub mod workspace;

pub mod ide;

pub mod report;

pub mod diff;

pub mod analysis;

pub mod lint;

pub mod estimate;

pub mod models;

pub mod history;

pub mod project;

pub mod import;

pub mod size;

pub mod spec;

pub mod syntax;

pub mod drivers;

pub mod language;

pub mod learn;

pub mod fuzzy;

pub mod text;
