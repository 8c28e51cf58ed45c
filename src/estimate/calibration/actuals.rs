//! What finished use cases say about the rest: a normal update of the rate's logarithm, made
//! robust against an odd use case and against a rate that was stated too surely.

use super::{Calibration, Note, Source};
use crate::estimate::{ITEM_NOISE, Scope};
use crate::models::statistics::{mean, median, variance};

/// How far the rate drifts within one project, as the variance of its logarithm.
const DRIFT: f64 = 0.04;
/// The most that one use case can add to the mean ratio, as a part of the usual ratio.
const MOST_INFLUENCE: f64 = 0.25;
/// However many are finished, none counts as more than this many times the usual ratio.
const WIDEST_LIMIT: f64 = 3.0;

/// Brings each ratio of actual to expected hours within a limit of the usual one. A lone use case
/// at 0.1 counts as 0.8, while three at 0.1 are the usual, and count as they are.
fn limited(ratios: &[f64]) -> Vec<f64> {
    // The expected ratio of 1 has two votes, so it takes three use cases to outvote it.
    let votes: Vec<f64> = ratios.iter().chain(&[1.0, 1.0]).map(|ratio| ratio.ln()).collect();
    let usual = median(&votes).exp();
    let limit = (1.0 + MOST_INFLUENCE * ratios.len() as f64).min(WIDEST_LIMIT);
    ratios.iter().map(|ratio| ratio.clamp(usual / limit, usual * limit)).collect()
}

/// The part of the `gap` to the expected rate that the ratios' scatter cannot explain (James and
/// Stein's weight). Five that all took twice as long give 0.96, however narrow the stated rate was.
fn beyond_chance(ratios: &[f64], gap: f64) -> f64 {
    let count = ratios.len() as f64;
    let logarithms: Vec<f64> = ratios.iter().map(|ratio| ratio.ln()).collect();
    // One use case of ordinary scatter is added, since a few may agree by luck.
    let scatter = variance(&logarithms) + ITEM_NOISE.ln_1p() / count;
    1.0 - scatter / count / (gap * gap)
}

impl Calibration {
    /// Each finished use case has one vote, whatever its size. `0 h` is done, but teaches nothing.
    pub fn update_with_actuals(&mut self, scope: &Scope) {
        let sized = scope.items.iter().filter(|item| item.base > 0.0);
        let (actual, expected): (Vec<f64>, Vec<f64>) = sized
            .filter_map(|item| {
                Some((item.actual?, item.base * scope.pricing.drivers * self.factor))
            })
            .filter(|&(actual, expected)| actual > 0.0 && expected > 0.0)
            .unzip();
        if actual.is_empty() {
            return;
        }
        let ratios: Vec<f64> = actual.iter().zip(&expected).map(|(took, due)| took / due).collect();
        let counted = limited(&ratios);
        // Hours add up, so this is a mean of ratios: a mean of logarithms would forecast too little.
        let gap = mean(&counted).ln();
        let noise = (ITEM_NOISE / ratios.len() as f64).ln_1p() + DRIFT;
        let weight = (self.variance / (self.variance + noise)).max(beyond_chance(&counted, gap));
        let shift = weight * gap;
        // What the limit held back may yet be true, so it stays in the range.
        let held_back = weight * mean(&ratios).ln() - shift;
        let updated = weight * noise + DRIFT + held_back * held_back;
        self.variance = updated.min(self.variance + shift * shift);
        self.factor *= shift.exp();
        self.source = Source::Actuals;
        self.notes.push(Note::Actuals {
            finished: actual.len(),
            actual: actual.iter().sum(),
            expected: expected.iter().sum(),
            change: shift.exp(),
        });
    }
}
