//! A mixture of Gaussians with independent coordinates, fitted by expectation-maximisation.

use super::vector::add_scaled;
use super::{KMeans, Random};

const ROUNDS: usize = 100;
const TOLERANCE: f64 = 1e-5;

#[derive(Clone, Debug, PartialEq)]
struct Component {
    mean: Vec<f64>,
    variance: Vec<f64>,
    /// The logarithm of its share of the points times its density at the mean.
    log_peak: f64,
}

impl Component {
    /// The M-step: the Gaussian that best explains the points, each counted by its weight.
    fn of(points: &[Vec<f64>], weights: &[f64], least_variance: f64) -> Option<Self> {
        let total = Some(weights.iter().sum::<f64>()).filter(|&total| total > 1e-9)?;
        let mut mean = vec![0.0; points.first()?.len()];
        let mut variance = mean.clone();
        for (point, weight) in points.iter().zip(weights) {
            add_scaled(&mut mean, weight / total, point);
        }
        for (point, weight) in points.iter().zip(weights) {
            for ((variance, x), mean) in variance.iter_mut().zip(point).zip(&mean) {
                *variance += weight / total * (x - mean).powi(2);
            }
        }
        variance.iter_mut().for_each(|variance| *variance = variance.max(least_variance));
        let spread: f64 = variance.iter().map(|v| (std::f64::consts::TAU * v).ln()).sum();
        Some(Self { mean, variance, log_peak: (total / points.len() as f64).ln() - spread / 2.0 })
    }

    fn log_density(&self, point: &[f64]) -> f64 {
        let terms = point.iter().zip(&self.mean).zip(&self.variance);
        self.log_peak - terms.map(|((x, mean), v)| (x - mean).powi(2) / v).sum::<f64>() / 2.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mixture {
    components: Vec<Component>,
}

impl Mixture {
    /// Fits at most `k` components, starting from k-means. No variance falls below
    /// `least_variance`, or a component would collapse onto a value that several points share.
    pub fn fit(points: &[Vec<f64>], k: usize, least_variance: f64, random: &mut Random) -> Self {
        let start = KMeans::fit(points, k, random);
        let member = |cluster, point: &[f64]| f64::from(start.nearest(point) == cluster);
        let mut weights: Vec<Vec<f64>> = (0..start.centres.len())
            .map(|cluster| points.iter().map(|point| member(cluster, point)).collect())
            .collect();
        let (mut mixture, mut likelihood) = (Self { components: Vec::new() }, f64::MIN);
        for _ in 0..ROUNDS {
            mixture.components =
                weights.iter().filter_map(|w| Component::of(points, w, least_variance)).collect();
            weights = vec![Vec::with_capacity(points.len()); mixture.components.len()];
            let before = std::mem::take(&mut likelihood);
            for point in points {
                let (memberships, log_density) = mixture.expect(point);
                weights.iter_mut().zip(memberships).for_each(|(all, one)| all.push(one));
                likelihood += log_density;
            }
            if likelihood - before <= TOLERANCE * points.len() as f64 {
                break;
            }
        }
        mixture
    }

    /// The probability that `point` belongs to each component.
    pub fn memberships(&self, point: &[f64]) -> Vec<f64> {
        self.expect(point).0
    }

    /// The E-step: a point's memberships, and the logarithm of its density.
    fn expect(&self, point: &[f64]) -> (Vec<f64>, f64) {
        let mut shares: Vec<f64> = self.components.iter().map(|c| c.log_density(point)).collect();
        let greatest = shares.iter().copied().fold(f64::MIN, f64::max);
        shares.iter_mut().for_each(|share| *share = (*share - greatest).exp());
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        (shares, greatest + total.ln())
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;
    use crate::learn::seeded;

    fn quantiles(mean: f64, deviation: f64, count: u32) -> impl Iterator<Item = Vec<f64>> {
        let normal = Normal::new(mean, deviation).unwrap();
        (0..count).map(move |i| vec![normal.inverse_cdf((f64::from(i) + 0.5) / f64::from(count))])
    }

    #[test]
    fn recovers_two_overlapping_gaussians() {
        let points: Vec<_> = quantiles(0.0, 1.0, 600).chain(quantiles(5.0, 2.0, 400)).collect();
        let mut found = Mixture::fit(&points, 2, 1e-6, &mut seeded(1)).components;
        found.sort_by(|a, b| a.mean[0].total_cmp(&b.mean[0]));
        for (component, (mean, deviation)) in found.iter().zip([(0.0, 1.0), (5.0, 2.0)]) {
            assert!((component.mean[0] - mean).abs() < 0.1, "{component:?}");
            assert!((component.variance[0].sqrt() - deviation).abs() < 0.1, "{component:?}");
        }
    }

    #[test]
    fn a_far_point_still_belongs_somewhere() {
        let points = [0.0, 0.0, 1.0, 1.0].map(|x| vec![x]);
        let mut memberships = Mixture::fit(&points, 2, 0.01, &mut seeded(1)).memberships(&[1e6]);
        memberships.sort_by(f64::total_cmp);
        assert_eq!(memberships, [0.0, 1.0]);
    }
}
