//! A handful of projects: their mean rate, drawn toward the one that was expected.

use super::describe;
use super::prior::{Multipliers, WITHIN_TEAM, default_rate, drivers_effect};
use crate::history::{Case, Dataset};
use crate::models::range::{UNCALIBRATED, Z90, t90};
use crate::models::statistics::{mean, variance};
use crate::models::{Fitted, Lack, Prediction, Range};

/// The variance of the logarithm of the rate among teams.
const BETWEEN_TEAMS: f64 = 0.55 * 0.55;
/// The usual scatter within a team weighs as much as this many projects.
const PRIOR_PROJECTS: f64 = 4.0;

pub struct Few {
    data: Dataset,
    multipliers: Multipliers,
    log_rate: f64,
    /// By the history alone.
    own_log_rate: f64,
    spread: f64,
    /// The history's part in the rate.
    weight: f64,
}

impl Few {
    pub fn fit(data: &Dataset, expected: f64) -> Result<Self, Lack> {
        let prior = default_rate(data).map(|rate| (rate * expected).ln());
        Lack::unless_rows(data, usize::from(prior.is_none()))?;
        let (log_rate, spread) = (prior.unwrap_or_default(), Z90 * UNCALIBRATED);
        let mut few = Self {
            data: data.clone(),
            multipliers: Multipliers::of(data),
            log_rate,
            own_log_rate: log_rate,
            spread,
            weight: 0.0,
        };
        if data.rows.is_empty() {
            return Ok(few);
        }
        let logs: Vec<f64> =
            data.rows.iter().map(|row| row.rate().ln() - few.published(&row.case)).collect();
        let count = logs.len() as f64;
        let freedom = count + PRIOR_PROJECTS - 1.0;
        let scatter = (PRIOR_PROJECTS * WITHIN_TEAM + count * variance(&logs)) / freedom;
        few.weight = if prior.is_some() { count / (count + scatter / BETWEEN_TEAMS) } else { 1.0 };
        few.own_log_rate = mean(&logs);
        few.log_rate += few.weight * (few.own_log_rate - few.log_rate);
        few.spread = t90(freedom) * (scatter * (1.0 + few.weight / count)).sqrt();
        Ok(few)
    }

    fn published(&self, case: &Case) -> f64 {
        drivers_effect(&self.data, case) + self.multipliers.effect(case)
    }
}

impl Fitted for Few {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let effort = case.size * (self.log_rate + self.published(case)).exp();
        let warning = describe::outside(&self.data, case, []);
        Ok(Prediction { effort, range: Some(Range::around(effort, self.spread)), warning })
    }

    fn describe(&self, _: &Case) -> Vec<String> {
        let mut sentences = vec![describe::rate(&self.data, self.log_rate.exp())];
        if self.weight < 1.0 {
            sentences.push(format!(
                "The history alone gives {}. It makes {:.0}% of the rate, and what was expected beforehand the rest.",
                describe::per_size(&self.data, self.own_log_rate.exp()),
                100.0 * self.weight
            ));
        }
        let rows = super::ROWS_FOR_RULES;
        sentences.push(format!(
            "Until there are {rows} past projects, cost drivers keep their published effects and attributes have none."
        ));
        sentences
    }
}
