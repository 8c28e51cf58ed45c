//! `diff` beside `check`, a keystroke's delta, and `trend` over 500 commits:
//! `cargo bench --bench review [SIZE..]`.

mod corpus;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use corpus::Corpus;
use reqlens::analysis::Analysis;
use reqlens::diff::Baseline;
use reqlens::project::Project;
use reqlens::workspace::git::{Fetch, Repository};
use reqlens::workspace::versions;

const REQLENS: &str = env!("CARGO_BIN_EXE_reqlens");
const COMMITS: usize = 500;

/// What a command prints, and its milliseconds.
fn run(folder: &Path, command: &[&str]) -> (String, f64) {
    let start = Instant::now();
    let output = Command::new(command[0]).args(&command[1..]).current_dir(folder).output().unwrap();
    let milliseconds = 1000.0 * start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).unwrap(), milliseconds)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn add_condition(text: &str, number: usize) -> String {
    format!("{text}  Business rules: Rule {number} holds.\n")
}

/// The first commit has every file, and each later one changes one.
fn write_history(folder: &Path, mut files: Vec<(String, String)>) {
    run(folder, &["git", "init", "-q", "-b", "main"]);
    let mut git = Command::new("git");
    let mut import = git
        .args(["fast-import", "--quiet"])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stream = import.stdin.take().unwrap();
    for number in 0..COMMITS {
        let at = 1 + number % (files.len() - 1);
        files[at].1 = add_condition(&files[at].1, number);
        let author =
            format!("Test <test@example.invalid> {} +0000", 1_700_000_000 + 86_400 * number);
        write!(stream, "commit refs/heads/main\ncommitter {author}\ndata 4\nEdit\n").unwrap();
        for (name, text) in if number == 0 { &files[..] } else { &files[at..=at] } {
            write!(stream, "M 644 inline {name}.req\ndata {}\n{text}\n", text.len()).unwrap();
        }
    }
    drop(stream);
    assert!(import.wait().unwrap().success());
    run(folder, &["git", "repack", "-adfq"]);
    run(folder, &["git", "reset", "-q", "--hard"]);
}

/// Milliseconds for the deltas of every use case in an edited file.
fn keystroke(folder: &Path) -> f64 {
    let repository = Repository::find(folder, Fetch::Never).unwrap();
    let base = repository.base("").unwrap().commit;
    let sides = versions::of_revisions(&repository, [Some(&base), None], &[]).unwrap().remove(0);
    let [before, after] = sides.map(|side| side.unwrap().analysis);
    let baseline = Baseline::new(Some(before));
    let time = |number: usize| {
        let mut sources = after.project.sources();
        sources[0].text = add_condition(&sources[0].text, number).into();
        let now =
            Analysis::new(Project::new("", &sources, Some(&after.project)), after.learned.clone());
        let start = Instant::now();
        let changes = baseline.changes(&now);
        assert_eq!(now.project.blocks_of(0).filter_map(|(id, _)| changes.delta(id)).count(), 1);
        1000.0 * start.elapsed().as_secs_f64()
    };
    median((0..101).map(time).collect())
}

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "| Use cases | Files | `check` | `diff` | Ratio | Keystroke | `trend` | Files counted |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for size in if asked.is_empty() { vec![10, 1_000, 10_000, 100_000] } else { asked } {
        let folder = tempfile::tempdir().unwrap();
        let (folder, files) = (folder.path(), Corpus::of(size).files());
        let (count, edited) = (files.len(), folder.join(&files[1].0).with_extension("req"));
        write_history(folder, files);
        fs::write(&edited, add_condition(&fs::read_to_string(&edited).unwrap(), COMMITS)).unwrap();
        assert_eq!(run(folder, &[REQLENS, "diff"]).0.matches("changed").count(), 1);
        // The commands take turns, so that a busy moment costs both alike.
        let round = |_| (run(folder, &[REQLENS, "check"]).1, run(folder, &[REQLENS, "diff"]).1);
        let (checks, diffs) = (0..if size > 10_000 { 3 } else { 11 }).map(round).unzip();
        let (check, diff) = (median(checks), median(diffs));
        let (printed, trend) = run(folder, &[REQLENS, "trend", "--format", "json"]);
        let json: serde_json::Value = serde_json::from_str(&printed).unwrap();
        let points = json["projects"][0]["points"].as_array().unwrap();
        let counted: u64 = points.iter().map(|it| it["recounted_files"].as_u64().unwrap()).sum();
        assert_eq!((points.len(), counted as usize), (COMMITS, count + COMMITS - 1));
        println!(
            "| {size} | {count} | {check:.0} ms | {diff:.0} ms | {:.2} | {:.2} ms | {trend:.0} ms | {counted} |",
            diff / check,
            keystroke(folder)
        );
    }
}
