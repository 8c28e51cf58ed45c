//! The commits behind a revision.

use super::{GitError, Hash, Repository};

#[derive(Clone, Debug)]
pub struct Commit {
    pub hash: Hash,
    /// When it was committed, as `2027-01-31`.
    pub date: String,
    pub subject: String,
    pub tag: Option<String>,
}

impl Repository {
    /// The first parents from `tip` back, so that a merged branch is one step. Newest first.
    pub fn first_parents(&self, tip: &Hash) -> Result<Vec<Commit>, GitError> {
        self.commits(&["--first-parent", tip.as_str()])
    }

    /// The tagged commits that `tip` descends from, newest first.
    pub fn tagged(&self, tip: &Hash) -> Result<Vec<Commit>, GitError> {
        let format = "--format=%(refname:lstrip=2) %(objectname) %(*objectname)";
        let listed = self.ask(&["for-each-ref", format, "refs/tags"])?.unwrap_or_default();
        let tags: rustc_hash::FxHashMap<&str, &str> = listed
            .lines()
            .filter_map(|line| Some((line.split_whitespace().last()?, line.split(' ').next()?)))
            .collect();
        let with_tag = |commit: Commit| {
            let tag = tags.get(commit.hash.as_str())?;
            Some(Commit { tag: Some((*tag).to_owned()), ..commit })
        };
        Ok(self
            .commits(&["--date-order", tip.as_str()])?
            .into_iter()
            .filter_map(with_tag)
            .collect())
    }

    fn commits(&self, which: &[&str]) -> Result<Vec<Commit>, GitError> {
        let arguments = [&["rev-list", "--format=%H %cs %s", "--encoding=UTF-8"], which, &["--"]];
        let listed = self.ask(&arguments.concat())?.unwrap_or_default();
        // The `commit` line above each entry opens with no hash, and so is passed over.
        let commit = |line: &str| {
            let mut parts = line.splitn(3, ' ');
            Some(Commit {
                hash: Hash::parse(parts.next()?)?,
                date: parts.next()?.to_owned(),
                subject: parts.next().unwrap_or_default().to_owned(),
                tag: None,
            })
        };
        Ok(listed.lines().filter_map(commit).collect())
    }
}
