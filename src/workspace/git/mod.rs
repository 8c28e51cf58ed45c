//! Reads revisions through the user's own `git`.
//!
//! A repository may be a stranger's, so only commands that start no configured program are run
//! (`rev-parse`, `merge-base`, `rev-list`, `for-each-ref`, `cat-file`, `ls-files` and `check-attr`,
//! with `core.fsmonitor` off), and a name is resolved once and then passed on as a hash.

mod documents;
mod log;
mod objects;
mod reader;
mod repository;
mod revisions;
mod snapshot;
mod sparse;
mod store;
mod submodules;
mod table;
mod tree;
mod trend;
mod work_tree;

pub(crate) use log::Commit;
pub(crate) use reader::{Reader, Stored};
pub(crate) use repository::Stamp;
pub use repository::{Fetch, Repository};
pub(crate) use snapshot::Snapshot;
pub(crate) use submodules::unread_submodule;
pub(crate) use work_tree::{TrackedPaths, attribute, set_allowed};

/// What is wrong and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GitError(String);

/// The full name of a commit, tree or blob, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hash(String);

impl Hash {
    fn parse(text: &str) -> Option<Self> {
        let is_hash = text.len() >= 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash.then(|| Self(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn short(&self) -> &str {
        &self.0[..8]
    }
}
