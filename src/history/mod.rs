//! Tables of finished projects: bytes in, typed rows out.

mod dataset;
mod measures;
mod units;

pub use dataset::{Case, Column, Dataset, Kind, Row, Value};
pub use measures::{Counts, Element, Measure, Measures};
pub use units::{EffortUnit, SizeUnit};
