//! Every model on every public set that it fits, out of sample: the tables of `docs/models.md`.
//!
//! `cargo bench --bench models` prints them, and `-- --write` also puts them in that page.
//! `-- MODEL..` scores only those models, which may have options.

mod claims;
#[path = "../../tests/common/sets.rs"]
mod sets;
mod tables;
mod transactions;

use reqlens::models::Choice;
use reqlens::models::evaluation::{Score, evaluate};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/models.md");
const SEED: u64 = 1;

struct Results {
    models: Vec<Choice>,
    sets: Vec<(sets::Set, Vec<Score>)>,
}

impl Results {
    fn of(models: Vec<Choice>) -> Self {
        let scored = sets::all().into_iter().map(|mut set| {
            eprintln!("{}", set.name);
            if set.name == "ochodek" {
                transactions::attach(&mut set.data);
            }
            let scores = evaluate(&set.data, &models, set.scheme, SEED, &|_| {}).unwrap().scores;
            (set, scores)
        });
        Self { sets: scored.collect(), models }
    }

    /// A model's score on each set, where it has one.
    fn scores(&self, model: &str) -> impl Iterator<Item = Option<&Score>> {
        self.sets.iter().map(move |(_, scores)| scores.iter().find(|score| score.name == model))
    }
}

/// Replaces the table that follows `<!-- name -->`.
fn replace_table(page: &str, name: &str, table: &str) -> String {
    let marker = format!("<!-- {name} -->\n");
    let (before, after) = page.split_once(&marker).expect("the page has a marker for each table");
    let rest = after.split_inclusive('\n').skip_while(|line| line.starts_with('|'));
    format!("{before}{marker}{table}{}", rest.collect::<String>())
}

fn main() {
    let (flags, mut names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    // `cargo test --all-targets` runs this too, without the flag and without the data.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let write = flags.iter().any(|flag| flag == "--write");
    assert!(!write || names.is_empty(), "the page lists every model, so --write takes no names");
    if names.is_empty() {
        names.push("all".to_owned());
    }
    let models = names.iter().flat_map(|name| Choice::parse_or_all(name).unwrap());
    let tables = tables::all(&Results::of(models.collect()));
    tables.iter().for_each(|(_, table)| println!("{table}"));
    if write {
        let page = std::fs::read_to_string(PAGE).unwrap();
        let page =
            tables.iter().fold(page, |page, (name, table)| replace_table(&page, name, table));
        std::fs::write(PAGE, page).unwrap();
    }
}
