//! Every estimation method, behind one interface.

pub mod analogy;
pub mod associative;
mod baselines;
mod catalogue;
pub mod cocomo;
mod features;
pub mod fuzzy_cocomo;
mod interface;
mod options;
pub mod range;
pub mod statistics;
pub mod use_case;

pub use catalogue::{Choice, Entry, catalogue};
pub use features::{Encoder, Feature};
pub use interface::{Fitted, Lack, Model, Prediction, Range};
pub use options::{BadModel, Options};
