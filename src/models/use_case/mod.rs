//! Models that work from use case points and use case size points.

mod basis;
mod calibrated;
mod element_costs;
mod formulas;
mod network;
pub mod trapezoids;
mod weights;

pub use element_costs::{ElementCosts, FinishedUseCase};

use super::Entry;
use crate::fuzzy::Shape;
use calibrated::Calibrated;
use formulas::Formula;
use network::UspNetwork;

pub const MODELS: &[Entry] = &[
    Entry {
        name: "karner",
        summary: "20 hours for each adjusted use case point",
        build: |_| Ok(Box::new(Formula::Karner)),
    },
    Entry {
        name: "schneider-winters",
        summary: "20, 28 or 36 hours for each adjusted use case point, by the team's weak points",
        build: |_| Ok(Box::new(Formula::SchneiderWinters)),
    },
    Entry {
        name: "usp",
        summary: "2.5 hours for each adjusted use case size point",
        build: |_| Ok(Box::new(Formula::Usp)),
    },
    Entry {
        name: "fusp",
        summary: "Use case size points with gradual steps between the classes",
        build: |_| Ok(Box::new(Formula::Fusp)),
    },
    Entry {
        name: "nfusp",
        summary: "Use case size points by Mamdani inference, with weights that a network calibrates",
        build: |_| Ok(Box::new(Calibrated::Nfusp)),
    },
    Entry {
        name: "usp-network",
        summary: "A feed-forward network on the USP classes and ratings",
        build: |options| Ok(Box::new(UspNetwork { hidden: options.number("hidden", 4, 1..=32)? })),
    },
    Entry {
        name: "anfusp",
        summary: "A Sugeno system for each kind of element, summed and trained by ANFIS",
        build: |options| {
            let shapes = [("bell", Shape::Bell), ("gaussian", Shape::Gaussian)];
            Ok(Box::new(Calibrated::Anfusp(options.choice("shape", &shapes)?)))
        },
    },
];
