use proptest::prelude::*;
use reqlens::history::{Case, Dataset, Value};
use reqlens::models::evaluation::evaluate;
use reqlens::models::statistics::mean;
use reqlens::models::{Choice, DEFAULT, Fitted};

use crate::replays::{against_plain_rate, coverage_with, simulated, with_shuffled_inputs};
use crate::{common, sets};

fn fit(data: &Dataset) -> Box<dyn Fitted> {
    Choice::parse(DEFAULT).unwrap().model.fit(data, 0).unwrap()
}

fn planted(case: &Case, noise: f64) -> f64 {
    case.values[0].number().unwrap()
        * if case.values[8] == Value::Category(0) { 2.0 } else { 1.0 }
        * (0.5 * noise).exp()
}

proptest! {
    #![proptest_config(common::seeded(12))]

    #[test]
    fn more_scope_never_costs_less(rows in 1..24_usize, seed: u64, power in -3.0..1.0_f64, size in 1.0..5000.0_f64) {
        let data = simulated(rows, seed, |case, noise| case.size.powf(power) * planted(case, noise));
        let fitted = fit(&data);
        let effort = |size| fitted.predict(&Case { size, ..data.rows[0].case.clone() }).unwrap().effort;
        prop_assert!(effort(size * 1.02) > effort(size));
    }
}

#[test]
fn planted_effects_are_learned_and_shuffled_ones_are_not() {
    let data = simulated(30, 1, planted);
    let (own, plain) = against_plain_rate(&data);
    assert!(100.0 - own < 0.85 * (100.0 - plain), "{own} against {plain}");
    let (own, plain) = against_plain_rate(&with_shuffled_inputs(&data));
    assert!((own - plain).abs() < 5.0, "{own} against {plain}");
}

#[test]
fn efforts_that_follow_nothing_teach_nothing() {
    let data = simulated(30, 2, |case, noise| 1000.0 * (2.0 * noise).exp() / case.size);
    let models = [DEFAULT, "median"].map(|name| Choice::parse(name).unwrap());
    assert_eq!(
        evaluate(&data, &models, "5".parse().unwrap(), 0, &|_| ()).unwrap().verdict().model,
        None
    );
}

#[test]
fn identical_rows_and_perfect_fits_give_a_sane_range() {
    let perfect = simulated(20, 3, |_, _| 10.0);
    for data in [perfect.subset([0; 3]), perfect.subset([0; 15]), perfect] {
        let prediction = fit(&data).predict(&data.rows[0].case).unwrap();
        let range = prediction.range.unwrap();
        assert!((prediction.effort / data.rows[0].effort - 1.0).abs() < 1e-6);
        assert!((1.2..8.0).contains(&(range.high / range.low)), "{range:?}");
    }
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn a_few_past_projects_give_honest_ranges() {
    let sets = sets::all();
    for known in [1, 3, 5, 10] {
        let covered =
            mean(&sets.iter().map(|set| coverage_with(&set.data, known)).collect::<Vec<_>>());
        assert!((75.0..=88.0).contains(&covered), "{covered}% with {known}");
    }
}
