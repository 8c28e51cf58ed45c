//! The adapter: calls a function of `ide`, and puts its answer in the protocol's types.

pub mod actions;
pub mod completion;
pub mod edits;
pub mod figures;
pub mod navigation;
pub mod overview;
pub mod sources;
pub mod structure;
pub mod typing;
