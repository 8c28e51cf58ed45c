//! COCOMO II in logarithms, as a network with two hidden nodes:
//!
//! ```text
//! h1 = b1 + sum(p * ln EM)      h2 = (b2 + sum(q * SF)) * ln KLOC      ln PM = s * h1 + t * h2
//! ```
//!
//! Training moves each weight's offset from its published value, so zeros are COCOMO II exactly.

use std::ops::Range;

use super::equations::{A, B, SCALE_WEIGHT};
use crate::drivers::cocomo::{Edition, FactorId, Ratings};
use crate::learn::swarm::Swarm;
use crate::learn::vector::{add_scaled, dot, index_of_least};
use crate::learn::{descent, seeded};

const DESCENT_STEPS: usize = 200;
/// The back-propagation steps that an elite particle takes in each generation.
const ELITE_STEPS: usize = 15;
/// How firmly the weights may be held to their published values, and the folds that choose.
const DECAYS: [f64; 8] = [3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001];
const FOLDS: usize = 5;

/// The weights are b2, the 5 q, b1, the 17 p, s and t, in that order.
const H2: Range<usize> = 0..6;
const H1: Range<usize> = 6..24;
const S: usize = 24;
const T: usize = 25;

type Weights = [f64; 26];
/// What each weight of the hidden nodes multiplies.
type Inputs = [f64; 24];

/// A weight's published value, and how far from it a team's own is expected to lie.
fn published(weight: usize) -> (f64, f64) {
    match weight {
        _ if weight == H2.start => (B, 0.1),
        _ if H2.contains(&weight) => (SCALE_WEIGHT, 0.01),
        _ if weight == H1.start => (A.ln(), 1.0),
        _ if H1.contains(&weight) => (1.0, 0.5),
        _ => (1.0, 0.1),
    }
}

fn weights_at(offsets: &[f64]) -> Weights {
    std::array::from_fn(|weight| {
        let (value, deviation) = published(weight);
        value + deviation * offsets[weight]
    })
}

fn inputs(kloc: f64, ratings: &Ratings) -> Inputs {
    let mut inputs = [1.0; 24];
    inputs[H2].fill(kloc.ln());
    for (place, (id, value)) in ratings.values(Edition::Cocomo2).enumerate() {
        match id.is_scale_factor() {
            true => inputs[place + 1] *= value,
            false => inputs[place + 2] = value.ln(),
        }
    }
    inputs
}

/// h1, h2 and the output.
fn forward(weights: &Weights, inputs: &Inputs) -> (f64, f64, f64) {
    let (h1, h2) = (dot(&weights[H1], &inputs[H1]), dot(&weights[H2], &inputs[H2]));
    (h1, h2, weights[S] * h1 + weights[T] * h2)
}

/// Finished projects to train on.
#[derive(Default)]
pub struct Examples {
    /// Each with the logarithm of its person-months.
    rows: Vec<(Inputs, f64)>,
}

impl Examples {
    pub fn add(&mut self, kloc: f64, ratings: &Ratings, person_months: f64) {
        self.rows.push((inputs(kloc, ratings), person_months.ln()));
    }

    /// Half the squared errors and the decay. Its gradient is back-propagated, if asked for.
    fn cost(&self, offsets: &[f64], decay: f64, mut gradient: Option<&mut [f64]>) -> f64 {
        let weights = weights_at(offsets);
        let mut cost = decay * dot(offsets, offsets);
        for (inputs, target) in &self.rows {
            let (h1, h2, output) = forward(&weights, inputs);
            let error = output - target;
            cost += error * error;
            if let Some(gradient) = &mut gradient {
                add_scaled(&mut gradient[H1], error * weights[S], &inputs[H1]);
                add_scaled(&mut gradient[H2], error * weights[T], &inputs[H2]);
                add_scaled(&mut gradient[S..], error, &[h1, h2]);
            }
        }
        for (weight, slope) in gradient.into_iter().flatten().enumerate() {
            *slope = *slope * published(weight).1 + decay * offsets[weight];
        }
        cost / 2.0
    }

    fn descend(&self, offsets: &mut [f64], decay: f64, steps: usize) -> f64 {
        descent::minimise(offsets, steps, |at, gradient| self.cost(at, decay, Some(gradient)))
    }

    pub fn by_descent(&self, decay: f64) -> Network {
        let mut offsets = [0.0; T + 1];
        self.descend(&mut offsets, decay, DESCENT_STEPS);
        Network(weights_at(&offsets))
    }

    pub fn by_swarm(&self, decay: f64, swarm: &Swarm, seed: u64) -> Network {
        let cost = |offsets: &[f64]| self.cost(offsets, decay, None);
        let polish = |offsets: &mut [f64]| self.descend(offsets, decay, ELITE_STEPS);
        let best = swarm.minimise(&[0.0; T + 1], &mut seeded(seed), cost, polish);
        Network(weights_at(&best.position))
    }

    /// The decay that misses left-out examples by the fewest person-months. A few examples can
    /// favour a loose hold by luck, so they are not offered one.
    pub fn best_decay(&self) -> f64 {
        let loosest = 5.0 / (self.rows.len() as f64).powi(2);
        let offered = DECAYS.iter().take_while(|&&decay| decay >= loosest);
        let missed = |&decay: &f64| (0..FOLDS).map(|fold| self.missed(fold, decay)).sum();
        DECAYS[index_of_least(offered.map(missed))]
    }

    fn missed(&self, fold: usize, decay: f64) -> f64 {
        let kept = self.rows.iter().enumerate().filter(|(row, _)| row % FOLDS != fold);
        let Network(weights) = Self { rows: kept.map(|(_, row)| *row).collect() }.by_descent(decay);
        let left_out = self.rows.iter().skip(fold).step_by(FOLDS);
        left_out.map(|(x, target)| (forward(&weights, x).2.exp() - target.exp()).abs()).sum()
    }
}

pub struct Network(Weights);

impl Network {
    pub fn person_months(&self, kloc: f64, ratings: &Ratings) -> f64 {
        forward(&self.0, &inputs(kloc, ratings)).2.exp()
    }

    /// The power of the size, for a project with these ratings.
    pub fn exponent(&self, ratings: &Ratings) -> f64 {
        self.0[T] * forward(&self.0, &inputs(std::f64::consts::E, ratings)).1
    }

    /// The power to which each effort multiplier is raised, by acronym. COCOMO II's are all 1.
    pub fn powers(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let scales = FactorId::of(Edition::Cocomo2).filter(|(id, _)| !id.is_scale_factor());
        scales.zip(&self.0[H1][1..]).map(|((_, scale), p)| (scale.acronym, p * self.0[S]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratings(row: usize) -> Ratings {
        let mut ratings = Ratings::default();
        for (id, scale) in FactorId::of(Edition::Cocomo2) {
            let levels: Vec<_> = scale.levels().collect();
            ratings.set(scale.acronym, levels[(row * id.0 + row / 2) % levels.len()].0).unwrap();
        }
        ratings
    }

    fn examples() -> Examples {
        let mut examples = Examples::default();
        for row in 0..12 {
            examples.add(3.0 + 9.0 * row as f64, &ratings(row), 50.0 + 40.0 * row as f64);
        }
        examples
    }

    #[test]
    fn untrained_it_is_cocomo2() {
        let untrained = Network(weights_at(&[0.0; 26]));
        for ratings in (0..6).map(ratings) {
            let expected = super::super::equations::cocomo2(40.0, &ratings);
            assert!(
                (untrained.person_months(40.0, &ratings) - expected.person_months).abs() < 1e-9
            );
            assert!((untrained.exponent(&ratings) - expected.exponent).abs() < 1e-12);
        }
    }

    #[test]
    fn back_propagation_agrees_with_numerical_gradients() {
        let offsets: Vec<f64> = (0..26).map(|weight| f64::from(weight).sin()).collect();
        let examples = examples();
        let error =
            descent::gradient_error(&offsets, |at, slope| examples.cost(at, 0.3, Some(slope)));
        assert!(error < 1e-6, "{error}");
    }

    #[test]
    fn the_swarm_and_descent_reach_the_same_weights() {
        let swarm = Swarm { particles: 30, generations: 30, elite: 3, reach: 1.0 };
        let (plain, swarmed) =
            (examples().by_descent(0.3).0, examples().by_swarm(0.3, &swarm, 1).0);
        assert!(plain.iter().zip(swarmed).all(|(a, b)| (a - b).abs() < 0.01), "{swarmed:?}");
    }
}
