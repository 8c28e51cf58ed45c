//! Files that a revision does not give in readable form, and the copies that stand in for them.
//!
//! Git would run a configured filter to decrypt or download such a file, and we run none.

use std::fmt;
use std::path::PathBuf;

use super::disk::FileError;

pub const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Lfs,
    GitCrypt,
    /// Another `filter` of `.gitattributes`.
    Filter,
    NotInGit,
    Unreadable,
}

impl Cause {
    /// What these bytes are, if they are not the file itself.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let marks = [(LFS_POINTER, Self::Lfs), (b"\0GITCRYPT\0", Self::GitCrypt)];
        marks.into_iter().find(|(mark, _)| bytes.starts_with(mark)).map(|(_, cause)| cause)
    }

    /// What is wrong and what to do, where no copy can stand in.
    pub fn problem(self) -> String {
        let advice = match self {
            Self::Lfs => "run `git lfs fetch --all` and `git lfs pull`",
            Self::GitCrypt => "run `git-crypt unlock` in a checkout of it",
            Self::Filter | Self::NotInGit | Self::Unreadable => "put a readable copy there",
        };
        format!("{self}; {advice}")
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Lfs => "is in Git LFS and not downloaded",
            Self::GitCrypt => "is encrypted by git-crypt",
            Self::Filter => "is encrypted or encoded by a git filter",
            Self::NotInGit => "is not in git",
            Self::Unreadable => "cannot be read in the older version",
        })
    }
}

/// What the copy does to the figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// A history table: every version is priced at one rate.
    SameTable,
    /// A file that git has staged in this very version, or does not have at all.
    SameText,
    /// A file of another version, so the figures miss a change.
    HiddenChange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandIn {
    pub path: PathBuf,
    pub cause: Cause,
    pub effect: Effect,
}

impl StandIn {
    pub fn note(&self) -> FileError {
        let effect = match (self.effect, self.cause) {
            (Effect::SameTable, _) => "the readable table prices every version",
            (Effect::SameText, _) => "the copy on disk stands in, and edits to it are not priced",
            (Effect::HiddenChange, Cause::Lfs) => {
                "a change to it is not priced; run `git lfs fetch --all`"
            }
            (Effect::HiddenChange, _) => {
                "a change to it is not priced; compare two checkouts with `reqlens diff OLD NEW`"
            }
        };
        FileError::new(&self.path, format!("{}, so {effect}", self.cause))
    }
}
