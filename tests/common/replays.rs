//! Made-up histories, and replays of real ones, that tests and benchmarks share.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use reqlens::history::{Case, Column, Dataset, EffortUnit, Kind, SizeUnit, Value};
use reqlens::models::evaluation::evaluate;
use reqlens::models::folds::Scheme;
use reqlens::models::{Choice, DEFAULT};

/// Projects with eight numbers and a category of three. `rate` gives the hours a point, from the
/// case and a noise between -1 and 1.
pub fn simulated(rows: usize, seed: u64, rate: impl Fn(&Case, f64) -> f64) -> Dataset {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut columns: Vec<Column> =
        (1..=8).map(|number| Column { name: format!("x{number}"), kind: Kind::Number }).collect();
    columns.push(Column {
        name: "stack".into(),
        kind: Kind::Category(["a", "b", "c"].map(String::from).into()),
    });
    let projects = (0..rows).map(|_| {
        let mut values: Vec<Value> =
            (0..8).map(|_| Value::Number(random.random_range(1..=5).into())).collect();
        values.push(Value::Category(random.random_range(0..3)));
        let case =
            Case { size: random.random_range(3.0..7.0_f64).exp(), values, ..Case::default() };
        let effort = case.size
            * rate(&case, random.random_range(-0.5..0.5) + random.random_range(-0.5..0.5));
        (case, effort)
    });
    Dataset::new(SizeUnit::Other("points".into()), EffortUnit::Hours, columns, projects)
}

/// The default model's standardised accuracy, and the median rate's.
pub fn against_plain_rate(data: &Dataset) -> (f64, f64) {
    let models = [DEFAULT, "median-rate"].map(|name| Choice::parse(name).unwrap());
    let scores = evaluate(data, &models, Scheme::Folds { folds: 10, repeats: 1 }, 0, &|_| ())
        .unwrap()
        .scores;
    (scores[0].metrics.sa, scores[1].metrics.sa)
}

/// The same projects, each with another's inputs.
pub fn with_shuffled_inputs(data: &Dataset) -> Dataset {
    let mut donors = data.rows.clone();
    donors.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    let projects = data.rows.iter().zip(donors).map(|(row, donor)| {
        (Case { values: donor.case.values.clone(), ..row.case.clone() }, row.effort)
    });
    Dataset::new(data.size_unit.clone(), data.effort_unit, data.columns.to_vec(), projects)
}

/// The percentage of projects inside the range learned from `known` others, picked at random.
pub fn coverage_with(data: &Dataset, known: usize) -> f64 {
    const DRAWS: u64 = 60;
    const TESTED: usize = 5;
    let model = Choice::parse(DEFAULT).unwrap().model;
    let inside = (0..DRAWS).map(|seed| {
        let mut order: Vec<usize> = (0..data.rows.len()).collect();
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let fitted = model.fit(&data.subset(order[..known].iter().copied()), 0).unwrap();
        let tested = order[known..].iter().take(TESTED).map(|&row| &data.rows[row]);
        tested
            .filter(|row| {
                fitted
                    .predict(&row.case)
                    .unwrap()
                    .range
                    .is_some_and(|range| (range.low..=range.high).contains(&row.effort))
            })
            .count()
    });
    100.0 * inside.sum::<usize>() as f64 / (DRAWS as usize * TESTED) as f64
}
