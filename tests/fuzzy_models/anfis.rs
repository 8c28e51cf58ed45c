use reqlens::fuzzy::anfis::{Anfis, Examples, Order, Training, Unit};
use reqlens::fuzzy::{Connective, Membership, Shape};

use crate::assert_near;

fn sinc_grid() -> Examples {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { x.sin() / x };
    let steps = || (-5..=5).map(|step| f64::from(step) * 2.0);
    let mut examples = Examples::default();
    for (x, y) in steps().flat_map(|x| steps().map(move |y| (x, y))) {
        examples.push([(0, [x, y], 1.0)], sinc(x) * sinc(y));
    }
    examples
}

fn sinc_errors(terms: Vec<Membership>, connective: Connective) -> Vec<f64> {
    let units = vec![Unit::grid(&[terms.clone(), terms], connective, Order::Linear)];
    Anfis { units }.train(&sinc_grid(), Training { epochs: 40, step: 0.1, ridge: 0.001 })
}

/// From Fresno and Fernandez's vignette for the R package `anfis`.
#[test]
fn the_first_error_on_sinc_is_the_published_one() {
    let bell = |centre| Membership::Bell { centre, width: 4.0, slope: 1.0 };
    let errors = sinc_errors([-10.0, -3.5, 3.5, 10.0].map(bell).to_vec(), Connective::Product);
    assert_near(errors[0], 1.198835, 1e-6);
    assert!(errors[39] < errors[0] / 2.0, "{errors:?}");
}

#[test]
fn gaussians_joined_by_their_minimum_learn_too() {
    let errors = sinc_errors(Shape::Gaussian.partition(-10.0, 10.0, 4), Connective::Min);
    assert!(errors[39] < errors[0] / 2.0, "{errors:?}");
}

/// The series at whole times, with a delay of 17 and x(0) = 1.2, by Runge-Kutta steps of 0.1.
fn mackey_glass() -> Vec<f64> {
    let slope = |x: f64, past: f64| 0.2 * past / (1.0 + past.powi(10)) - 0.1 * x;
    let mut series = vec![1.2];
    for now in 0..11_300_usize {
        let past = |at: usize| at.checked_sub(170).map_or(0.0, |at| series[at]);
        let (x, midway) = (series[now], (past(now) + past(now + 1)) / 2.0);
        let k1 = slope(x, past(now));
        let k2 = slope(x + 0.05 * k1, midway);
        let k3 = slope(x + 0.05 * k2, midway);
        let k4 = slope(x + 0.1 * k3, past(now + 1));
        series.push(x + (k1 + 2.0 * k2 + 2.0 * k3 + k4) / 60.0);
    }
    series.into_iter().step_by(10).collect()
}

#[test]
fn mackey_glass_is_forecast_as_well_as_jang_reports() {
    let series = mackey_glass();
    let inputs = |now: usize| [18, 12, 6, 0].map(|lag| series[now - lag]);
    let mut examples = Examples::default();
    (118..618).for_each(|now| examples.push([(0, inputs(now), 1.0)], series[now + 6]));
    let terms = vec![Shape::Bell.partition(0.42, 1.32, 2); 4];
    let mut anfis = Anfis { units: vec![Unit::grid(&terms, Connective::Product, Order::Linear)] };
    anfis.train(&examples, Training { epochs: 500, step: 0.01, ridge: 1e-8 });
    for times in [118..618, 618..1118] {
        let errors = times.map(|now| anfis.units[0].output(&inputs(now)) - series[now + 6]);
        let rmse = (errors.map(|error| error * error).sum::<f64>() / 500.0).sqrt();
        assert!(rmse < 0.003, "{rmse}");
    }
}

#[test]
fn twenty_inputs_are_learned_by_a_unit_each() {
    let inputs = |row: usize| (0..20).map(move |at| (((row * 20 + at) as f64).powi(2)).sin());
    let effect = |at: usize, x: f64| if at.is_multiple_of(2) { x * x } else { (2.0 * x).sin() };
    let truth = |row: usize| inputs(row).enumerate().map(|(at, x)| effect(at, x)).sum::<f64>();
    let mut examples = Examples::default();
    for row in 0..300 {
        examples.push(inputs(row).enumerate().map(|(at, x)| (at, [x], 1.0)), truth(row));
    }
    let terms = [Shape::Gaussian.partition(-1.0, 1.0, 3)];
    let mut anfis =
        Anfis { units: vec![Unit::grid(&terms, Connective::Product, Order::Linear); 20] };
    anfis.train(&examples, Training { epochs: 10, step: 0.1, ridge: 1e-6 });
    for row in 300..350 {
        let output = anfis.units.iter().zip(inputs(row)).map(|(unit, x)| unit.output(&[x])).sum();
        assert_near(output, truth(row), 0.1);
    }
}
