//! The published tables of cost drivers: one vocabulary for UCP and USP, and COCOMO's own.

pub mod cocomo;
mod ratings;
mod table;

pub use ratings::Ratings;
pub use table::{DRIVERS, Driver, DriverId, Karner, Usp};
