//! Spans, lines, words, numbers and diagnostics. Nothing here knows the `.req` language.

mod conflict;
mod decode;
mod diagnostic;
mod edit;
pub(crate) mod escape;
mod line_index;
pub mod number;
mod span;
mod suggest;
mod traced;
pub mod words;

pub(crate) use conflict::merge_conflicts;
pub(crate) use decode::{NotUnicode, decode_legacy, decode_unicode};
pub use diagnostic::Severity;
pub(crate) use diagnostic::{Diagnostic, Fix};
pub(crate) use edit::Edit;
pub use edit::apply_edits;
pub use line_index::lines;
pub(crate) use line_index::{LineIndex, Position, Unit, line_end};
pub use span::Span;
pub(crate) use suggest::{NearNames, closest};
pub(crate) use traced::Traced;
