use rand::RngExt;
use reqlens::learn::seeded;
use reqlens::models::use_case::{ElementCosts, FinishedUseCase};
use reqlens::size::Scale;

use crate::assert_near;
use crate::simulation::noise;

fn hours_per_point(scale: Scale) -> f64 {
    if scale == Scale::Transactions { 6.0 } else { 2.4 }
}

/// Use cases for a team whose conditions cost `dearer` times their published weight.
fn finished(number: usize, dearer: f64, deviation: f64, seed: u64) -> Vec<FinishedUseCase> {
    let random = &mut seeded(seed);
    let use_case = |_| {
        let mut elements = vec![(Scale::Transactions, random.random_range(1..8))];
        for (scale, most, longest) in
            [(Scale::Actor, 3, 10), (Scale::Scenario, 3, 15), (Scale::Condition, 8, 5)]
        {
            for _ in 0..random.random_range(1..=most) {
                elements.push((scale, random.random_range(1..=longest)));
            }
        }
        let hours = elements.iter().map(|&(scale, count)| {
            let factor = if scale == Scale::Condition { dearer } else { 1.0 };
            factor * hours_per_point(scale) * scale.fuzzy(count)
        });
        FinishedUseCase { hours: hours.sum::<f64>() * noise(deviation, random), elements }
    };
    (0..number).map(use_case).collect()
}

fn learn(finished: &[FinishedUseCase]) -> ElementCosts {
    ElementCosts::learn(finished, hours_per_point).unwrap()
}

#[test]
fn it_finds_what_a_team_pays_more_for() {
    let costs = learn(&finished(400, 4.0, 0.15, 1));
    assert!(costs.predicts_better && costs.learned_error < costs.published_error);
    let factor = |scale: Scale, count| costs.points(scale, count) / scale.fuzzy(count);
    assert_near(factor(Scale::Condition, 3) / factor(Scale::Scenario, 8), 4.0, 0.8);
}

#[test]
fn noise_around_the_published_weights_is_seldom_taken_for_a_lesson() {
    let fooled = |seed: &u64| learn(&finished(30, 1.0, 0.6, *seed)).predicts_better;
    assert!((0..60).filter(fooled).count() <= 5);
}

#[test]
fn the_finished_use_cases_keep_their_base_hours() {
    let finished = finished(50, 4.0, 0.2, 2);
    let costs = learn(&finished);
    let total = |points: &dyn Fn(Scale, u32) -> f64| {
        let elements = finished.iter().flat_map(|use_case| &use_case.elements);
        elements.map(|&(scale, count)| hours_per_point(scale) * points(scale, count)).sum()
    };
    assert_near(total(&|scale, count| costs.points(scale, count)), total(&Scale::fuzzy), 1e-6);
}

#[test]
fn the_order_of_use_cases_changes_nothing() {
    let mut finished = finished(40, 3.0, 0.3, 3);
    let costs = learn(&finished);
    finished.reverse();
    assert_eq!(learn(&finished), costs);
}

#[test]
fn one_slip_of_a_thousand_times_moves_no_weight_far() {
    let mut finished = finished(60, 1.0, 0.1, 4);
    finished[7].hours *= 1000.0;
    let costs = learn(&finished);
    for scale in Scale::ALL {
        assert_near(costs.points(scale, 3) / scale.fuzzy(3), 1.0, 0.3);
    }
}

#[test]
fn twenty_use_cases_with_hours_are_needed() {
    let mut finished = finished(20, 1.0, 0.1, 5);
    assert!(ElementCosts::learn(&finished, hours_per_point).is_some());
    finished[0].hours = 0.0;
    assert_eq!(ElementCosts::learn(&finished, hours_per_point), None);
}
