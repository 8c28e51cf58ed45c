//! Finds a repository and runs `git` in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use super::GitError;

/// Whether git may download what a partial clone lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetch {
    Never,
    Missing,
}

#[derive(Clone, Debug)]
pub struct Repository {
    /// The work tree's top folder: absolute, with links resolved.
    pub top: PathBuf,
    /// The work tree's own files, such as `HEAD`.
    pub(super) git_dir: PathBuf,
    /// What all work trees share, such as branches.
    pub(super) common_dir: PathBuf,
    pub(super) fetch: Fetch,
}

/// Differs after a commit, checkout, merge, reset or fetch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    contents: Vec<Option<String>>,
    times: Vec<Option<SystemTime>>,
}

/// `rev-parse` has known `--end-of-options` since then. Every other option that we pass is older.
const OLDEST: [u32; 2] = [2, 30];

pub(super) fn command(folder: &Path, fetch: Fetch) -> Command {
    let mut command = Command::new("git");
    // Not `false`, which git before 2.36 takes for the name of a program.
    command.arg("-C").arg(folder).args(["-c", "core.fsmonitor="]);
    // A hook passes these on, and they are relative to the folder that the hook ran in.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"] {
        command.env_remove(name);
    }
    if fetch == Fetch::Never {
        // Before 2.45 git knows only the second, which allows no transport at all.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    }
    command.env("LC_ALL", "C").env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
    command
}

pub(super) fn cannot_start(error: &std::io::Error) -> GitError {
    GitError(format!(
        "cannot run `git` ({error}); install it, or compare two folders with `reqlens diff OLD NEW`"
    ))
}

/// What the command printed, or `None` when it answered "no" and had no complaint.
pub(super) fn output(command: &mut Command) -> Result<Option<String>, GitError> {
    let output = command.output().map_err(|error| cannot_start(&error))?;
    match output.status.code() {
        Some(0) => Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned())),
        Some(1) => Ok(None),
        Some(_) if output.stderr.is_empty() => Ok(None),
        _ => {
            let said = String::from_utf8_lossy(&output.stderr);
            Err(GitError(format!("git says: {}", said.trim().trim_start_matches("fatal: "))))
        }
    }
}

fn check_version(folder: &Path) -> Result<(), GitError> {
    // Such as `git version 2.39.5 (Apple Git-154)` or `git version 2.47.1.windows.2`.
    let said = output(command(folder, Fetch::Never).arg("--version"))?.unwrap_or_default();
    let version = said.split_whitespace().nth(2).unwrap_or_default();
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    if numbers.is_empty() || numbers[..] >= OLDEST[..] {
        return Ok(());
    }
    let [major, minor] = OLDEST;
    Err(GitError(format!(
        "git {version} is too old; install git {major}.{minor} or later, or compare two folders \
         with `reqlens diff OLD NEW`"
    )))
}

impl Repository {
    /// The repository that holds this folder.
    pub fn find(folder: &Path, fetch: Fetch) -> Result<Self, GitError> {
        let outside = || {
            GitError(
                "this folder is in no git repository; run `git init` and commit, or compare two \
                 folders with `reqlens diff OLD NEW`"
                    .to_owned(),
            )
        };
        check_version(folder)?;
        let ask = ["rev-parse", "--show-toplevel", "--git-dir", "--git-common-dir"];
        let answer = match output(command(folder, fetch).args(ask)) {
            Err(error) if error.0.contains("not a git repository") => None,
            answer => answer?,
        };
        let answer = answer.ok_or_else(outside)?;
        let mut paths = answer.lines().map(|path| dunce::canonicalize(folder.join(path)).ok());
        let mut next = || paths.next().flatten().ok_or_else(outside);
        Ok(Self { top: next()?, git_dir: next()?, common_dir: next()?, fetch })
    }

    pub(super) fn command(&self) -> Command {
        command(&self.top, self.fetch)
    }

    pub(super) fn ask(&self, arguments: &[&str]) -> Result<Option<String>, GitError> {
        output(self.command().args(arguments))
    }

    /// Whether the clone lacks older commits.
    pub fn is_shallow(&self) -> bool {
        self.common_dir.join("shallow").exists()
    }

    /// Looks at a few small files and starts no process, so it may be called on every edit.
    /// `branch` is as for [`Repository::base`].
    pub fn stamp(&self, branch: &str) -> Stamp {
        let read = |path: PathBuf| fs::read_to_string(path).ok();
        let head = read(self.git_dir.join("HEAD"));
        let current = head.as_ref().and_then(|head| head.trim().strip_prefix("ref: refs/"));
        let named = if branch.is_empty() { &["main", "master"][..] } else { &[branch] };
        let kinds = ["heads", "remotes", "remotes/origin"];
        let references = named
            .iter()
            .flat_map(|name| kinds.map(|kind| format!("{kind}/{name}")))
            .chain(current.map(str::to_owned))
            .map(|name| self.common_dir.join("refs").join(name));
        let tables = [&self.git_dir, &self.common_dir].map(|dir| dir.join("reftable/tables.list"));
        let files = references.chain(tables).chain([self.git_dir.join("MERGE_HEAD")]);
        // Git replaces a reference by a rename, which also touches its folder.
        let touched = ["packed-refs", "shallow", "refs/heads", "refs/tags", "refs/remotes/origin"];
        let time = |name| fs::metadata(self.common_dir.join(name)).ok()?.modified().ok();
        Stamp {
            contents: files.map(read).chain([head.clone()]).collect(),
            times: touched.into_iter().map(time).collect(),
        }
    }
}
