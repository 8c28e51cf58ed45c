//! The COCOMO and analogy models, through the interface that the commands use.

mod accuracy;
mod degenerate;
mod formulas;
mod planted;
#[path = "../common/sets.rs"]
mod sets;

use reqlens::history::{Dataset, Selection, Table};
use reqlens::models::{Choice, Fitted, Lack};

/// Reads a CSV table. Its inputs are the COCOMO ratings, and the columns in `also`.
fn table(csv: &str, also: &[&str]) -> Dataset {
    let also = also.iter().map(|&name| name.to_owned()).collect();
    let selection = Selection { also, ..Selection::default() };
    Table::read(csv.as_bytes()).unwrap().load(&selection).unwrap().data
}

fn fit(model: &str, data: &Dataset) -> Result<Box<dyn Fitted>, Lack> {
    Choice::parse(model).unwrap().model.fit(data, 1)
}

/// The estimate of the last row from all the others, and its description.
fn estimate_last(model: &str, data: &Dataset) -> Result<(f64, String), Lack> {
    let last = data.rows.len() - 1;
    let fitted = fit(model, &data.subset(0..last))?;
    let case = &data.rows[last].case;
    Ok((fitted.predict(case)?.effort, fitted.describe(case).join("\n")))
}
