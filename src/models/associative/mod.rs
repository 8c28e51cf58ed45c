//! Fuzzy association rules, chosen by a genetic search.

use super::Entry;

pub const MODELS: &[Entry] = &[];
