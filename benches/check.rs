//! Whole commands, beside `rumdl check` on the same content: `cargo bench --bench check [SIZE..]`.
//! It needs `rumdl` and GNU `time` on the path.

mod corpus;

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
    assert!(
        status.unwrap_or_else(|error| panic!("{}: {error}", command[0])).success(),
        "{command:?} failed"
    );
    start.elapsed().as_secs_f64()
}

fn peak_megabytes(folder: &Path, command: &[&str]) -> f64 {
    let report = tempfile::NamedTempFile::new().unwrap();
    run(folder, &[&["time", "-f", "%M", "-o", report.path().to_str().unwrap()], command].concat());
    std::fs::read_to_string(report.path()).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// The commands take turns, so that a busy moment costs them all alike.
fn measure(commands: &[(&Path, &[&str])], rounds: usize) -> Vec<String> {
    let mut seconds = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (times, (folder, command)) in seconds.iter_mut().zip(commands) {
            times.push(run(folder, command));
        }
    }
    let cell = |(mut times, (folder, command)): (Vec<f64>, &(&Path, &[&str]))| {
        times.sort_by(f64::total_cmp);
        format!("{:.1} ms, {:.0} MB", 1000.0 * times[rounds / 2], peak_megabytes(folder, command))
    };
    seconds.into_iter().zip(commands).map(cell).collect()
}

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "| Use cases | `rumdl check` | `check` | `estimate` | `estimate --format json` | `explain` |\n|--:|--:|--:|--:|--:|--:|"
    );
    for size in if asked.is_empty() { vec![10, 1_000, 10_000, 100_000] } else { asked } {
        let folder = tempfile::tempdir().unwrap();
        let (req, markdown) = (folder.path().join("req"), folder.path().join("md"));
        let corpus = Corpus::of(size);
        corpus.write_req(&req);
        corpus.write_markdown(&markdown);
        let commands: [(&Path, &[&str]); 5] = [
            (&markdown, &["rumdl", "check", "--no-cache", "."]),
            (&req, &[REQLENS, "check"]),
            (&req, &[REQLENS, "estimate"]),
            (&req, &[REQLENS, "estimate", "--format", "json"]),
            (&req, &[REQLENS, "explain", "UC-1"]),
        ];
        println!(
            "| {size} | {} |",
            measure(&commands, if size > 10_000 { 3 } else { 11 }).join(" | ")
        );
    }
}
