//! A case as a point, the same for every stage.

use std::cmp::Reverse;

use crate::history::{Case, Dataset};
use crate::learn::{Mixture, Random};
use crate::models::statistics::{mean, variance};
use crate::models::{Encoder, Feature};

/// Beyond this many deviations of size, effort simply grows in proportion.
const SIZE_CLIP: f64 = 3.0;
/// Sizes that hardly differ say nothing about scale, so their spread is not magnified past this.
const LEAST_SIZE_DEVIATION: f64 = 0.5;
/// A column with a label for almost every row would make fits take minutes, and teach nothing.
const MOST_LABELS: usize = 30;
/// A cluster is worth having for about this many projects.
const ROWS_PER_CLUSTER: usize = 10;
/// Ratings take few values, and a cluster should not shrink onto one of them.
const LEAST_CLUSTER_VARIANCE: f64 = 0.25;

/// The standardised logarithm of the size, then the features of every column that varies.
pub struct Inputs {
    pub encoder: Encoder,
    pub size_deviation: f64,
    size_mean: f64,
}

impl Inputs {
    pub fn fit(data: &Dataset) -> Self {
        let sizes: Vec<f64> = data.rows.iter().map(|row| row.case.size.ln()).collect();
        let size_deviation = variance(&sizes).sqrt().max(LEAST_SIZE_DEVIATION);
        Self { encoder: with_common_labels(data), size_deviation, size_mean: mean(&sizes) }
    }

    pub fn point(&self, case: &Case) -> Vec<f64> {
        let size = (case.size.ln() - self.size_mean) / self.size_deviation;
        let features = self.encoder.features.iter().map(|feature| feature.of(case));
        std::iter::once(size.clamp(-SIZE_CLIP, SIZE_CLIP)).chain(features).collect()
    }

    pub fn points(&self, data: &Dataset) -> Vec<Vec<f64>> {
        data.rows.iter().map(|row| self.point(&row.case)).collect()
    }
}

fn with_common_labels(data: &Dataset) -> Encoder {
    let mut features = Encoder::fit(data).features;
    let uses =
        |feature: &Feature| data.rows.iter().filter(|row| feature.of(&row.case) > 0.0).count();
    let columns = features.chunk_by_mut(|a, b| a.column == b.column);
    let kept = columns.flat_map(|labels| {
        if labels.len() > MOST_LABELS {
            labels.sort_by_cached_key(|label| Reverse(uses(label)));
        }
        labels.iter().take(MOST_LABELS).cloned()
    });
    Encoder { features: kept.collect() }
}

/// What every stage learns: the logarithm of effort for each unit of size.
pub fn log_rates(data: &Dataset) -> Vec<f64> {
    data.rows.iter().map(|row| row.effort.ln() - row.case.size.ln()).collect()
}

/// As many of the wanted clusters as this many rows can fill.
pub fn cluster_count(wanted: usize, rows: usize) -> usize {
    wanted.min(rows / ROWS_PER_CLUSTER).max(1)
}

pub fn em_clusters(points: &[Vec<f64>], wanted: usize, random: &mut Random) -> Mixture {
    Mixture::fit(points, cluster_count(wanted, points.len()), LEAST_CLUSTER_VARIANCE, random)
}
