//! Models that work from use case points and use case size points.

use super::Entry;

pub const MODELS: &[Entry] = &[];
