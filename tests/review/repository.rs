//! A scratch repository, and texts whose hours are easy to work out.

use std::ops::Deref;
use std::process::Command;

use serde_json::Value;

use crate::common::{Run, Sandbox, assert_near};

/// A system step adds 0.4 USP to a short scenario, and a USP is half of 4.8 h.
pub const STEP: f64 = 0.96;
/// [`use_case`] has 1.2 + 3.6 USP and one transaction, which is 5 - 5 / 3.5 UCP at half of 12 h.
pub const USE_CASE: f64 = 4.8 * 2.4 + (5.0 - 5.0 / 3.5) * 6.0;
/// A person is 3 UCP.
pub const ACTOR: f64 = 18.0;

pub fn use_case(number: usize) -> String {
    format!(
        "Use case UC-{number}: Goal {number}\n  Actors: Member\n  Main scenario:\n    \
         1. The Member asks for thing {number}.\n    2. The system answers.\n"
    )
}

pub fn use_cases(numbers: impl IntoIterator<Item = usize>) -> String {
    numbers.into_iter().map(use_case).collect::<Vec<_>>().join("\n")
}

/// [`use_case`] with one more step.
pub fn longer(number: usize) -> String {
    use_case(number) + "    3. The system logs it.\n"
}

pub struct Repo(pub Sandbox);

impl Deref for Repo {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Repo {
    pub fn empty() -> Self {
        let repo = Self(Sandbox::new(&[]));
        repo.git(&["init", "-q", "-b", "main"]);
        repo
    }

    /// With these files committed on `main`.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let repo = Self::empty();
        files.iter().for_each(|(path, text)| repo.write(path, text));
        repo.commit("Start");
        repo
    }

    pub fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]);
        git.args(["-c", "protocol.file.allow=always"]).args(args).current_dir(self.path());
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_COMMITTER_DATE", "2026-03-04T12:00:00Z");
        let run = Run::of(git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE"));
        assert_eq!(run.status, 0, "git {args:?}: {run:?}");
        run.stdout.trim().to_owned()
    }

    pub fn commit(&self, subject: &str) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", subject]);
    }

    pub fn remove(&self, path: &str) {
        std::fs::remove_file(self.path().join(path)).unwrap();
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{old:?} is not in {path}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// A clone of it, made with these options.
    pub fn cloned(&self, options: &[&str]) -> Self {
        let clone = Self(Sandbox::new(&[]));
        let url = format!("file://{}", self.path().display());
        clone.git(&[&["clone", "-q"], options, &[&url, "."]].concat());
        clone
    }

    /// The first project of `diff --format json`.
    pub fn diff(&self, args: &[&str]) -> Value {
        projects(self, args).swap_remove(0)
    }
}

/// Every project of `diff --format json`. Each must add up.
pub fn projects(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    let json = sandbox.run(&[&["diff", "--format", "json"], args].concat()).json();
    let projects = json["projects"].as_array().unwrap().clone();
    for project in &projects {
        assert_near(
            &project["delta"],
            rows(project).iter().map(|row| number(&row["delta"])).sum(),
            1e-5,
        );
        assert_near(
            &project["delta"],
            number(&project["after"]) - number(&project["before"]),
            1e-5,
        );
    }
    projects
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn rows(project: &Value) -> &[Value] {
    project["rows"].as_array().unwrap()
}

/// Each row's kind and id.
pub fn outline(project: &Value) -> Vec<String> {
    let line = |row: &Value| {
        format!("{} {}", row["kind"].as_str().unwrap(), row["id"].as_str().unwrap_or(""))
    };
    rows(project).iter().map(|row| line(row).trim().to_owned()).collect()
}

pub fn reasons(row: &Value) -> Vec<&str> {
    row["reasons"].as_array().unwrap().iter().map(|reason| reason.as_str().unwrap()).collect()
}

/// The difference between two texts, as two folders with no git.
pub fn between(before: &str, after: &str) -> Value {
    let sandbox = Sandbox::new(&[("old/project.req", before), ("new/project.req", after)]);
    projects(&sandbox, &["old", "new"]).swap_remove(0)
}
