//! Values to places on a chart.

use minijinja::{Value, context};

use crate::text::number::decimal;

/// An axis that starts and ends at round figures.
pub struct Axis {
    /// At least two, rising.
    ticks: Vec<f64>,
    /// Values are spaced evenly after this.
    scale: fn(f64) -> f64,
    /// The places of its two ends.
    ends: [f64; 2],
}

/// ..., 1, 2, 5, 10, 20, ...
fn round_figures() -> impl Iterator<Item = f64> + Clone {
    (-3..=18).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
}

impl Axis {
    /// A linear axis from 0.
    pub fn up_to(largest: f64, ends: [f64; 2]) -> Self {
        const MOST_STEPS: f64 = 6.0;
        let step = round_figures().find(|step| step * MOST_STEPS >= largest).unwrap_or(largest);
        let steps = (largest / step).ceil().max(1.0) as u32;
        Self { ticks: (0..=steps).map(|at| step * f64::from(at)).collect(), scale: |it| it, ends }
    }

    /// A logarithmic axis that holds these values, which are above 0.
    pub fn around(values: impl Iterator<Item = f64> + Clone, ends: [f64; 2]) -> Self {
        const MOST_STEPS: usize = 8;
        let least = values.clone().fold(f64::INFINITY, f64::min);
        let largest = values.fold(0.0, f64::max);
        let ticks = |stride: usize| {
            let figures = round_figures().step_by(stride);
            let from = figures.clone().take_while(|&it| it < least).last().unwrap_or(least / 2.0);
            let to = figures.clone().find(|&it| it > largest).unwrap_or(largest * 2.0);
            let between = figures.filter(|&it| from < it && it < to);
            [from].into_iter().chain(between).chain([to]).collect::<Vec<f64>>()
        };
        let ticks =
            Some(ticks(1)).filter(|it| it.len() <= MOST_STEPS + 1).unwrap_or_else(|| ticks(3));
        Self { ticks, scale: f64::ln, ends }
    }

    pub fn end(&self) -> f64 {
        self.ticks[self.ticks.len() - 1]
    }

    pub fn place(&self, value: f64) -> f64 {
        let [from, to] = self.ends;
        let [first, value, last] = [self.ticks[0], value, self.end()].map(self.scale);
        tenths(from + (to - from) * (value - first) / (last - first))
    }

    pub fn ticks(&self) -> Value {
        let tick = |&value: &f64| context! { at => self.place(value), label => decimal(value, 3) };
        self.ticks.iter().map(tick).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_end_at_round_figures() {
        assert_eq!(Axis::up_to(3300.0, [0.0, 1.0]).ticks, [0.0, 1e3, 2e3, 3e3, 4e3]);
        let narrow = Axis::around([50.0].into_iter(), [0.0, 1.0]);
        assert_eq!(narrow.ticks, [20.0, 50.0, 100.0]);
        let wide = Axis::around([2.0, 7000.0].into_iter(), [400.0, 0.0]);
        assert_eq!((wide.ticks.len(), wide.place(10.0)), (5, 300.0));
    }
}
