//! Values to places on a chart.

use minijinja::{Value, context};

use crate::text::number::decimal;

/// A linear axis from 0 to a round figure.
pub struct Axis {
    step: f64,
    steps: u32,
    /// The places of its two ends.
    ends: [f64; 2],
}

impl Axis {
    pub fn up_to(largest: f64, ends: [f64; 2]) -> Self {
        const MOST_STEPS: f64 = 6.0;
        let least = largest.max(0.06) / MOST_STEPS;
        let power = 10f64.powf(least.log10().floor());
        let round = [1.0, 2.0, 5.0].map(|step| step * power);
        let step = round.into_iter().find(|step| *step >= least).unwrap_or(10.0 * power);
        Self { step, steps: (largest / step).ceil().max(1.0) as u32, ends }
    }

    pub fn end(&self) -> f64 {
        self.step * f64::from(self.steps)
    }

    pub fn place(&self, value: f64) -> f64 {
        let [from, to] = self.ends;
        tenths(from + (to - from) * value / self.end())
    }

    pub fn ticks(&self) -> Value {
        let values = (0..=self.steps).map(|step| self.step * f64::from(step));
        values
            .map(|value| context! { at => self.place(value), label => decimal(value, 2) })
            .collect()
    }
}

/// Finer places would only lengthen the file.
pub fn tenths(place: f64) -> f64 {
    (place * 10.0).round() / 10.0
}

/// Where a value lies along a bar, from 0 to 100.
pub fn percent(value: f64, largest: f64) -> f64 {
    if largest > 0.0 { tenths(100.0 * value / largest) } else { 0.0 }
}
