//! Membership functions, fuzzy inference and ANFIS. Nothing here knows about software effort.

pub mod anfis;
mod mamdani;
mod membership;
mod rule;
mod sugeno;

pub use mamdani::{Defuzzifier, Mamdani, Output};
pub use membership::{Membership, Shape};
pub use rule::{Connective, Premise, Rule};
pub use sugeno::{Linear, Sugeno};
