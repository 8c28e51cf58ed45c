//! Whole commands, beside `rumdl check` on the same content: `cargo bench --bench check [SIZE..]`.
//! It needs `rumdl` and GNU `time` on the path. With `REQLENS_DATA` it also times real documents.

mod corpus;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use corpus::Corpus;

const REQLENS: &str = env!("CARGO_BIN_EXE_reqlens");

fn run(folder: &Path, command: &[&str]) -> f64 {
    let start = Instant::now();
    let status = Command::new(command[0])
        .args(&command[1..])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    let status = status.unwrap_or_else(|error| panic!("{}: {error}", command[0]));
    // Status 1 means findings, which real documents have.
    assert!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
    start.elapsed().as_secs_f64()
}

fn peak_megabytes(folder: &Path, command: &[&str]) -> f64 {
    let report = tempfile::NamedTempFile::new().unwrap();
    run(
        folder,
        &[&["time", "-q", "-f", "%M", "-o", report.path().to_str().unwrap()], command].concat(),
    );
    fs::read_to_string(report.path()).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// The commands take turns, so that a busy moment costs them all alike.
fn measure(commands: &[(&Path, Vec<&str>)], rounds: usize) -> Vec<String> {
    let mut seconds = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (times, (folder, command)) in seconds.iter_mut().zip(commands) {
            times.push(run(folder, command));
        }
    }
    let cell = |(mut times, (folder, command)): (Vec<f64>, &(&Path, Vec<&str>))| {
        times.sort_by(f64::total_cmp);
        format!("{:.1} ms, {:.0} MB", 1000.0 * times[rounds / 2], peak_megabytes(folder, command))
    };
    seconds.into_iter().zip(commands).map(cell).collect()
}

fn generated(size: usize) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let [req, learning, markdown] = ["req", "learning", "md"].map(|name| folder.path().join(name));
    let corpus = Corpus { names: if size > 100 { 2000 } else { 10 }, ..Corpus::of(size) };
    corpus.write_req(&req);
    corpus.write_markdown(&markdown);
    corpus.write_req(&learning);
    fs::write(learning.join("history.csv"), corpus::history()).unwrap();
    let settings = corpus.project_file().replacen('\n', "\n  History: history.csv\n", 1);
    fs::write(learning.join("project.req"), settings).unwrap();
    let mut commands = commands(&markdown, &req, "UC-1");
    commands.push((&learning, vec![REQLENS, "estimate"]));
    measure(&commands, if size > 10_000 { 3 } else { 11 })
}

/// Other people's documents, each set imported as a project. rumdl reads the imported words.
fn real(data: &Path) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let [req, markdown] = ["req", "md"].map(|name| folder.path().join(name));
    fs::create_dir(&markdown).unwrap();
    for set in fs::read_dir(data.join("usecases")).unwrap().map(|entry| entry.unwrap()) {
        let mut import = Command::new(REQLENS);
        import
            .arg("import")
            .arg(set.path())
            .arg("--out")
            .arg(req.join(set.file_name()))
            .output()
            .unwrap();
    }
    let files = ignore::Walk::new(&req)
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    for (number, file) in files.enumerate() {
        let text = corpus::markdown(&fs::read_to_string(file).unwrap());
        fs::write(markdown.join(format!("{number}.md")), text).unwrap();
    }
    measure(&commands(&markdown, &req, "project"), 11)
}

fn commands<'a>(markdown: &'a Path, req: &'a Path, name: &'a str) -> Vec<(&'a Path, Vec<&'a str>)> {
    vec![
        (markdown, vec!["rumdl", "check", "--no-cache", "."]),
        (markdown, vec![REQLENS, "check"]),
        (req, vec![REQLENS, "check"]),
        (req, vec![REQLENS, "fmt", "--check"]),
        (req, vec![REQLENS, "explain", name]),
        (req, vec![REQLENS, "estimate"]),
    ]
}

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "| Use cases | `rumdl check` | `check`, Markdown | `check` | `fmt --check` | `explain` | `estimate` | with a history |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for size in if asked.is_empty() { vec![10, 1_000, 10_000, 100_000] } else { asked } {
        println!("| {size} | {} |", generated(size).join(" | "));
    }
    if let Some(data) = std::env::var_os("REQLENS_DATA") {
        println!("| real documents | {} | |", real(Path::new(&data)).join(" | "));
    }
}
