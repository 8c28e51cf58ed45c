//! Every estimation method, behind one interface.

pub(crate) mod analogy;
pub(crate) mod associative;
mod baselines;
mod catalogue;
pub(crate) mod cocomo;
pub mod evaluation;
mod features;
pub mod folds;
pub(crate) mod fuzzy_cocomo;
mod interface;
pub mod metrics;
pub(crate) mod neuro_fuzzy;
mod options;
pub(crate) mod range;
pub mod statistics;
pub mod use_case;
mod verdict;

pub(crate) use catalogue::Entry;
pub use catalogue::{Choice, DEFAULT, catalogue};
pub(crate) use features::{Encoder, Feature};
pub use interface::{Fitted, Lack, Range};
pub(crate) use interface::{Model, Prediction};
pub(crate) use options::{BadModel, Options};
