//! Times the rules alone, on one core: `cargo bench --bench lints`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use reqlens::analysis::Analysis;
use reqlens::ide::actions::actions;
use reqlens::language::ENGLISH;
use reqlens::lint::check_block;
use reqlens::project::{Project, SourceFile};
use reqlens::syntax::format;
use reqlens::text::Span;

const FILES: usize = 500;
const IN_FILE: usize = 20;
const NAMES: usize = 2000;

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The quickest run is the one that the rest of the machine disturbed least.
fn least(runs: usize, run: impl FnMut(usize) -> Duration) -> Duration {
    (0..runs).map(run).min().unwrap_or_default()
}

fn name(number: usize) -> String {
    let letters = [1, 26, 676].map(|place| char::from(b'a' + (number / place % 26) as u8));
    format!("Item{}x", String::from_iter(letters))
}

/// Every use case includes the next, and names one of the glossary's entities.
fn sources() -> Vec<SourceFile> {
    let (head, body) =
        include_str!("../tests/common/worked-example.req").split_once("// A comment").unwrap();
    let body = body.split_once("Borrow a book").unwrap().1;
    let use_case = |at: usize| {
        let body =
            body.replace("scans a book", &format!("scans a book and the {}", name(at % NAMES)));
        let next = if at + 1 < FILES * IN_FILE {
            format!("  Includes: UC-{}\n", at + 1)
        } else {
            String::new()
        };
        format!("Use case UC-{at}: Task {at}{body}{next}\n")
    };
    let names: String = (0..NAMES).map(|at| format!("  Entity: {}\n", name(at))).collect();
    let files = (0..FILES).map(|file| {
        (format!("{file}.req"), (file * IN_FILE..(file + 1) * IN_FILE).map(use_case).collect())
    });
    let all = files.chain([("project.req".to_owned(), format!("{head}{names}"))]);
    all.map(|(path, text): (_, String)| SourceFile::new(path, text)).collect()
}

fn analyse(sources: &[SourceFile], previous: Option<&Project>) -> Analysis {
    Analysis::new(Project::new("bench", sources, previous), Arc::default())
}

/// For the median file, so that a pause of the whole process does not count.
fn check_blocks(project: &Project) -> Duration {
    let check = |file| {
        project
            .blocks_of(file)
            .map(|(_, it)| check_block(&it.counted, &project.context).len())
            .sum::<usize>()
    };
    let mut times: Vec<_> = (0..FILES as u32).map(|file| timed(|| check(file))).collect();
    times.sort();
    times[FILES / 2]
}

fn main() {
    let mut sources = sources();
    let blocks = least(5, |_| check_blocks(&Project::new("bench", &sources, None)));
    println!("block rules, one use case:        {:?}", blocks / IN_FILE as u32);
    let first = analyse(&sources, None);
    println!(
        "project rules, first run:         {:?}",
        timed(|| first.findings_across_blocks(0).len())
    );
    let across = least(30, |run| {
        sources[7].text = format!("{}// {run}\n", sources[7].text).into();
        let next = analyse(&sources, Some(&first.project));
        timed(|| next.findings_across_blocks(0).len())
    });
    println!("project rules, after a keystroke: {across:?}");
    let glossary = sources[FILES].text.find("Glossary").unwrap() as u32;
    let offered = least(10, |_| timed(|| actions(&first, FILES as u32, Span::at(glossary))));
    println!("actions on the glossary's header: {offered:?}");
    let formatted = least(10, |_| timed(|| format(&sources[0].text, ENGLISH)));
    println!("formatting one use case:          {:?}", formatted / IN_FILE as u32);
}
