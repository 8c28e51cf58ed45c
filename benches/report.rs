//! Times `reqlens report` from start to exit: `cargo bench --bench report`.

mod corpus;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use corpus::Corpus;

const RUNS: usize = 5;

/// With a history, the page also fits every model to it.
fn add_history(folder: &Path, projects: usize) {
    let row = |n: usize| {
        let (size, security) = (40 + n * 37 % 400, n % 6);
        format!("P{n},{},{size},{security}\n", size * (12 + security + n * 7 % 5))
    };
    let rows: String = (0..projects).map(row).collect();
    fs::write(folder.join("past.csv"), format!("project,actual_hours,ucp_fuzzy,security\n{rows}"))
        .unwrap();
    let project = fs::read_to_string(folder.join("project.req")).unwrap();
    fs::write(folder.join("project.req"), project.replacen('\n', "\n  History: past.csv\n", 1))
        .unwrap();
}

fn main() {
    println!("use cases  past projects  format  median s  slowest s  MB");
    for (use_cases, past) in [(3, 0), (300, 0), (10_000, 0), (300, 30), (10_000, 30), (10_000, 500)]
    {
        let folder = tempfile::tempdir().unwrap();
        Corpus::of(use_cases).write_req(folder.path());
        if past > 0 {
            add_history(folder.path(), past);
        }
        for format in ["html", "xlsx"] {
            let out = folder.path().join("report").with_extension(format);
            let mut command = Command::new(env!("CARGO_BIN_EXE_reqlens"));
            command.arg("report").arg(folder.path()).arg("--out").arg(&out);
            let mut seconds = [(); RUNS].map(|()| {
                let start = Instant::now();
                let output = command.output().unwrap();
                assert!(output.status.success(), "{output:?}");
                start.elapsed().as_secs_f64()
            });
            seconds.sort_by(f64::total_cmp);
            let (median, slowest) = (seconds[RUNS / 2], seconds[RUNS - 1]);
            let size = out.metadata().unwrap().len() as f64 / 1e6;
            println!(
                "{use_cases:9}  {past:13}  {format:6}  {median:8.3}  {slowest:9.3}  {size:.2}"
            );
        }
    }
}
