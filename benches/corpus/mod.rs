//! Generated specifications for benchmarks: the same content as `.req` and as Markdown.
//!
//! Use cases have 25 lines on average, and vary in length and wording.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

use std::fmt::Write;
use std::fs;
use std::path::Path;

use rand::RngExt;
use reqlens::learn::{Random, seeded};

const ACTORS: [&str; 6] = ["Customer", "Clerk", "Manager", "Courier", "Auditor", "Site agent"];
const NOUNS: [&str; 40] = [
    "order",
    "invoice",
    "parcel",
    "route",
    "account",
    "contract",
    "payment",
    "refund",
    "ticket",
    "schedule",
    "report",
    "voucher",
    "shipment",
    "address",
    "quote",
    "claim",
    "permit",
    "licence",
    "booking",
    "receipt",
    "policy",
    "batch",
    "sample",
    "vehicle",
    "meter",
    "tariff",
    "budget",
    "survey",
    "notice",
    "appeal",
    "lease",
    "deposit",
    "transfer",
    "review",
    "roster",
    "manifest",
    "warranty",
    "subscription",
    "certificate",
    "inspection",
];
const KINDS: [&str; 50] = [
    "", "annual", "bulk", "cargo", "daily", "export", "fleet", "group", "harbour", "import",
    "joint", "kiosk", "local", "marine", "night", "office", "partner", "quarry", "retail",
    "school", "trade", "urban", "vendor", "winter", "yard", "airline", "bridge", "campus", "depot",
    "estate", "ferry", "garden", "hotel", "island", "junior", "kitchen", "lake", "museum", "north",
    "ocean", "park", "rail", "senior", "tunnel", "union", "valley", "weekend", "youth", "zone",
    "coast",
];
const ACTOR_VERBS: [&str; 6] = ["chooses", "enters", "confirms", "asks for", "corrects", "submits"];
const SYSTEM_VERBS: [&str; 6] = ["shows", "records", "validates", "calculates", "updates", "lists"];
const ENDINGS: [&str; 4] =
    ["", " for the current period", " with its latest changes", " as agreed"];

pub struct Corpus {
    pub use_cases: usize,
    pub files: usize,
    /// Entities in the glossary, at most 2,000.
    pub names: usize,
}

fn name(index: usize) -> String {
    format!("{} {}", KINDS[index / NOUNS.len() % KINDS.len()], NOUNS[index % NOUNS.len()])
        .trim()
        .to_owned()
}

impl Corpus {
    /// Twenty use cases a file, and a glossary that grows with the project up to 2,000 names.
    pub fn of(use_cases: usize) -> Self {
        Self { use_cases, files: use_cases.div_ceil(20), names: (use_cases / 5).clamp(2, 2000) }
    }

    pub fn project_file(&self) -> String {
        let mut text = "Project: Benchmark\n  Hourly cost: 90 EUR\n  Cost drivers:\n    security: 4\n\nGlossary:\n".to_owned();
        text.extend(ACTORS.map(|actor| format!("  Actor: {actor}\n")));
        text.extend((0..self.names).map(|index| format!("  Entity: {}\n", name(index))));
        text
    }

    /// The use cases with these numbers. Each is the same in whichever file it stands.
    pub fn text(&self, numbers: std::ops::Range<usize>) -> String {
        numbers.map(|number| self.use_case(number)).collect::<Vec<_>>().join("\n")
    }

    /// Each file's name without its extension, and its `.req` text.
    pub fn files(&self) -> Vec<(String, String)> {
        let start = |file: usize| 1 + file * self.use_cases / self.files;
        let parts = (0..self.files)
            .map(|file| (format!("part-{file:05}"), self.text(start(file)..start(file + 1))));
        [("project".to_owned(), self.project_file())].into_iter().chain(parts).collect()
    }

    pub fn write_req(&self, folder: &Path) {
        self.write(folder, "req", str::to_owned);
    }

    pub fn write_markdown(&self, folder: &Path) {
        self.write(folder, "md", markdown);
    }

    fn write(&self, folder: &Path, extension: &str, convert: fn(&str) -> String) {
        fs::create_dir_all(folder).unwrap();
        for (name, text) in self.files() {
            fs::write(folder.join(name).with_extension(extension), convert(&text)).unwrap();
        }
    }

    fn use_case(&self, number: usize) -> String {
        let mut random = seeded(number as u64);
        let random = &mut random;
        let actor = ACTORS[number % ACTORS.len()];
        let things = [
            name(number % self.names),
            name(random.random_range(0..self.names)),
            name(random.random_range(0..self.names)),
        ];
        let step = |random: &mut Random, by_actor: bool| {
            let (subject, verbs) =
                if by_actor { (actor, ACTOR_VERBS) } else { ("system", SYSTEM_VERBS) };
            format!(
                "The {subject} {} the {}{}.",
                pick(random, &verbs),
                pick(random, &things),
                pick(random, &ENDINGS)
            )
        };
        let mut text = format!(
            "Use case UC-{number}: Handle {} case {number}\n  Actors: {actor}\n  Release: {}.0\n",
            things[0],
            1 + number % 4
        );
        let _ = writeln!(
            text,
            "  Preconditions:\n    - The {actor} is signed in and the {} is open.\n  Main scenario:",
            things[0]
        );
        for index in 1..=random.random_range(4..=10) {
            let _ = writeln!(text, "    {index}. {}", step(random, index % 2 == 1));
        }
        let _ = writeln!(text, "  Alternatives:\n    2a. The {} is already on file.", things[1]);
        let _ = writeln!(
            text,
            "      2a1. {}\n      2a2. {}\n      2a3. Resume at step 3.",
            step(random, false),
            step(random, true)
        );
        let _ =
            writeln!(text, "  Exceptions:\n    3a. The {} is missing or has expired.", things[2]);
        let _ = writeln!(text, "      3a1. {}\n      3a2. Use case ends.", step(random, false));
        let _ = writeln!(text, "  Postconditions:\n    - The {} is recorded.", things[0]);
        text
    }
}

fn pick<'a>(random: &mut Random, choices: &'a [impl AsRef<str>]) -> &'a str {
    choices[random.random_range(0..choices.len())].as_ref()
}

/// The same words as Markdown in which rumdl's default rules find nothing, so that neither tool
/// spends time printing findings.
pub fn markdown(req: &str) -> String {
    let mut text = "# Specification\n".to_owned();
    let mut in_list = false;
    for line in req.lines().filter(|line| !line.is_empty()) {
        let (depth, content) = ((line.len() - line.trim_start().len()) / 2, line.trim_start());
        let is_item = depth > 1 || depth == 1 && !content.ends_with(':');
        if !(is_item && in_list) {
            text.push('\n');
        }
        let is_numbered =
            content.split_once(". ").is_some_and(|(label, _)| label.parse::<u32>().is_ok());
        let _ = match depth {
            0 => writeln!(text, "## {}", content.trim_end_matches(':')),
            1 if !is_item => writeln!(text, "{content}"),
            _ if is_numbered || content.starts_with("- ") => writeln!(text, "{content}"),
            3 => writeln!(text, "  - {content}"),
            _ => writeln!(text, "- {content}"),
        };
        in_list = is_item;
    }
    text
}

/// A table of 100 finished projects.
pub fn history() -> String {
    let mut table = "project,actual_hours,base_hours,security,performance\n".to_owned();
    for row in 0..100_u32 {
        let (base, security) = (300 + row * 97 % 4000, row % 6);
        let hours =
            f64::from(base) * (0.8 + 0.1 * f64::from(security) + f64::from(row * 37 % 11) / 20.0);
        let _ = writeln!(table, "P{row},{hours:.0},{base},{security},{}", row * 7 % 6);
    }
    table
}
