//! Reruns the experiments of the three fuzzy papers, out of sample.
//!
//! `REQLENS_DATA=DIR cargo bench --bench fuzzy_models [-- PART..]`

mod rules;
#[path = "../../tests/common/sets.rs"]
mod sets;
#[path = "../../tests/fuzzy_models/simulation.rs"]
mod simulation;
mod speed;
mod use_cases;

use reqlens::history::Dataset;
use reqlens::models::Choice;
use reqlens::models::evaluation::{Score, evaluate};
use reqlens::models::folds::Scheme;
use reqlens::report::{Align, Table};

type Part = fn() -> Table;

const PARTS: [(&str, Part); 6] = [
    ("cocomo", rules::five_experiments),
    ("sweep", rules::support_and_confidence),
    ("search", rules::with_and_without_search),
    ("simulation", use_cases::simulated),
    ("transactions", use_cases::ochodek),
    ("speed", speed::fits),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("## {name}\n\n{}", part().markdown());
        }
    }
}

fn score(model: &str, data: &Dataset, scheme: Scheme) -> Score {
    let mut run = evaluate(data, &[Choice::parse(model).unwrap()], scheme, 1, &|_| ()).unwrap();
    run.scores.pop().unwrap_or_else(|| panic!("{model}: {:?}", run.skipped))
}

/// A column of labels, then columns of figures.
fn table(headers: &[&str]) -> Table {
    let align = |at: usize| if at == 0 { Align::Left } else { Align::Right };
    Table::new(&headers.iter().enumerate().map(|(at, name)| (*name, align(at))).collect::<Vec<_>>())
}
