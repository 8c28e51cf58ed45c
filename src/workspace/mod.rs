//! Finds projects and reads and writes their files.

pub mod disk;
