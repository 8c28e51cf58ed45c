//! Renders results. One file a format or subject; none of them computes a figure.

pub mod breakdown;
pub(crate) mod ci;
pub(crate) mod diff;
mod document;
pub(crate) mod estimate;
pub(crate) mod evaluation;
pub mod figures;
pub(crate) mod findings;
pub(crate) mod html;
mod located;
pub(crate) mod notes;
mod recognise;
mod remarks;
mod table;
mod terms;
pub(crate) mod trend;
pub(crate) mod workbook;

pub(crate) use document::{Document, Part};
pub(crate) use located::Located;
pub(crate) use recognise::is_report;
pub use table::{Align, Table};
