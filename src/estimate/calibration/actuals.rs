//! What finished use cases say about the rest.

use super::{Calibration, Source};
use crate::estimate::{ITEM_NOISE, Scope};
use crate::models::statistics::median;
use crate::text::number::{counted, decimal, rounded};

/// How far the rate drifts within one project, as the variance of its logarithm.
const DRIFT: f64 = 0.04;
/// One use case counts for at most this many times the usual hours for its size.
const CAP: f64 = 3.0;

struct Finished {
    /// Its hours at a factor of 1.
    expected: f64,
    actual: f64,
}

/// `0 h` is done, but teaches nothing.
fn finished(scope: &Scope) -> Vec<Finished> {
    let finished = scope.items.iter().filter(|item| item.base > 0.0).filter_map(|item| {
        let actual = item.actual.filter(|&actual| actual > 0.0)?;
        Some(Finished { expected: item.base * scope.pricing.drivers, actual })
    });
    finished.collect()
}

fn usual_factor(finished: &[Finished], prior: f64) -> f64 {
    let factors = finished.iter().map(|item| item.actual / item.expected).chain([prior]);
    median(&factors.map(f64::ln).collect::<Vec<_>>()).exp()
}

impl Calibration {
    /// Uses the ratio of sums, since a mean of logarithms forecasts too little.
    pub(super) fn update_with_actuals(&mut self, scope: &Scope) {
        let finished = finished(scope);
        if finished.is_empty() {
            return;
        }
        let sum = |figure: &dyn Fn(&Finished) -> f64| finished.iter().map(figure).sum::<f64>();
        let (expected, cap) =
            (sum(&|item| item.expected), CAP * usual_factor(&finished, self.factor));
        let observed = sum(&|item| item.actual.min(cap * item.expected)) / expected;
        let noise = (ITEM_NOISE * sum(&|item| (item.expected / expected).powi(2))).ln_1p() + DRIFT;
        let weight = self.variance / (self.variance + noise);
        let change = (observed / self.factor).powf(weight);
        let note = format!(
            "{} took {} h against {} h expected, so the rest is multiplied by {}.",
            counted(finished.len(), "finished use case"),
            rounded(sum(&|item| item.actual)),
            rounded(expected * self.factor),
            decimal(change, 2),
        );
        if self.source == Source::Uncalibrated {
            self.notes.clear();
        }
        self.notes.insert(0, note);
        self.rests_on.push("actuals");
        (self.factor, self.variance, self.source) =
            (self.factor * change, weight * noise + DRIFT, Source::Actuals);
    }
}
