//! A genetic search with roulette selection, multi-point crossover and an external archive.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::{Random, seeded};

/// Each gene is the position of the 1 in a one-hot group of bits, so no operator can break a group.
pub type Genes = Vec<usize>;

/// How often a repeated child is mutated before it is given up.
const RETRIES: usize = 4;

pub trait Problem {
    /// How many values each gene can take.
    fn alleles(&self) -> &[usize];

    /// Higher is better. `None` marks an individual that may neither breed nor be kept.
    fn fitness(&self, genes: &[usize]) -> Option<f64>;

    /// Makes a child well formed.
    fn repair(&self, _genes: &mut [usize], _random: &mut Random) {}
}

#[derive(Clone, Debug, PartialEq)]
pub struct Individual {
    pub genes: Genes,
    pub fitness: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    pub population: usize,
    pub generations: usize,
    /// The chance that two parents are crossed.
    pub crossover: f64,
    /// The chance that a child is mutated. One that has been seen before always is.
    pub mutation: f64,
}

impl Search {
    /// Returns the archive: every fit individual of any generation, once each and best first.
    pub fn run(&self, problem: &impl Problem, first: Vec<Genes>, seed: u64) -> Vec<Individual> {
        let mut random = seeded(seed);
        let mut seen = FxHashSet::default();
        let score = |genes: Genes| Some(Individual { fitness: problem.fitness(&genes)?, genes });
        let distinct = first.into_iter().filter(|genes| seen.insert(genes.clone()));
        let mut archive: Vec<Individual> = distinct.filter_map(score).collect();
        let mut population = archive.clone();
        for _ in 0..self.generations {
            best_first(&mut population);
            population.truncate(self.population);
            let Some(wheel) = Wheel::new(&population) else { break };
            let mut children = Vec::new();
            for _ in 0..self.population {
                let parents = [(); 2].map(|()| &population[wheel.spin(&mut random)].genes[..]);
                children
                    .extend(self.child(problem, parents, &mut seen, &mut random).and_then(score));
            }
            archive.extend_from_slice(&children);
            population.extend(children);
        }
        best_first(&mut archive);
        archive
    }

    /// A child that has not been seen before, if one turns up.
    fn child(
        &self,
        problem: &impl Problem,
        [mother, father]: [&[usize]; 2],
        seen: &mut FxHashSet<Genes>,
        random: &mut Random,
    ) -> Option<Genes> {
        let mut genes = mother.to_vec();
        if random.random_bool(self.crossover) {
            let mut cuts = [(); 4].map(|()| random.random_range(0..=genes.len()));
            cuts.sort_unstable();
            for span in [cuts[0]..cuts[1], cuts[2]..cuts[3]] {
                genes[span.clone()].copy_from_slice(&father[span]);
            }
        }
        for attempt in 0..=RETRIES {
            if attempt > 0 || random.random_bool(self.mutation) {
                let gene = random.random_range(0..genes.len());
                genes[gene] = random.random_range(0..problem.alleles()[gene]);
            }
            problem.repair(&mut genes, random);
            if !seen.contains(&genes) {
                seen.insert(genes.clone());
                return Some(genes);
            }
        }
        None
    }
}

fn best_first(individuals: &mut [Individual]) {
    individuals.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
}

/// The running sum of each individual's slice.
struct Wheel(Vec<f64>);

impl Wheel {
    /// Slices grow with the fitness above the worst, or near-equal scores would select nothing.
    fn new(best_first: &[Individual]) -> Option<Self> {
        let (best, worst) = (best_first.first()?.fitness, best_first.last()?.fitness);
        let least = ((best - worst) / 10.0).max(1e-12);
        let sums = best_first.iter().scan(0.0, |sum, individual| {
            *sum += individual.fitness - worst + least;
            Some(*sum)
        });
        Some(Self(sums.collect()))
    }

    fn spin(&self, random: &mut Random) -> usize {
        let last = self.0.len() - 1;
        let stop = random.random::<f64>() * self.0[last];
        self.0[..last].partition_point(|&sum| sum <= stop)
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// Rastrigin's function of six variables, each from -5 to 5 in quarters: 41^6 points.
    struct Rastrigin;

    impl Problem for Rastrigin {
        fn alleles(&self) -> &[usize] {
            &[41; 6]
        }

        fn fitness(&self, genes: &[usize]) -> Option<f64> {
            let point = genes.iter().map(|&gene| gene as f64 / 4.0 - 5.0);
            Some(-point.map(|x| 10.0 + x * x - 10.0 * (TAU * x).cos()).sum::<f64>())
        }
    }

    const SEARCH: Search =
        Search { population: 60, generations: 100, crossover: 0.9, mutation: 0.05 };

    #[test]
    fn it_climbs_from_a_corner_to_the_optimum_of_rastrigin() {
        for seed in 0..5 {
            let archive = SEARCH.run(&Rastrigin, vec![vec![0; 6]], seed);
            assert_eq!(archive[0], Individual { genes: vec![20; 6], fitness: 0.0 });
        }
    }

    #[test]
    fn the_archive_is_seeded_and_keeps_what_the_population_lost() {
        let run = |seed| SEARCH.run(&Rastrigin, vec![vec![0; 6]; 2], seed);
        let archive = run(1);
        assert!(archive == run(1) && archive != run(2));
        assert_eq!(archive.iter().filter(|kept| kept.genes == [0; 6]).count(), 1);
    }

    #[test]
    fn no_parents_give_no_children() {
        assert_eq!(SEARCH.run(&Rastrigin, Vec::new(), 0), []);
    }
}
