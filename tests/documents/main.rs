//! Documents that are read where they are: on their own, and as a project's `Sources`.

mod alone;
#[path = "../common/mod.rs"]
mod common;
mod plans;
#[allow(dead_code)]
#[path = "../review/repository.rs"]
mod repository;
mod revisions;
mod sources;

use std::io::{Cursor, Write};

use serde_json::Value;

/// Markdown that says what [`repository::use_case`] says, in seven lines.
fn markdown(numbers: impl IntoIterator<Item = usize>) -> String {
    let one = |number| {
        format!(
            "## UC-{number} Goal {number}\n**Actors:** Member\n\n**Main flow**\n\
             1. The *Member* asks for thing {number}.\n2. The system answers.\n\n"
        )
    };
    numbers.into_iter().map(one).collect()
}

/// A Word file with a paragraph for each line.
fn word(text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let paragraph = |line: &str| format!("<p><r><t>{}</t></r></p>", line.trim());
    let body: String = text.lines().map(paragraph).collect();
    write!(archive, "<document><body>{body}</body></document>").unwrap();
    archive.finish().unwrap().into_inner()
}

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
