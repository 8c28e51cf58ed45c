//! The published measures of size, and their cost drivers: one vocabulary for UCP and USP, and COCOMO's own.

pub mod cocomo;
mod measure;
mod ratings;
mod table;

pub(crate) use measure::ByMeasure;
pub use measure::Measure;
pub(crate) use ratings::Ratings;
pub use table::{DRIVERS, DriverId, Karner};
pub(crate) use table::{Driver, Usp};
