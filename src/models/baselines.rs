//! What any model has to beat.

use super::statistics::median;
use super::{Entry, Fitted, Lack, Model, Prediction};
use crate::history::{Case, Dataset, Row};
use crate::text::number::{counted, decimal};

pub const MODELS: &[Entry] = &[
    Entry {
        name: "median-rate",
        summary: "The size times the median effort for each unit of size",
        build: |_| Ok(Box::new(Median { per_size: true })),
    },
    Entry {
        name: "median",
        summary: "The median effort, whatever the size",
        build: |_| Ok(Box::new(Median { per_size: false })),
    },
];

struct Median {
    per_size: bool,
}

struct FittedMedian {
    per_size: bool,
    value: f64,
    data: Dataset,
}

impl Model for Median {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Lack::unless_rows(data, 1)?;
        let figure = |row: &Row| if self.per_size { row.rate() } else { row.effort };
        let value = median(&Vec::from_iter(data.rows.iter().map(|row| figure(row))));
        Ok(Box::new(FittedMedian { per_size: self.per_size, value, data: data.clone() }))
    }
}

impl Fitted for FittedMedian {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        Ok(Prediction::new(if self.per_size { self.value * case.size } else { self.value }))
    }

    fn describe(&self, _: &Case) -> Vec<String> {
        let data = &self.data;
        let unit = if self.per_size { &data.rate_unit() } else { data.effort_unit.name() };
        let (projects, value) = (counted(data.rows.len(), "past project"), decimal(self.value, 2));
        vec![format!("The median of {projects} is {value} {unit}.")]
    }
}
