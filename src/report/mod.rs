//! Renders results. One file a format or subject; none of them computes a figure.

pub mod evaluation;
mod table;

pub use table::{Align, Table};
