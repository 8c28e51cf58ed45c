//! COCOMO II in logarithms, as a network with two hidden nodes:
//!
//! ```text
//! h1 = b1 + sum(p * ln EM)      h2 = (b2 + sum(q * SF)) * ln KLOC      ln PM = s * h1 + t * h2
//! ```
//!
//! Training moves each weight's offset from its published value, so zeros are COCOMO II exactly.

use std::ops::Range;

use super::equations::{self, A, B, SCALE_WEIGHT};
use super::project::{self, Columns};
use crate::drivers::cocomo::{Edition, FactorId, Ratings};
use crate::history::{Case, Dataset};
use crate::learn::swarm::Swarm;
use crate::learn::vector::{add_scaled, dot};
use crate::learn::{descent, seeded};
use crate::models::{BadModel, Fitted, Lack, Model, Options, Prediction};
use crate::text::number::{counted, decimal};

const LEAST_ROWS: usize = 5;
const DESCENT_STEPS: usize = 200;
/// The back-propagation steps that an elite particle takes in each generation.
const ELITE_STEPS: usize = 8;
/// An error in the logarithm counts by its square below about this, and in proportion above.
const TYPICAL_ERROR: f64 = 0.3;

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

struct Examples {
    /// Each with the logarithm of its person-months.
    rows: Vec<(Inputs, f64)>,
    decay: f64,
}

impl Examples {
    /// The cost of these offsets. Its gradient is back-propagated into `gradient`, if given.
    fn cost(&self, offsets: &[f64], mut gradient: Option<&mut [f64]>) -> f64 {
        let weights = weights_at(offsets);
        let mut cost = self.decay * dot(offsets, offsets) / 2.0;
        for (inputs, target) in &self.rows {
            let (h1, h2, output) = forward(&weights, inputs);
            let error = (output - target) / TYPICAL_ERROR;
            let loss = (1.0 + error * error).sqrt();
            cost += loss - 1.0;
            if let Some(gradient) = &mut gradient {
                let blame = error / loss / TYPICAL_ERROR;
                add_scaled(&mut gradient[H1], blame * weights[S], &inputs[H1]);
                add_scaled(&mut gradient[H2], blame * weights[T], &inputs[H2]);
                add_scaled(&mut gradient[S..], blame, &[h1, h2]);
            }
        }
        for (weight, slope) in gradient.into_iter().flatten().enumerate() {
            *slope = *slope * published(weight).1 + self.decay * offsets[weight];
        }
        cost
    }

    fn descend(&self, offsets: &mut [f64], steps: usize) -> f64 {
        descent::minimise(offsets, steps, |offsets, gradient| self.cost(offsets, Some(gradient)))
    }
}

pub struct CocomoNetwork {
    /// How firmly the weights are held to their published values.
    decay: f64,
    swarm: Option<Swarm>,
}

impl CocomoNetwork {
    pub fn by_descent(options: &mut Options) -> Result<Self, BadModel> {
        Ok(Self { decay: options.number("decay", 1.0, 0.0..=1e6)?, swarm: None })
    }

    pub fn by_swarm(options: &mut Options) -> Result<Self, BadModel> {
        let particles = options.number("particles", 30, 10..=200)?;
        let generations = options.number("generations", 30, 1..=1000)?;
        let elite = options.number("elite", particles / 10, 0..=particles / 10)?;
        let swarm = Swarm { particles, generations, elite, reach: 1.0 };
        Ok(Self { swarm: Some(swarm), ..Self::by_descent(options)? })
    }

    fn train(&self, examples: &Examples, seed: u64) -> Weights {
        let mut offsets = vec![0.0; T + 1];
        if let Some(swarm) = self.swarm {
            let cost = |offsets: &[f64]| examples.cost(offsets, None);
            let polish = |offsets: &mut [f64]| examples.descend(offsets, ELITE_STEPS);
            offsets = swarm.minimise(&offsets, &mut seeded(seed), cost, polish).position;
        } else {
            examples.descend(&mut offsets, DESCENT_STEPS);
        }
        weights_at(&offsets)
    }
}

struct Trained {
    weights: Weights,
    columns: Columns,
    person_month: f64,
    rows: usize,
}

impl Model for CocomoNetwork {
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        let data = project::rows_with_kloc(data, LEAST_ROWS)?;
        let (columns, person_month) = (Columns::of(&data), project::person_month(&data)?);
        let (mut rows, mut unrated) = (Vec::new(), true);
        for row in &data.rows {
            let ratings = columns.ratings(&row.case);
            unrated &= ratings.is_unrated();
            let target = (row.effort / person_month).ln();
            rows.push((inputs(project::kloc(&row.case)?, &ratings), target));
        }
        if unrated {
            let remedy = "add columns such as `rely` and `cplx` to the table, or use cocomo-local";
            return Err(Lack::new("COCOMO ratings of finished projects", remedy));
        }
        let weights = self.train(&Examples { rows, decay: self.decay }, seed);
        Ok(Box::new(Trained { weights, columns, person_month, rows: data.rows.len() }))
    }
}

impl Trained {
    fn person_months(&self, kloc: f64, ratings: &Ratings) -> f64 {
        forward(&self.weights, &inputs(kloc, ratings)).2.exp()
    }

    /// The multipliers whose effect the history changed most, each with its power.
    fn changed_multipliers(&self) -> Vec<String> {
        let scales = FactorId::of(Edition::Cocomo2).filter(|(id, _)| !id.is_scale_factor());
        let powers = self.weights[H1][1..].iter().map(|p| p * self.weights[S]);
        let mut changed: Vec<_> =
            scales.zip(powers).filter(|(_, p)| (p - 1.0).abs() > 0.2).collect();
        changed.sort_by(|a, b| (b.1 - 1.0).abs().total_cmp(&(a.1 - 1.0).abs()));
        let most = changed.iter().take(5);
        most.map(|((_, scale), power)| format!("{} {}", scale.acronym, decimal(*power, 2)))
            .collect()
    }
}

impl Fitted for Trained {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let ratings = self.columns.ratings(case);
        let person_months = self.person_months(project::kloc(case)?, &ratings);
        Prediction::new(person_months * self.person_month).checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(kloc) = project::kloc(case) else { return Vec::new() };
        let ratings = self.columns.ratings(case);
        let mut lines = vec![format!(
            "Trained on {}, the network gives {} person-months where COCOMO II gives {}.",
            counted(self.rows, "past project"),
            decimal(self.person_months(kloc, &ratings), 2),
            decimal(equations::cocomo2(kloc, &ratings).person_months, 2),
        )];
        let changed = self.changed_multipliers().join(", ");
        if !changed.is_empty() {
            lines.push(format!("Effects that differ most from the published 1: {changed}."));
        }
        lines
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
        let row =
            |row: usize| (inputs(3.0 + 9.0 * row as f64, &ratings(row)), 4.0 + row as f64 / 5.0);
        Examples { rows: (0..12).map(row).collect(), decay: 1.0 }
    }

    #[test]
    fn untrained_it_is_cocomo2() {
        for row in 0..6 {
            let (_, _, output) = forward(&weights_at(&[0.0; 26]), &inputs(40.0, &ratings(row)));
            let expected = equations::cocomo2(40.0, &ratings(row)).person_months;
            assert!((output.exp() / expected - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn back_propagation_agrees_with_numerical_gradients() {
        let offsets: Vec<f64> = (0..26).map(|weight| f64::from(weight).sin()).collect();
        let examples = examples();
        let error = descent::gradient_error(&offsets, |at, slope| examples.cost(at, Some(slope)));
        assert!(error < 1e-6, "{error}");
    }

    #[test]
    fn the_swarm_and_descent_reach_the_same_weights() {
        let swarm = Some(Swarm { particles: 30, generations: 30, elite: 3, reach: 1.0 });
        let [plain, swarmed] =
            [None, swarm].map(|swarm| CocomoNetwork { decay: 1.0, swarm }.train(&examples(), 1));
        assert!(
            plain.iter().zip(swarmed).all(|(a, b)| (a - b).abs() < 0.02),
            "{plain:?} {swarmed:?}"
        );
    }
}
