//! Fuzzy inference, ANFIS and the models built on them, against published values.

mod anfis;
mod inference;

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}
