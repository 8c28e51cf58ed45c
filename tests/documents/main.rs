//! Documents that are read where they are: on their own, and as a project's `Sources`.

mod alone;
#[path = "../common/mod.rs"]
mod common;
mod plans;
#[allow(dead_code)]
#[path = "../review/repository.rs"]
mod repository;
mod revisions;
mod samples;
mod sources;

use samples::{markdown, word};
use serde_json::Value;

/// One field of each use case of an estimate.
fn each(project: &Value, field: &str) -> Value {
    project["use_cases"].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

/// Each finding of `check` as "file:line:column rule".
fn findings(sandbox: &common::Sandbox, paths: &[&str]) -> Vec<String> {
    let found = sandbox.run(&[&["check", "--format", "json"], paths].concat()).json();
    let all = found["diagnostics"].as_array().unwrap().iter().filter(|it| it["severity"] != "hint");
    all.map(|it| format!("{}:{}:{} {}", it["file"], it["line"], it["column"], it["rule"]))
        .map(|finding| finding.replace('"', ""))
        .collect()
}
