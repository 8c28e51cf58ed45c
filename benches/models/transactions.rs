//! Ochodek's transactions for each use case, which the learners of class weights need.

use std::sync::Arc;

use reqlens::history::{Counts, Dataset, Element};

use crate::sets;

#[derive(serde::Deserialize)]
struct Listed {
    #[serde(rename = "ProjectID")]
    project: String,
    #[serde(rename = "StimuliTrans")]
    transactions: u32,
}

fn read(file: &str) -> Vec<Listed> {
    let mut reader = csv::Reader::from_path(sets::folder().join(file)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// Gives each of the projects its use cases' counts.
pub fn attach(data: &mut Dataset) {
    let (projects, use_cases) = (read("simplifying-projects.csv"), read("simplifying-ucases.csv"));
    assert_eq!(projects.len(), data.rows.len());
    for (row, Listed { project, .. }) in data.rows.iter_mut().zip(projects) {
        let mut counts = Counts::default();
        for use_case in use_cases.iter().filter(|use_case| use_case.project == project) {
            counts.add(Element::UseCase, use_case.transactions.max(1), 1.0);
        }
        Arc::make_mut(row).case.measures.counts = Some(counts);
    }
}
