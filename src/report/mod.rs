//! Renders results. One file a format or subject; none of them computes a figure.

pub mod breakdown;
pub mod ci;
pub mod diff;
mod document;
pub mod estimate;
pub mod evaluation;
pub mod figures;
pub mod findings;
pub mod html;
mod located;
pub mod notes;
mod recognise;
mod remarks;
mod table;
pub mod trend;
pub mod workbook;

pub use document::{Document, Part};
pub use located::Located;
pub use recognise::is_report;
pub use table::{Align, Table};
