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

pub use append::{Cell, Entry};
pub use dataset::{Case, Column, Dataset, Kind, Row, Value};
pub use inputs::{is_mode, label_key};
pub use measures::{Counts, Element, Measures, Total};
pub use problem::{Fault, Problem};
pub use selection::{Columns, Loaded, Selection};
pub use table::{MAX_BYTES, Table};
pub use units::{EffortUnit, SizeUnit, UnitSource};
