use reqlens::history::{Counts, Dataset, EffortUnit, Element, SizeUnit, Total};
use reqlens::models::Choice;
use reqlens::models::folds::Scheme;
use reqlens::models::statistics::mean;
use reqlens::report::Table;
use reqlens::size::Measure;

use crate::{score, sets, simulation, table};

const MODELS: [&str; 4] = ["median-rate", "nfusp", "usp-network", "anfusp"];

/// The mean relative error against the planted effort of 200 new projects, over ten histories.
pub fn simulated() -> Table {
    let new = simulation::projects(200, 0.0, 0);
    let mut table = table(&[&["Past projects, noise"], &MODELS[..]].concat());
    for (projects, noise) in [(10, 0.1), (30, 0.1), (300, 0.1), (10, 0.5), (30, 0.5), (300, 0.5)] {
        let error = |model: &str| {
            let errors = (1..=10).flat_map(|seed| {
                let past = simulation::projects(projects, noise, seed);
                let fitted = Choice::parse(model).unwrap().model.fit(&past, seed).unwrap();
                let rows = new.rows.iter();
                rows.map(move |row| {
                    (fitted.predict(&row.case).unwrap().effort / row.effort - 1.0).abs()
                })
            });
            format!("{:.1}%", 100.0 * mean(&errors.collect::<Vec<_>>()))
        };
        table.push([format!("{projects}, {noise}")].into_iter().chain(MODELS.map(error)));
    }
    table
}

/// These two columns of every row.
fn columns(file: &str, names: [&str; 2]) -> Vec<[String; 2]> {
    let mut reader = csv::Reader::from_path(sets::folder().join(file)).unwrap();
    let headers = reader.headers().unwrap().clone();
    let places = names.map(|name| headers.iter().position(|header| header == name).unwrap());
    let rows = reader.records().map(Result::unwrap);
    rows.map(|row| places.map(|at| row[at].to_owned())).collect()
}

/// Ochodek's 27 projects, each described only by the transactions of its use cases.
pub fn ochodek() -> Table {
    let use_cases = columns("simplifying-ucases.csv", ["ProjectID", "StimuliTrans"]);
    let project = |[id, hours]: [String; 2]| {
        let mut counts = Counts::default();
        for [_, transactions] in use_cases.iter().filter(|[project, _]| *project == id) {
            counts.add(Element::UseCase, transactions.parse::<u32>().unwrap().max(1), 1.0);
        }
        (simulation::case(counts), hours.parse().unwrap())
    };
    let projects = columns("simplifying-projects.csv", ["ProjectID", "ActualEffort"]);
    let unit = SizeUnit::Total(Total::crisp(Measure::Ucp));
    let data = Dataset::new(unit, EffortUnit::Hours, Vec::new(), projects.into_iter().map(project));
    let mut table = table(&["Model", "SA", "MMRE"]);
    for model in MODELS {
        let metrics = score(model, &data, Scheme::LeaveOneOut).metrics;
        table.push([
            model.to_owned(),
            format!("{:.1}", metrics.sa),
            format!("{:.2}", metrics.mmre),
        ]);
    }
    table
}
