//! The result of cross-validating models.
