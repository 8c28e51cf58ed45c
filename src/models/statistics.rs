//! Summaries of a list of numbers. Each is `NaN` for an empty list.

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The mean squared distance from the mean.
pub fn variance(values: &[f64]) -> f64 {
    covariance(values, values)
}

pub fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / a.len() as f64
}

/// Pearson's, or 0 when either list is constant.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let varies = |values: &[f64]| values.iter().any(|&value| value != values[0]);
    if varies(a) && varies(b) { covariance(a, b) / (variance(a) * variance(b)).sqrt() } else { 0.0 }
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The value with this share of the list below it, interpolated between neighbours.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let position = share * (values.len() - 1) as f64;
    let mut values = values.to_vec();
    let (_, &mut below, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let next = above.iter().copied().reduce(f64::min).unwrap_or(below);
    below + position.fract() * (next - below)
}
