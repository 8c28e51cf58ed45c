//! The language server, beside `rumdl server` on the same content. It prints Markdown tables.
//!
//! `cargo bench --bench server [keystrokes] [requests] [memory] [SIZE..]` needs `rumdl`, `git` and
//! `ps` on the path.

#[path = "../../tests/server/client.rs"]
mod client;
#[path = "../corpus/mod.rs"]
mod corpus;
mod requests;
mod session;

use reqlens::models::statistics::quantile;
use session::{Folder, IN_OPEN_FILE, Setup};

const KEYSTROKES: usize = 300;
/// Milliseconds between keystrokes: a very fast typist's, and enough for deferred work to start.
const GAP: u64 = 50;
const STARTS: usize = 11;

fn large() -> Setup {
    Setup { use_cases: 10_000, names: 2000, ..Setup::default() }
}

fn keystrokes() {
    let alone = Setup { use_cases: IN_OPEN_FILE, ..large() };
    println!(
        "| A 5,000-line file | Edit to diagnostics, median | 99th percentile | Start to first diagnostics |\n|---|--:|--:|--:|"
    );
    for (name, setup) in [
        ("`rumdl`, alone", Setup { is_rumdl: true, ..alone }),
        ("`reqlens`, alone", alone),
        ("`rumdl`, among 10,000 use cases", Setup { is_rumdl: true, ..large() }),
        ("`reqlens`, among 10,000 use cases", large()),
        ("and with a history of 100 projects", Setup { has_history: true, ..large() }),
        (
            "and with every use case in it changed since main",
            Setup { has_history: true, has_git: true, ..large() },
        ),
    ] {
        let folder = Folder::new(setup);
        let starts: Vec<f64> = (0..STARTS).map(|_| folder.open().start_up).collect();
        let mut session = folder.open();
        session.client.pause(2000);
        let time = |_| {
            session.client.pause(GAP);
            session.keystroke()
        };
        let times: Vec<f64> = (0..KEYSTROKES).map(time).collect();
        let [median, worst, start] =
            [quantile(&times, 0.5), quantile(&times, 0.99), quantile(&starts, 0.5)];
        println!("| {name} | {median:.1} ms | {worst:.1} ms | {start:.1} ms |");
    }
}

fn memory() {
    let folder = Folder::new(large());
    let mut session = folder.open();
    session.client.pause(2000);
    println!("| Edits among 10,000 use cases | Resident memory |\n|--:|--:|");
    for edits in 0..=10_000 {
        if edits % 2500 == 0 {
            println!("| {edits} | {:.0} MB |", session.megabytes());
        }
        // Every third letter stays, so that no earlier text comes back.
        if edits % 3 == 0 {
            session.move_after(&format!("{}. The ", 1 + edits % 4));
        }
        session.keystroke();
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let asked: Vec<usize> = arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
    let sizes = if asked.is_empty() { vec![10, 1_000, 10_000, 100_000] } else { asked };
    let tables: [(&str, &dyn Fn()); 3] = [
        ("keystrokes", &keystrokes),
        ("requests", &|| requests::print(&sizes)),
        ("memory", &memory),
    ];
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let wants_all = !tables.iter().any(|(name, _)| is_named(name));
    for (_, print) in tables.iter().filter(|(name, _)| wants_all || is_named(name)) {
        print();
        println!();
    }
}
