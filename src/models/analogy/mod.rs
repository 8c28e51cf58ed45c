//! Estimation by analogy, and the stages that lead to it.

use super::Entry;

pub const MODELS: &[Entry] = &[];
