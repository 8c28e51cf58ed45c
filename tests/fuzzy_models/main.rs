//! Fuzzy inference, ANFIS and the models built on them, against published values.

mod accuracy;
mod anfis;
mod element_costs;
mod inference;
mod rules;
#[path = "../common/sets.rs"]
mod sets;
mod simulation;
mod use_case;

use reqlens::history::Dataset;
use reqlens::models::{Choice, Fitted};

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

fn fit(model: &str, data: &Dataset) -> Box<dyn Fitted> {
    Choice::parse(model).unwrap().model.fit(data, 1).unwrap()
}

fn lack(model: &str, data: &Dataset) -> String {
    Choice::parse(model).unwrap().model.fit(data, 1).err().unwrap().to_string()
}

fn mean_log_error(model: &dyn Fitted, data: &Dataset) -> f64 {
    let errors = data.rows.iter().map(|row| model.predict(&row.case).unwrap().effort / row.effort);
    errors.map(|ratio| ratio.ln().abs()).sum::<f64>() / data.rows.len() as f64
}
