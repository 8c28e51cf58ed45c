//! Tables of finished projects: bytes in, typed rows out.

mod append;
mod arff;
mod cell;
mod dataset;
mod delimited;
mod inputs;
mod measure_columns;
mod measures;
mod roles;
mod selection;
mod table;
mod units;
mod workbook;

pub use append::{Cell, Entry};
pub use dataset::{Case, Column, Dataset, Kind, Row, Value};
pub use inputs::{is_mode, label_key};
pub use measures::{Counts, Element, Measure, Measures};
pub use selection::{Loaded, Selection};
pub use table::{MAX_BYTES, Problem, Table};
pub use units::{EffortUnit, SizeUnit};
