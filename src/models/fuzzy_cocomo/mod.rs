//! Fuzzy inference over COCOMO's drivers.

use super::Entry;

pub const MODELS: &[Entry] = &[];
