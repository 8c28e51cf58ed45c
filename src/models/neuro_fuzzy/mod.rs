//! The default model: a team's rate, moved by fuzzy rules and by analogy as far as its history
//! gives evidence for them.

mod describe;
mod few;
mod inputs;
mod many;
mod prior;
mod rules;

pub use prior::HOURS_PER_UCP;

use super::{DEFAULT, Entry, Fitted, Lack, Model};
use crate::history::Dataset;

pub const MODELS: &[Entry] = &[Entry {
    name: DEFAULT,
    summary: "The team's rate, moved by fuzzy rules and analogy where the history supports them",
    build: |_| Ok(Box::new(NeuroFuzzy { expected: 1.0 })),
}];

/// With fewer rows, only a rate is learned.
const ROWS_FOR_RULES: usize = 10;

pub struct NeuroFuzzy {
    /// The team's rate as a multiple of the default, as believed before any row is seen.
    pub expected: f64,
}

impl NeuroFuzzy {
    /// Whether the rate that was expected has a part in a fit on these rows.
    pub fn heeds_expected(data: &Dataset) -> bool {
        data.rows.len() < ROWS_FOR_RULES && prior::default_rate(data).is_some()
    }
}

impl Model for NeuroFuzzy {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        if data.rows.len() < ROWS_FOR_RULES {
            return Ok(Box::new(few::Few::fit(data, self.expected)?));
        }
        let fitted = many::Many::fit(data)
            .ok_or_else(|| Lack::new("figures within its reach", "check the table for a slip"))?;
        Ok(Box::new(fitted))
    }
}
