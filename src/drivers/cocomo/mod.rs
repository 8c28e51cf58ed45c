//! The rating tables of COCOMO 81 and COCOMO II.2000, and a project's ratings in them.

mod factors;
mod level;
mod ratings;

pub(crate) use factors::{Edition, FACTORS, Factor, FactorId, Scale};
pub(crate) use level::{LEVELS, NOMINAL, is_rating_word, parse_level};
pub use ratings::Ratings;
pub(crate) use ratings::{Mode, Rating, RatingError, names};
