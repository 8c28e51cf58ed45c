//! A multilayer perceptron, alone or one for each cluster of past projects.

use super::inputs::{Inputs, cluster_count, em_clusters, log_rates};
use crate::history::{Case, Dataset};
use crate::learn::vector::index_of_least;
use crate::learn::{KMeans, Mixture, Network, Random, Training, seeded};
use crate::models::statistics::{mean, variance};
use crate::models::{BadModel, Fitted, Lack, Model, Options, Prediction};
use crate::text::number::{counted, decimal};

const LEAST_ROWS: usize = 10;
const STEPS: usize = 60;
/// A cluster's network starts from the whole history's, so it needs fewer.
const CLUSTER_STEPS: usize = 20;
/// A row that belongs to a cluster less than this is left out of its training.
const LEAST_MEMBERSHIP: f64 = 1e-3;

#[derive(Clone, Copy)]
pub enum Clustering {
    KMeans,
    Em,
}

pub struct Perceptron {
    hidden: Vec<usize>,
    decay: f64,
    clustering: Option<(Clustering, usize)>,
}

impl Perceptron {
    pub fn new(options: &mut Options, clustering: Option<Clustering>) -> Result<Self, BadModel> {
        let hidden = vec![options.number("units", 4, 1..=64)?; options.number("layers", 1, 1..=4)?];
        let decay = options.number("decay", 0.3, 0.0..=100.0)?;
        let clustering = match clustering {
            Some(method) => Some((method, options.number("clusters", 3, 1..=20)?)),
            None => None,
        };
        Ok(Self { hidden, decay, clustering })
    }

    fn clusters(&self, points: &[Vec<f64>], random: &mut Random) -> Clusters {
        match self.clustering {
            None => Clusters::Whole,
            Some((Clustering::Em, wanted)) => Clusters::Em(em_clusters(points, wanted, random)),
            Some((Clustering::KMeans, wanted)) => {
                Clusters::KMeans(KMeans::fit(points, cluster_count(wanted, points.len()), random))
            }
        }
    }
}

enum Clusters {
    Whole,
    KMeans(KMeans),
    Em(Mixture),
}

impl Clusters {
    fn memberships(&self, point: &[f64]) -> Vec<f64> {
        match self {
            Self::Whole => vec![1.0],
            Self::Em(mixture) => mixture.memberships(point),
            Self::KMeans(codebook) => {
                let nearest = codebook.nearest(point);
                (0..codebook.centres.len()).map(|cluster| f64::from(cluster == nearest)).collect()
            }
        }
    }
}

struct Trained {
    inputs: Inputs,
    clusters: Clusters,
    /// One for each cluster.
    networks: Vec<Network>,
    /// The mean and deviation of the logarithm of the rate. The networks work in those units.
    level: f64,
    deviation: f64,
    data: Dataset,
}

impl Model for Perceptron {
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Lack::unless_rows(data, LEAST_ROWS)?;
        let (inputs, rates, mut random) = (Inputs::fit(data), log_rates(data), seeded(seed));
        let (level, deviation) = (mean(&rates), variance(&rates).sqrt().max(1e-9));
        let targets: Vec<f64> = rates.iter().map(|rate| (rate - level) / deviation).collect();
        let points = inputs.points(data);
        // Noise alone pulls on the weights about this hard, so decay is measured against it.
        let noise = ((points.len() * points[0].len()) as f64).sqrt();
        // Each further layer shrinks the signal again, so a deeper network decays less.
        let decay = self.decay * noise / self.hidden.len().pow(2) as f64;
        let training =
            Training { inputs: &points, targets: &targets, importance: None, decay, steps: STEPS };
        let mut whole = Network::new(points[0].len(), &self.hidden, &mut random);
        whole.train(&training);
        let clusters = self.clusters(&points, &mut random);
        // A cluster has few rows, so its network is held firmly to the whole history's.
        let networks = specialised(whole, &clusters, &Training { decay: noise, ..training });
        Ok(Box::new(Trained { inputs, clusters, networks, level, deviation, data: data.clone() }))
    }
}

/// A copy of the network for each cluster, trained further on its members.
fn specialised(whole: Network, clusters: &Clusters, training: &Training) -> Vec<Network> {
    let memberships: Vec<_> = training.inputs.iter().map(|x| clusters.memberships(x)).collect();
    let mut networks = vec![whole; memberships[0].len()];
    if networks.len() > 1 {
        for (cluster, network) in networks.iter_mut().enumerate() {
            let shares = memberships.iter().map(|shares| shares[cluster]);
            let shares: Vec<f64> =
                shares.map(|share| if share < LEAST_MEMBERSHIP { 0.0 } else { share }).collect();
            network.refine(&Training {
                importance: Some(&shares),
                steps: CLUSTER_STEPS,
                ..*training
            });
        }
    }
    networks
}

impl Trained {
    fn rate(&self, case: &Case) -> f64 {
        let point = self.inputs.point(case);
        let shares = self.clusters.memberships(&point);
        let outputs =
            self.networks.iter().zip(shares).map(|(net, share)| share * net.predict(&point));
        (self.level + self.deviation * outputs.sum::<f64>()).exp()
    }

    fn likeliest_cluster(&self, case: &Case) -> usize {
        let shares = self.clusters.memberships(&self.inputs.point(case));
        index_of_least(shares.iter().map(|share| -share))
    }
}

impl Fitted for Trained {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        Prediction::new(case.size * self.rate(case)).checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let rows = &self.data.rows;
        let mut lines = vec![format!(
            "The network gives {} {}, where the typical rate of {} is {}.",
            decimal(self.rate(case), 2),
            self.data.rate_unit(),
            counted(rows.len(), "past project"),
            decimal(self.level.exp(), 2),
        )];
        if self.networks.len() > 1 {
            let own = self.likeliest_cluster(case);
            let members = rows.iter().filter(|row| self.likeliest_cluster(&row.case) == own);
            let (count, members) = (self.networks.len(), counted(members.count(), "past project"));
            lines
                .push(format!("Of {count} clusters, this project is closest to one of {members}."));
        }
        lines
    }
}
