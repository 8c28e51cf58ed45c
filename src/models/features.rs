//! Turns a case's inputs into numbers on one scale, by the training rows alone.

use super::statistics::{mean, median, variance};
use crate::history::{Case, Dataset, Kind, Value};

/// Standardised logarithms are held within this many deviations, so no slip dominates.
const CLIP: f64 = 3.0;

/// One number made from one column.
#[derive(Clone, Debug)]
pub struct Feature {
    /// An index into the dataset's columns.
    pub column: usize,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Scaled { lowest: f64, median: f64, mean: f64, deviation: f64 },
    Is(usize),
}

impl Feature {
    /// The category that it marks with 1, or `None` for a standardised number.
    pub fn category(&self) -> Option<usize> {
        match self.form {
            Form::Is(category) => Some(category),
            Form::Scaled { .. } => None,
        }
    }

    /// A missing number counts as the median, and a missing category as none of them.
    pub fn of(&self, case: &Case) -> f64 {
        let value = case.values[self.column];
        match self.form {
            Form::Is(category) => f64::from(value == Value::Category(category)),
            Form::Scaled { lowest, median, mean, deviation } => {
                let logarithm = logarithm(value.number().unwrap_or(median), lowest);
                ((logarithm - mean) / deviation).clamp(-CLIP, CLIP)
            }
        }
    }

    fn scaled(data: &Dataset, column: usize) -> Option<Self> {
        let values = data.rows.iter().map(|row| row.case.values[column].number());
        let known: Vec<f64> = values.clone().flatten().collect();
        let lowest = known.iter().copied().reduce(f64::min)?;
        let median = median(&known);
        let logs: Vec<f64> =
            values.map(|value| logarithm(value.unwrap_or(median), lowest)).collect();
        let deviation = variance(&logs).sqrt();
        let form = Form::Scaled { lowest, median, mean: mean(&logs), deviation };
        (deviation > 1e-9).then_some(Self { column, form })
    }

    fn categories(data: &Dataset, column: usize) -> Vec<Self> {
        let values = data.rows.iter().filter_map(|row| match row.case.values[column] {
            Value::Category(category) => Some(category),
            _ => None,
        });
        let mut seen: Vec<usize> = values.collect();
        seen.sort_unstable();
        seen.dedup();
        if seen.len() < 2 {
            return Vec::new();
        }
        seen.into_iter().map(|category| Self { column, form: Form::Is(category) }).collect()
    }
}

/// The plain logarithm where a column is positive, and one that passes through zero elsewhere.
fn logarithm(value: f64, lowest: f64) -> f64 {
    match lowest > 0.0 {
        true if value > 0.0 => value.ln(),
        true => lowest.ln(),
        false => value.abs().ln_1p().copysign(value),
    }
}

/// The features of every column that varies in the training rows. The size is not among them.
#[derive(Clone, Debug)]
pub struct Encoder {
    pub features: Vec<Feature>,
}

impl Encoder {
    pub fn fit(data: &Dataset) -> Self {
        let features =
            data.columns.iter().enumerate().flat_map(|(index, column)| match column.kind {
                Kind::Category(_) => Feature::categories(data, index),
                _ => Feature::scaled(data, index).into_iter().collect(),
            });
        Self { features: features.collect() }
    }
}
