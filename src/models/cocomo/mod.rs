//! COCOMO, the size-only equations and the networks built on COCOMO II.

use super::Entry;

pub const MODELS: &[Entry] = &[];
