//! Tables of finished projects, and the estimates that learn from them.

mod actuals;
mod calibration;
#[path = "../common/mod.rs"]
mod common;
mod record;
mod tables;

/// Use cases of 10 UCP each, with these actual hours first and `open` unfinished ones after.
fn use_cases(actuals: &[f64], open: usize) -> String {
    let actuals = actuals.iter().map(|hours| format!("  Actual: {hours} h\n"));
    let fields = actuals.chain(std::iter::repeat_n(String::new(), open));
    fields
        .zip(1..)
        .map(|(actual, id)| format!("Use case UC-{id}: Task {id}\n  Size: 10 UCP\n{actual}"))
        .collect()
}
