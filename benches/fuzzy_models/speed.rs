use std::hint::black_box;
use std::time::Instant;

use reqlens::history::Dataset;
use reqlens::models::Choice;
use reqlens::models::use_case::{ElementCosts, FinishedUseCase};
use reqlens::report::Table;
use reqlens::size::Scale;

use crate::{sets, simulation, table};

const ROWS: [usize; 2] = [93, 5000];

/// The fastest of five runs.
fn milliseconds<T>(work: impl Fn() -> T) -> String {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    format!("{:.1} ms", 1000.0 * (0..5).map(time).fold(f64::MAX, f64::min))
}

/// nasa93, continued with rows that each take every value from another of its projects.
fn mixed(nasa93: &Dataset, rows: usize) -> Dataset {
    let row = |at: usize| {
        let source = |column: usize| &nasa93.rows[(at + at / 93 * column) % 93];
        let mut case = source(0).case.clone();
        for (column, value) in case.values.iter_mut().enumerate() {
            *value = source(column).case.values[column];
        }
        (case, source(0).effort)
    };
    let columns = nasa93.columns.to_vec();
    Dataset::new(nasa93.size_unit.clone(), nasa93.effort_unit, columns, (0..rows).map(row))
}

pub fn fits() -> Table {
    let nasa93 = sets::all().into_iter().find(|set| set.name == "nasa93").unwrap().data;
    let rated = ROWS.map(|rows| mixed(&nasa93, rows));
    let counted = ROWS.map(|rows| simulation::projects(rows, 0.3, 1));
    let mut table = table(&["One fit", "93 rows", "5,000 rows"]);
    for (name, data) in [
        ("fuzzy-cocomo", &rated),
        ("fuzzy-cocomo:inference=mamdani,shape=bell", &rated),
        ("associative-rules", &rated),
        ("nfusp", &counted),
        ("usp-network", &counted),
        ("anfusp", &counted),
    ] {
        let model = Choice::parse(name).unwrap().model;
        let times = data.iter().map(|data| milliseconds(|| model.fit(data, 1).unwrap()));
        table.push([name.to_owned()].into_iter().chain(times));
    }
    let use_case = |at: u32| FinishedUseCase {
        elements: (0..9).map(|k| (Scale::ALL[k as usize % 5], 1 + at / (k + 1) % 12)).collect(),
        hours: f64::from(20 + at % 97),
    };
    let times = ROWS.map(|rows| {
        let finished: Vec<_> = (0..rows as u32).map(use_case).collect();
        milliseconds(|| ElementCosts::learn(&finished, |_| 1.0))
    });
    table.push(["element costs".to_owned()].into_iter().chain(times));
    table
}
