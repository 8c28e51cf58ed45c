//! The documents that projects name under `Sources`: on the disk, and open in the editor.

mod open;
mod stored;

pub use open::{Candidate, is_meant_as_req, project_of};
pub use stored::{Gap, StoredSources};
