//! COCOMO rating tables.
