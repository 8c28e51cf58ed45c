//! Particle swarm search, whose best particles may be improved by a local method.

use rand::RngExt;

use super::{Optimum, Random};

/// Clerc and Kennedy's constriction values.
const INERTIA: f64 = 0.7298;
const ATTRACTION: f64 = 1.49618;

#[derive(Clone, Copy, Debug)]
pub struct Swarm {
    pub particles: usize,
    pub generations: usize,
    /// How many of the best particles are polished in each generation.
    pub elite: usize,
    /// How far from the centre particles start on each axis, and the limit on their speed.
    pub reach: f64,
}

struct Particle {
    now: Optimum,
    velocity: Vec<f64>,
    best: Optimum,
}

impl Swarm {
    /// Searches around `centre`, where one particle starts, so the result is never worse than it.
    /// `polish` moves a position downhill and returns its new cost.
    pub fn minimise(
        &self,
        centre: &[f64],
        random: &mut Random,
        mut cost: impl FnMut(&[f64]) -> f64,
        mut polish: impl FnMut(&mut [f64]) -> f64,
    ) -> Optimum {
        let mut leader = Optimum { position: centre.to_vec(), cost: cost(centre) };
        let mut particles = Vec::with_capacity(self.particles);
        for index in 0..self.particles {
            let reach = if index == 0 { 0.0 } else { self.reach };
            let position: Vec<f64> =
                centre.iter().map(|x| x + random.random_range(-reach..=reach)).collect();
            let now = Optimum { cost: cost(&position), position };
            keep_better(&mut leader, &now);
            particles.push(Particle { velocity: vec![0.0; centre.len()], best: now.clone(), now });
        }
        for _ in 0..self.generations {
            for particle in &mut particles {
                particle.fly(&leader.position, self.reach, random);
                particle.now.cost = cost(&particle.now.position);
            }
            particles.sort_by(|a, b| a.now.cost.total_cmp(&b.now.cost));
            for particle in particles.iter_mut().take(self.elite) {
                particle.now.cost = polish(&mut particle.now.position);
            }
            for particle in &mut particles {
                keep_better(&mut particle.best, &particle.now);
                keep_better(&mut leader, &particle.now);
            }
        }
        leader
    }
}

impl Particle {
    fn fly(&mut self, leader: &[f64], top_speed: f64, random: &mut Random) {
        let goals = self.best.position.iter().zip(leader);
        for ((x, speed), (own, leader)) in
            self.now.position.iter_mut().zip(&mut self.velocity).zip(goals)
        {
            let pull = random.random::<f64>() * (own - *x) + random.random::<f64>() * (leader - *x);
            *speed = (INERTIA * *speed + ATTRACTION * pull).clamp(-top_speed, top_speed);
            *x += *speed;
        }
    }
}

fn keep_better(best: &mut Optimum, found: &Optimum) {
    if found.cost < best.cost {
        best.position.copy_from_slice(&found.position);
        best.cost = found.cost;
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;
    use crate::learn::{descent, seeded};

    /// It has a local minimum near every whole point, and is 0 at the origin alone.
    fn rastrigin(at: &[f64]) -> f64 {
        at.iter().map(|x| 10.0 + x * x - 10.0 * (TAU * x).cos()).sum()
    }

    fn polish(at: &mut [f64]) -> f64 {
        descent::minimise(at, 5, |at, gradient| {
            for (slope, x) in gradient.iter_mut().zip(at) {
                *slope = 2.0 * x + 10.0 * TAU * (TAU * x).sin();
            }
            rastrigin(at)
        })
    }

    #[test]
    fn finds_the_optimum_of_rastrigins_function() {
        let swarm = Swarm { particles: 40, generations: 200, elite: 0, reach: 5.12 };
        for seed in 0..5 {
            let found = swarm.minimise(&[3.0, -2.0], &mut seeded(seed), rastrigin, polish);
            assert!(found.cost < 1e-8, "seed {seed}: {found:?}");
        }
    }

    #[test]
    fn the_elite_gets_there_sooner() {
        let cost_with = |elite| {
            let swarm = Swarm { particles: 40, generations: 25, elite, reach: 5.12 };
            swarm.minimise(&[3.0, -2.0], &mut seeded(1), rastrigin, polish).cost
        };
        assert!(cost_with(4) < 1e-8 && cost_with(0) > 1e-4);
    }
}
