//! From names to commits.

use super::{GitError, Hash, Repository};

const SHALLOW: &str = "this clone is shallow, so run `git fetch --unshallow`, or set \
    `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab";

/// Where the work tree left a branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Base {
    /// The branch, as "since main" names it.
    pub name: String,
    pub commit: Hash,
}

impl Repository {
    /// The commit that a name stands for, if there is one.
    pub fn commit(&self, name: &str) -> Result<Option<Hash>, GitError> {
        let verify = |name: &str| {
            let found = self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
            found.map(|found| Hash::parse(found?.trim()))
        };
        match verify(name)? {
            Some(object) => verify(&format!("{}^{{commit}}", object.as_str())),
            None => Ok(None),
        }
    }

    /// Also finds a branch that only `origin` has, as in most CI checkouts.
    pub fn resolve(&self, name: &str) -> Result<Hash, GitError> {
        if let Some(commit) = self.commit(name)? {
            return Ok(commit);
        }
        self.commit(&format!("refs/remotes/origin/{name}"))?.ok_or_else(|| {
            let advice = if self.is_shallow() {
                format!("{SHALLOW}, and fetch that branch")
            } else {
                "check the name with `git branch --all` or `git tag`, or fetch it".to_owned()
            };
            GitError(format!("unknown revision `{name}`; {advice}"))
        })
    }

    /// The commits that the work tree descends from: none before the first commit, and two
    /// while a merge waits to be committed.
    pub fn parents_of_work_tree(&self) -> Result<Vec<Hash>, GitError> {
        Ok(self.commit("HEAD")?.into_iter().chain(self.commit("MERGE_HEAD")?).collect())
    }

    /// The latest commit that `one` shares with any of `others`.
    pub fn merge_base(&self, one: &Hash, others: &[Hash]) -> Result<Hash, GitError> {
        let hashes = [one].into_iter().chain(others).map(Hash::as_str);
        let arguments: Vec<&str> = ["merge-base"].into_iter().chain(hashes).collect();
        let found = if others.is_empty() { None } else { self.ask(&arguments)? };
        found.and_then(|found| Hash::parse(found.trim())).ok_or_else(|| {
            let advice = if self.is_shallow() {
                SHALLOW
            } else {
                "name another base, or compare them as they are with `--no-merge-base`"
            };
            GitError(format!("the two revisions have no commit in common; {advice}"))
        })
    }

    /// The work tree's merge base with a branch. An empty name means the repository's main branch.
    pub fn base(&self, branch: &str) -> Result<Base, GitError> {
        let parents = self.parents_of_work_tree()?;
        if !branch.is_empty() {
            let commit = self.merge_base(&self.resolve(branch)?, &parents)?;
            return Ok(Base { name: branch.to_owned(), commit });
        }
        let remote_head =
            self.ask(&["for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/origin/HEAD"])?;
        let stated = remote_head.as_deref().map(str::trim).filter(|name| !name.is_empty());
        for name in stated.into_iter().chain(["main", "master", "trunk", "develop"]) {
            // Either copy may be behind, and the older base would bill other people's work.
            let mut bases = Vec::new();
            for place in ["refs/heads", "refs/remotes/origin"] {
                if let Some(tip) = self.commit(&format!("{place}/{name}"))? {
                    bases.push(self.merge_base(&tip, &parents)?);
                }
            }
            let commit = match &bases[..] {
                [local, remote] if self.merge_base(local, &bases[1..])? == *local => remote,
                [commit, ..] => commit,
                [] => continue,
            };
            return Ok(Base { name: name.to_owned(), commit: commit.clone() });
        }
        Err(GitError("found no main branch; name the branch to compare with".to_owned()))
    }
}
