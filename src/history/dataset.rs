//! What models learn from.

use std::sync::Arc;

use super::{EffortUnit, Measures, SizeUnit};
use crate::drivers::{DriverId, Ratings};
use crate::text::words;

/// Finished projects, with the inputs that models may use. It may have no rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    pub size_unit: SizeUnit,
    pub effort_unit: EffortUnit,
    /// The inputs besides the size. A column may be constant, or missing in every row.
    pub columns: Arc<[Column]>,
    /// Shared, so that a training fold copies no row.
    pub rows: Vec<Arc<Row>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Holds [`Value::Number`], which may be zero or negative.
    Number,
    /// A UCP or USP cost driver. Holds [`Value::Number`], from 0 to 5.
    Driver(DriverId),
    /// A COCOMO driver, by its acronym in lower case. Holds [`Value::Rating`].
    Cocomo(String),
    /// Holds [`Value::Category`], an index into these labels.
    Category(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Missing,
    Number(f64),
    /// `level` runs from 0 (very low) to 5 (extra high), and may lie between two levels.
    /// For a scale factor, `multiplier` is its value, which may be 0.
    Rating {
        level: f64,
        multiplier: f64,
    },
    Category(usize),
}

impl Value {
    /// A number, or a rating's multiplier.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) | Self::Rating { multiplier: number, .. } => Some(number),
            Self::Missing | Self::Category(_) => None,
        }
    }
}

/// What is known of a project before it is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    /// Above zero, in the dataset's unit.
    pub size: f64,
    /// One for each of the dataset's columns.
    pub values: Vec<Value>,
    /// Holds the size too, when its unit is a measure.
    pub measures: Measures,
}

/// A finished project.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    /// Its line in the table, from 1.
    pub line: usize,
    /// Above zero, in the dataset's unit.
    pub effort: f64,
    pub case: Case,
}

impl Row {
    /// Effort for each unit of size.
    pub fn rate(&self) -> f64 {
        self.effort / self.case.size
    }
}

impl Dataset {
    /// Rows named `project 1` and so on, for data that comes from no table.
    pub fn new(
        size_unit: SizeUnit,
        effort_unit: EffortUnit,
        columns: Vec<Column>,
        projects: impl IntoIterator<Item = (Case, f64)>,
    ) -> Self {
        let rows = projects.into_iter().zip(1..).map(|((case, effort), line)| {
            Arc::new(Row { name: format!("project {line}"), line, effort, case })
        });
        Self { size_unit, effort_unit, columns: columns.into(), rows: rows.collect() }
    }

    /// The same columns, with the rows at these indices.
    pub fn subset(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        Self {
            size_unit: self.size_unit.clone(),
            effort_unit: self.effort_unit,
            columns: self.columns.clone(),
            rows: rows.into_iter().map(|row| self.rows[row].clone()).collect(),
        }
    }

    /// The index of the column with this name, whatever its case and spacing.
    pub fn column(&self, name: &str) -> Option<usize> {
        let wanted = words::key(name);
        self.columns.iter().position(|column| words::key(&column.name) == wanted)
    }

    /// The UCP and USP ratings that a case states.
    pub fn ratings(&self, case: &Case) -> Ratings {
        let mut ratings = Ratings::default();
        for (column, value) in self.columns.iter().zip(&case.values) {
            if let (Kind::Driver(id), Value::Number(rating)) = (&column.kind, value) {
                ratings.set(*id, *rating);
            }
        }
        ratings
    }

    /// A case's label in a column of categories.
    pub fn label(&self, case: &Case, column: usize) -> Option<&str> {
        match (&self.columns[column].kind, case.values[column]) {
            (Kind::Category(labels), Value::Category(index)) => Some(&labels[index]),
            _ => None,
        }
    }
}
