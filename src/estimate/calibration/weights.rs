//! What each element costs this team, learned from its finished use cases.

use crate::estimate::Pricing;
use crate::models::use_case::{ElementCosts, FinishedUseCase};
use crate::project::Project;
use crate::size::{ByMeasure, Origin, Scale, Size};

/// Counts from here on continue the line through the last two.
const TABULATED: usize = 48;
/// With fewer finished use cases, no costs are learned.
const LEAST_FINISHED: usize = 20;

/// Learned points for each count, on each scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([[f64; TABULATED]; Scale::ALL.len()]);

impl Weights {
    /// With what was learned in words. `None` unless it predicts left-out use cases better.
    pub(super) fn learn(
        finished: &[FinishedUseCase],
        pricing: &Pricing,
    ) -> Option<(Self, Vec<String>)> {
        let hours_per_point =
            |scale: Scale| pricing.base_hours(ByMeasure::only(scale.measure(), 1.0));
        let costs =
            ElementCosts::learn(finished, hours_per_point).filter(|costs| costs.predicts_better)?;
        let table =
            Scale::ALL.map(|scale| std::array::from_fn(|count| costs.points(scale, count as u32)));
        Some((Self(table), costs.describe()))
    }

    fn of(&self, scale: Scale, count: u32) -> f64 {
        let table = &self.0[scale as usize];
        let (last, before) = (table[TABULATED - 1], table[TABULATED - 2]);
        let beyond = || last + (last - before) * (count as usize + 1 - TABULATED) as f64;
        table.get(count as usize).copied().unwrap_or_else(beyond)
    }

    /// What stands in for a use case's fuzzy points in its base hours.
    pub fn points(&self, size: &Size) -> ByMeasure<f64> {
        let mut points = ByMeasure::default();
        for (scale, count) in size.counts() {
            points[scale.measure()] += self.of(scale, count);
        }
        points
    }
}

/// The counted use cases with actual hours, or none while they are too few to learn from.
pub fn finished(project: &Project) -> Vec<FinishedUseCase> {
    let finished = project.sized().filter_map(|(size, planning)| {
        let (actual, share) = (planning.final_hours()?, size.share_to_build());
        (size.origin == Origin::Counted && share > 0.0)
            .then(|| FinishedUseCase { elements: size.counts().collect(), hours: actual / share })
    });
    let finished: Vec<FinishedUseCase> = finished.collect();
    if finished.len() < LEAST_FINISHED { Vec::new() } else { finished }
}
