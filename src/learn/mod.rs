//! Networks, clustering and search. Nothing here knows about software effort.

pub(crate) mod descent;
pub(crate) mod firefly;
pub(crate) mod genetic;
mod kmeans;
mod mixture;
mod network;
pub(crate) mod swarm;
pub(crate) mod vector;

pub(crate) use kmeans::KMeans;
pub(crate) use mixture::Mixture;
pub(crate) use network::{Network, Training};

/// The generator behind everything random. A seed gives the same stream on every platform.
pub type Random = rand_chacha::ChaCha8Rng;

pub fn seeded(seed: u64) -> Random {
    rand::SeedableRng::seed_from_u64(seed)
}

/// The best point that a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimum {
    pub position: Vec<f64>,
    pub cost: f64,
}
