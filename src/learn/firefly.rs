//! Yang's firefly search, on coordinates from 0 to 1.

use rand::RngExt;

use super::vector::squared_distance;
use super::{Optimum, Random};

/// The attraction at no distance, beta0.
const ATTRACTION: f64 = 0.5;
/// How fast light fades, gamma, over a squared distance that is averaged across the axes.
const ABSORPTION: f64 = 20.0;
/// The width of the random step, alpha, in the first generation and in the last.
const JITTER: (f64, f64) = (0.5, 0.005);

#[derive(Clone, Copy, Debug)]
pub struct Fireflies {
    pub count: usize,
    pub generations: usize,
}

impl Fireflies {
    /// One firefly begins at `start`, so the result is never worse than it.
    pub fn minimise(
        &self,
        start: &[f64],
        random: &mut Random,
        mut cost: impl FnMut(&[f64]) -> f64,
    ) -> Optimum {
        let mut lit = |position: Vec<f64>| Optimum { cost: cost(&position), position };
        let mut flies = vec![lit(start.to_vec())];
        flies.extend((1..self.count).map(|_| lit(start.iter().map(|_| random.random()).collect())));
        flies.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for generation in 0..self.generations {
            let progress = generation as f64 / self.generations as f64;
            let jitter = JITTER.0 * (JITTER.1 / JITTER.0).powf(progress);
            // The brightest stays. The dimmest moves first, so each sees the others unmoved.
            for rank in (1..flies.len()).rev() {
                flies[rank] = lit(flown(&flies[rank].position, &flies[..rank], jitter, random));
            }
            flies.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        flies.swap_remove(0)
    }
}

/// Where a firefly ends after moving toward each brighter one, the brightest last.
fn flown(from: &[f64], brighter: &[Optimum], jitter: f64, random: &mut Random) -> Vec<f64> {
    let mut position = from.to_vec();
    for other in brighter.iter().rev() {
        let distance = squared_distance(&position, &other.position) / from.len() as f64;
        let pull = ATTRACTION * (-ABSORPTION * distance).exp();
        for (x, goal) in position.iter_mut().zip(&other.position) {
            *x =
                (*x + pull * (goal - *x) + jitter * (random.random::<f64>() - 0.5)).clamp(0.0, 1.0);
        }
    }
    position
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::learn::seeded;

    /// Yang's own example. Its least value is -1.8013, at (2.2029, 1.5708).
    fn michalewicz(at: &[f64]) -> f64 {
        let term = |i: f64, x: f64| x.sin() * (i * x * x / PI).sin().powi(20);
        -term(1.0, at[0] * PI) - term(2.0, at[1] * PI)
    }

    #[test]
    fn finds_the_optimum_of_michalewiczs_function() {
        let search = Fireflies { count: 40, generations: 40 };
        for seed in 0..20 {
            let found = search.minimise(&[0.0, 0.0], &mut seeded(seed), michalewicz);
            assert!((found.cost + 1.8013).abs() < 1e-4, "seed {seed}: {found:?}");
            assert!((found.position[0] * PI - 2.2029).abs() < 0.005);
        }
    }
}
