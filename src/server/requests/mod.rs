//! The adapter: calls a function of `ide`, and puts its answer in the protocol's types.

pub mod figures;
pub mod overview;
