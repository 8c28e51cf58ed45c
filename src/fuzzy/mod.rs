//! Membership functions, fuzzy inference and ANFIS. Nothing here knows about software effort.
