//! Spans, lines, words, numbers and diagnostics. Nothing here knows the `.req` language.

mod conflict;
mod decode;
mod diagnostic;
mod edit;
pub mod escape;
mod line_index;
pub mod number;
mod span;
mod suggest;
mod traced;
pub mod words;

pub use conflict::merge_conflicts;
pub use decode::{NotUnicode, decode_legacy, decode_unicode};
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use edit::{Edit, apply_edits};
pub use line_index::{LineIndex, Position, Unit, line_end, lines};
pub use span::Span;
pub use suggest::{NearNames, closest};
pub use traced::Traced;
