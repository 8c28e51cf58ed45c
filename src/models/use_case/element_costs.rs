//! What each kind of element costs one team, learned from its finished use cases.

use super::weights::{self, Observation, Terms, Weights};
use crate::fuzzy::Shape;
use crate::history::Element;
use crate::models::statistics::{mean, median, variance};
use crate::size::Scale;
use crate::text::number::counted;

const LEAST_USE_CASES: usize = 20;
const FOLDS: usize = 5;
const TERMS: Terms = Terms::Adaptive(Shape::Bell);
/// The gain must be this many standard errors, which chance reaches one time in twenty.
const SURE: f64 = 1.645;

#[derive(Clone, Debug, PartialEq)]
pub struct FinishedUseCase {
    pub elements: Vec<(Scale, u32)>,
    pub hours: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ElementCosts {
    weights: Weights,
    kinds: Vec<Element>,
    use_cases: usize,
    /// The mean absolute error of the logarithm of left-out hours, with the published weights.
    pub published_error: f64,
    /// The same with the learned weights.
    pub learned_error: f64,
    /// Whether the learned weights predict left-out use cases better, beyond chance.
    pub predicts_better: bool,
}

impl ElementCosts {
    /// `hours_per_point` gives the base hours for a point of each scale, and 0 for a scale that the
    /// estimate does not use. `None` with fewer than 20 use cases that have points and hours.
    pub fn learn(
        finished: &[FinishedUseCase],
        hours_per_point: impl Fn(Scale) -> f64,
    ) -> Option<Self> {
        let observations = observations(finished, hours_per_point);
        if observations.len() < LEAST_USE_CASES {
            return None;
        }
        let (mut published, mut learned) = (Vec::new(), Vec::new());
        for fold in 0..FOLDS {
            let side = |left_out: bool| -> Vec<&Observation> {
                let all = observations.iter().enumerate();
                all.filter(|(at, _)| (at % FOLDS == fold) == left_out).map(|(_, o)| o).collect()
            };
            let (training, left_out) = (side(false), side(true));
            published.extend(errors(&Weights::published(TERMS), &training, &left_out));
            learned.extend(errors(&Weights::learn(TERMS, &training), &training, &left_out));
        }
        let gains: Vec<f64> = published.iter().zip(&learned).map(|(old, new)| old - new).collect();
        let standard_error = (variance(&gains) / (gains.len() - 1) as f64).sqrt();
        let seen = |kind: &Element| {
            observations.iter().any(|seen| seen.parts.iter().any(|part| part.0 == *kind))
        };
        Some(Self {
            weights: Weights::learn(TERMS, &observations.iter().collect::<Vec<_>>()),
            kinds: Element::ALL.into_iter().filter(seen).collect(),
            use_cases: observations.len(),
            published_error: mean(&published),
            learned_error: mean(&learned),
            predicts_better: mean(&gains) > (SURE * standard_error).max(1e-3),
        })
    }

    /// Stands in for [`Scale::fuzzy`]. It is positive and rises with every count. The finished use
    /// cases keep their total base hours, so a calibration factor applies unchanged.
    pub fn points(&self, scale: Scale, count: u32) -> f64 {
        self.weights.of(kind(scale), count)
    }

    pub fn describe(&self) -> Vec<String> {
        let [learned, published] =
            [self.learned_error, self.published_error].map(|error| 100.0 * error.exp_m1());
        let verdict = format!(
            "Weights learned from {} miss left-out ones by {learned:.0}%, and the published \
             weights by {published:.0}%.",
            counted(self.use_cases, "finished use case")
        );
        [vec![verdict], weights::describe(&self.kinds, &self.weights)].concat()
    }
}

fn kind(scale: Scale) -> Element {
    match scale {
        Scale::Actor => Element::Actor,
        Scale::Condition => Element::Precondition,
        Scale::Scenario => Element::Scenario,
        Scale::Postcondition => Element::Postcondition,
        Scale::Transactions => Element::UseCase,
    }
}

/// Sorted, so that reordering use cases changes neither a fold nor a sum.
fn observations(
    finished: &[FinishedUseCase],
    hours_per_point: impl Fn(Scale) -> f64,
) -> Vec<Observation> {
    let observe = |use_case: &FinishedUseCase| {
        let parts = use_case.elements.iter().map(|&(of, n)| (kind(of), n, hours_per_point(of)));
        let mut parts: Vec<_> = parts.filter(|part| part.2 > 0.0).collect();
        parts.sort_by_key(|&(element, count, _)| (element as usize, count));
        let teaches = use_case.hours.is_finite() && use_case.hours > 0.0 && !parts.is_empty();
        teaches.then_some(Observation { parts, effort: use_case.hours })
    };
    let mut observations: Vec<Observation> = finished.iter().filter_map(observe).collect();
    observations.sort_by_cached_key(|seen| {
        let parts: Vec<_> = seen.parts.iter().map(|part| (part.0 as usize, part.1)).collect();
        (parts, seen.effort.to_bits())
    });
    observations
}

/// The absolute errors, in logarithms, at the rate that the training use cases give these weights.
fn errors(weights: &Weights, training: &[&Observation], left_out: &[&Observation]) -> Vec<f64> {
    let log_rate = |seen: &&Observation| (seen.effort / weights.total(&seen.parts)).ln();
    let usual = median(&training.iter().map(log_rate).collect::<Vec<_>>());
    left_out.iter().map(|seen| (log_rate(seen) - usual).abs()).collect()
}
