//! Text to a tree that keeps every byte. Parsing never fails: broken input is data.
//!
//! A file is [`split`] into blocks, and each block is parsed on its own, with offsets from its own
//! start. So a tree stays valid while the text around it changes.

mod caption;
mod control;
mod format;
mod grammar;
mod header;
mod lexer;
mod nest;
mod openings;
mod references;
mod sentence;
mod split;
mod step_label;
#[cfg(test)]
mod testing;
mod tree;

pub use caption::{Caption, Mark, is_short};
pub use control::Control;
pub use format::format;
pub use header::{Header, is_id, is_use_case_id, split_id};
pub use lexer::{Bold, Lexed, Lexer, Look};
pub(crate) use references::step_references;
pub use sentence::{is_finished, is_placeholder};
pub use split::{Piece, split};
pub use step_label::{Segment, StepLabel};
pub use tree::{Line, Node, NodeKind, Role, Tree};
