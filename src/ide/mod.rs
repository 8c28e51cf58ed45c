//! What an editor shows and does: offsets in, plain data out. Nothing here knows the protocol.
//!
//! Offsets and spans count from the start of their file.

pub mod hover;
pub mod lens;
