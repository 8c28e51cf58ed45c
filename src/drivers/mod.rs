//! The published measures of size, and their cost drivers: one vocabulary for UCP and USP, and COCOMO's own.

pub mod cocomo;
mod measure;
mod ratings;
mod table;

pub use measure::{ByMeasure, Measure};
pub use ratings::Ratings;
pub use table::{DRIVERS, Driver, DriverId, Karner, Usp};
