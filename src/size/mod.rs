//! Counts what a use case says, and weighs the counts in USP and UCP.

mod scale;

pub use scale::Scale;
