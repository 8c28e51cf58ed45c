//! Estimation by analogy, and the stages that lead to it.

mod cases;
mod inputs;
mod linear;
mod perceptron;
mod retrieval;
mod similarity;
mod tuning;

use super::Entry;
use cases::Analogy;
use perceptron::{Clustering, Perceptron};

pub const MODELS: &[Entry] = &[
    Entry {
        name: "linear",
        summary: "Linear regression in logarithms, with a ridge chosen by leave-one-out",
        build: |options| Ok(Box::new(linear::Linear::new(options)?)),
    },
    Entry {
        name: "mlp",
        summary: "A multilayer perceptron",
        build: |options| Ok(Box::new(Perceptron::new(options, None)?)),
    },
    Entry {
        name: "kmeans-mlp",
        summary: "A perceptron for each k-means cluster of past projects",
        build: |options| Ok(Box::new(Perceptron::new(options, Some(Clustering::KMeans))?)),
    },
    Entry {
        name: "em-mlp",
        summary: "A perceptron for each EM cluster, blended by membership",
        build: |options| Ok(Box::new(Perceptron::new(options, Some(Clustering::Em))?)),
    },
    Entry {
        name: "analogy",
        summary: "The rates of the past projects that are most similar, in fuzzy terms",
        build: |options| Ok(Box::new(Analogy::plain(options)?)),
    },
    Entry {
        name: "analogy-firefly",
        summary: "Fuzzy analogy with EM clusters, and rules chosen by firefly search",
        build: |options| Ok(Box::new(Analogy::searched(options)?)),
    },
];
