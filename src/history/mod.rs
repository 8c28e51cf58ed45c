//! Tables of finished projects: bytes in, typed rows out.

mod append;
mod arff;
mod cell;
mod dataset;
mod delimited;
mod effort_column;
mod effort_unit;
mod header;
mod heading;
mod inputs;
mod measure_columns;
mod measures;
mod problem;
mod roles;
mod screening;
mod selection;
mod table;
mod units;
mod workbook;

pub(crate) use append::{Cell, Entry};
pub(crate) use dataset::Row;
pub use dataset::{Case, Column, Dataset, Kind, Value};
pub(crate) use inputs::{is_mode, label_key};
pub(crate) use measures::Measures;
pub use measures::{Counts, Element, Total};
pub(crate) use problem::{Fault, Problem};
pub(crate) use selection::Columns;
pub use selection::{Loaded, Selection};
pub(crate) use table::MAX_BYTES;
pub use table::Table;
pub(crate) use units::UnitSource;
pub use units::{EffortUnit, SizeUnit};
