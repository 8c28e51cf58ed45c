//! Every estimation method, behind one interface.

pub mod analogy;
pub mod associative;
mod baselines;
mod catalogue;
pub mod cocomo;
pub mod evaluation;
mod features;
pub mod folds;
pub mod fuzzy_cocomo;
mod interface;
pub mod metrics;
pub mod neuro_fuzzy;
mod options;
pub mod range;
pub mod statistics;
pub mod use_case;
mod verdict;

pub use catalogue::{Choice, DEFAULT, Entry, catalogue};
pub use features::{Encoder, Feature};
pub use interface::{Fitted, Lack, Model, Prediction, Range};
pub use options::{BadModel, Options};
pub use verdict::Verdict;
