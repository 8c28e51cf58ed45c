//! Times `reqlens report` from start to exit: `cargo bench --bench report`.

mod corpus;

use std::process::Command;
use std::time::Instant;

use corpus::Corpus;

const RUNS: usize = 5;

fn main() {
    println!("use cases  format  median s  slowest s  MB");
    for use_cases in [3, 300, 10_000] {
        let folder = tempfile::tempdir().unwrap();
        Corpus::of(use_cases).write_req(folder.path());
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
            println!("{use_cases:9}  {format:6}  {median:8.3}  {slowest:9.3}  {size:.2}");
        }
    }
}
