//! COCOMO, the size-only equations and the networks built on COCOMO II.

mod equations;
mod local;
mod network;
mod project;
mod published;
mod size_only;
mod trained;

use super::Entry;
use crate::drivers::cocomo::Edition;
use published::Published;
use trained::CocomoNetwork;

pub const MODELS: &[Entry] = &[
    Entry {
        name: "cocomo81",
        summary: "Intermediate COCOMO 81: lines of code, a mode and 15 multipliers",
        build: |_| Ok(Box::new(Published(Edition::Cocomo81))),
    },
    Entry {
        name: "cocomo2",
        summary: "COCOMO II.2000: lines of code, 5 scale factors and 17 multipliers",
        build: |_| Ok(Box::new(Published(Edition::Cocomo2))),
    },
    Entry {
        name: "cocomo-local",
        summary: "COCOMO with its coefficient and exponent refitted to the history",
        build: |_| Ok(Box::new(local::Local)),
    },
    Entry {
        name: "bailey-basili",
        summary: "5.5 + 0.73 KLOC^1.16 person-months",
        build: |_| Ok(Box::new(size_only::BAILEY_BASILI)),
    },
    Entry {
        name: "doty",
        summary: "5.288 KLOC^1.047 person-months",
        build: |_| Ok(Box::new(size_only::DOTY)),
    },
    Entry {
        name: "walston-felix",
        summary: "5.2 KLOC^0.91 person-months",
        build: |_| Ok(Box::new(size_only::WALSTON_FELIX)),
    },
    Entry {
        name: "halstead",
        summary: "5.2 KLOC^1.5 person-months",
        build: |_| Ok(Box::new(size_only::HALSTEAD)),
    },
    Entry {
        name: "ann-cocomo",
        summary: "COCOMO II as a network, trained on the history by back-propagation",
        build: |options| Ok(Box::new(CocomoNetwork::by_descent(options)?)),
    },
    Entry {
        name: "pso-ann-cocomo",
        summary: "The same network, trained by a particle swarm whose elite back-propagates",
        build: |options| Ok(Box::new(CocomoNetwork::by_swarm(options)?)),
    },
];
