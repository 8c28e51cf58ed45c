//! The metrics, the `evaluate` command and the default model's promises.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod default_model;
mod metrics;
#[path = "../common/replays.rs"]
mod replays;
#[path = "../common/sets.rs"]
mod sets;
