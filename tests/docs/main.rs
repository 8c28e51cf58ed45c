//! Runs the examples in the README and the manual.
//!
//! Each page has one scratch folder, with a copy of `examples/`. What a fence's words mean:
//!
//! - `req`: passes `check` or, with `broken`, fails it.
//! - `file=PATH`: is written to that path.
//! - `console`: each `$ command` prints the lines under it, where `...` stands for any lines.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Run, Sandbox};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

const TOP: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let folders = [Path::new(TOP).to_owned(), Path::new(TOP).join("docs")];
    let files = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Each fenced block's words and text.
fn fences(markdown: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    let mut open: Option<(String, String)> = None;
    for event in Parser::new(markdown) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))), _) => {
                open = Some((words.to_string(), String::new()))
            }
            (Event::Text(text), Some((_, block))) => *block += &text,
            (Event::End(TagEnd::CodeBlock), _) => found.extend(open.take()),
            _ => {}
        }
    }
    found
}

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=found.len()).any(|skip| matches(rest, &found[skip..]))
        }
        Some((line, rest)) => {
            found.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &found[1..])
        }
    }
}

/// One reader following one page.
struct Session {
    sandbox: Sandbox,
    folder: PathBuf,
    failures: Vec<String>,
}

impl Session {
    fn new() -> Self {
        let sandbox = Sandbox::new(&[]);
        let mut session = Self { folder: sandbox.path().to_owned(), sandbox, failures: Vec::new() };
        assert_eq!(session.shell(&format!("cp -R '{TOP}/examples' .")), "");
        session
    }

    fn shell(&mut self, command: &str) -> String {
        let bin = Path::new(env!("CARGO_BIN_EXE_reqlens")).parent().unwrap();
        let folder_note = tempfile::NamedTempFile::new().unwrap();
        let mut bash = Command::new("bash");
        bash.arg("-c")
            .arg(format!("{command}\nprintf %s \"$PWD\" > \"$0\""))
            .arg(folder_note.path())
            .current_dir(&self.folder);
        bash.env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()))
            .env("NO_COLOR", "1");
        bash.env("GIT_CONFIG_GLOBAL", "/dev/null");
        for role in ["AUTHOR", "COMMITTER"] {
            bash.env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
        }
        let run = Run::of(&mut bash);
        self.folder = fs::read_to_string(folder_note.path()).unwrap().into();
        run.stdout + &run.stderr
    }

    fn console(&mut self, block: &str) {
        for exchange in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let found = self.shell(command);
            if !matches(
                &Vec::from_iter(expected.trim_end().lines()),
                &Vec::from_iter(found.trim_end().lines()),
            ) {
                self.failures.push(format!("$ {command}\n{found}"));
            }
        }
    }

    /// A fragment may be part of a use case or of the settings.
    fn requirement(&mut self, block: &str, is_broken: bool) {
        let check = |header: &str| {
            self.sandbox.write(".fragment/project.req", format!("{header}{block}"));
            self.sandbox.run(&["check", ".fragment"])
        };
        let has_header = reqlens::syntax::split(block)
            .iter()
            .any(|piece| piece.kind != reqlens::language::BlockKind::Preamble);
        let headers: &[&str] =
            if has_header { &[""] } else { &["Use case: Example\n", "Project: Example\n"] };
        let runs: Vec<Run> = headers.iter().copied().map(check).collect();
        fs::remove_dir_all(self.sandbox.path().join(".fragment")).unwrap();
        if runs.iter().any(|run| run.status == 0) == is_broken {
            self.failures.push(format!("{block}\n{}", runs[0].stdout));
        }
    }

    fn follow(&mut self, words: &str, block: &str) {
        let words: Vec<&str> = words.split_whitespace().collect();
        match words.iter().find_map(|word| word.strip_prefix("file=")) {
            Some(path) => self.sandbox.write(self.folder.join(path).to_str().unwrap(), block),
            None if words.first() == Some(&"req") => {
                self.requirement(block, words.contains(&"broken"))
            }
            None if words.first() == Some(&"console") => self.console(block),
            None => {}
        }
    }
}

#[test]
fn every_example_does_what_its_page_says() {
    let mut failures = Vec::new();
    let mut commands = 0;
    for page in pages() {
        let mut session = Session::new();
        for (words, block) in fences(&fs::read_to_string(&page).unwrap()) {
            commands += usize::from(words == "console");
            session.follow(&words, &block);
        }
        failures.extend(
            session.failures.iter().map(|failure| format!("{}:\n{failure}", page.display())),
        );
    }
    assert!(commands > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(Path::new(TOP).join("README.md")).unwrap();
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let file = dest_url.split('#').next().unwrap();
            assert!(
                file.contains("://") || page.parent().unwrap().join(file).exists(),
                "{}: {file}",
                page.display()
            );
        }
        let relative = page.strip_prefix(TOP).unwrap().to_str().unwrap();
        assert!(
            relative == "README.md" || readme.contains(&format!("({relative})")),
            "README.md lacks {relative}"
        );
    }
}
