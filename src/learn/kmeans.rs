//! Lloyd's k-means, from k-means++ seeds.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::Random;
use super::vector::{add_scaled, index_of_least, squared_distance};

const RESTARTS: usize = 5;
const ROUNDS: usize = 100;

/// A codebook: each point stands for its nearest centre.
#[derive(Clone, Debug, PartialEq)]
pub struct KMeans {
    pub centres: Vec<Vec<f64>>,
}

impl KMeans {
    /// The best of a few runs. It has fewer than `k` centres if fewer points differ.
    pub fn fit(points: &[Vec<f64>], k: usize, random: &mut Random) -> Self {
        let mut runs: Vec<Self> =
            (0..RESTARTS).map(|_| Self::seeds(points, k, random).settled(points)).collect();
        runs.swap_remove(index_of_least(runs.iter().map(|run| run.squared_error(points))))
    }

    pub fn nearest(&self, point: &[f64]) -> usize {
        index_of_least(self.distances(point))
    }

    fn distances(&self, point: &[f64]) -> impl Iterator<Item = f64> {
        self.centres.iter().map(|centre| squared_distance(centre, point))
    }

    fn error_of(&self, point: &[f64]) -> f64 {
        self.distances(point).reduce(f64::min).unwrap_or(1.0)
    }

    fn squared_error(&self, points: &[Vec<f64>]) -> f64 {
        points.iter().map(|point| self.error_of(point)).sum()
    }

    fn seeds(points: &[Vec<f64>], k: usize, random: &mut Random) -> Self {
        let mut seeds = Self { centres: Vec::new() };
        while seeds.centres.len() < k
            && let Ok(odds) = WeightedIndex::new(points.iter().map(|point| seeds.error_of(point)))
        {
            seeds.centres.push(points[random.sample(odds)].clone());
        }
        seeds
    }

    fn settled(mut self, points: &[Vec<f64>]) -> Self {
        let mut labels = Vec::new();
        for _ in 0..ROUNDS {
            let nearest: Vec<usize> = points.iter().map(|point| self.nearest(point)).collect();
            if nearest == labels {
                break;
            }
            labels = nearest;
            for (cluster, centre) in self.centres.iter_mut().enumerate() {
                let members = || points.iter().zip(&labels).filter(|&(_, &label)| label == cluster);
                let count = members().count();
                if count > 0 {
                    centre.fill(0.0);
                    members().for_each(|(point, _)| add_scaled(centre, 1.0 / count as f64, point));
                }
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::seeded;

    #[test]
    fn centres_are_the_means_of_separate_groups() {
        let points = [0.0, 2.0, 10.0, 12.0, 30.0, 34.0].map(|x| vec![x]);
        let fitted = KMeans::fit(&points, 3, &mut seeded(1));
        let centres = [0.0, 9.0, 99.0].map(|x| fitted.centres[fitted.nearest(&[x])][0]);
        assert_eq!((centres, fitted.squared_error(&points)), ([1.0, 11.0, 32.0], 12.0));
    }

    #[test]
    fn equal_points_make_one_cluster() {
        assert_eq!(KMeans::fit(&vec![vec![4.0]; 4], 3, &mut seeded(1)).centres, [[4.0]]);
    }
}
