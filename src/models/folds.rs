//! Ways to split rows into those that a model learns from and those that test it.

use std::fmt;
use std::str::FromStr;

use rand::seq::SliceRandom;

use crate::history::Dataset;
use crate::learn::seeded;
use crate::text::number::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    LeaveOneOut,
    Folds {
        folds: usize,
        repeats: usize,
    },
    /// Learns from 70% of the rows, and tests on the rest.
    Holdout,
}

impl Scheme {
    /// Leaves one out while that is quick.
    pub fn suiting(rows: usize) -> Self {
        match rows {
            0..=200 => Self::LeaveOneOut,
            201..=2000 => Self::Folds { folds: 10, repeats: 3 },
            _ => Self::Folds { folds: 10, repeats: 1 },
        }
    }

    pub fn split(self, rows: usize, seed: u64) -> Vec<Fold> {
        let mut random = seeded(seed);
        let mut shuffled = || {
            let mut order: Vec<usize> = (0..rows).collect();
            order.shuffle(&mut random);
            order
        };
        match self {
            Self::LeaveOneOut => (0..rows).map(|row| Fold::new([row])).collect(),
            Self::Holdout => vec![Fold::new(shuffled().into_iter().take((3 * rows).div_ceil(10)))],
            Self::Folds { folds, repeats } => {
                let folds = folds.min(rows);
                let deal = |order: Vec<usize>| {
                    (0..folds)
                        .map(move |fold| Fold::new(order.iter().copied().skip(fold).step_by(folds)))
                };
                (0..repeats).flat_map(|_| deal(shuffled())).collect()
            }
        }
    }

    pub fn in_words(self) -> String {
        match self {
            Self::LeaveOneOut => "leaving out one project at a time".to_owned(),
            Self::Folds { folds, repeats: 1 } => format!("in {folds} folds"),
            Self::Folds { folds, repeats } => {
                format!("in {folds} folds, {}", counted(repeats, "time"))
            }
            Self::Holdout => "on a held-out 30%".to_owned(),
        }
    }
}

impl FromStr for Scheme {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "loo" => Ok(Self::LeaveOneOut),
            "holdout" => Ok(Self::Holdout),
            text => {
                let (folds, repeats) = text.split_once('x').unwrap_or((text, "1"));
                match (folds.parse(), repeats.parse()) {
                    (Ok(folds @ 2..=100), Ok(repeats @ 1..=100)) => {
                        Ok(Self::Folds { folds, repeats })
                    }
                    _ => {
                        Err("write loo, holdout, or 2 to 100 folds by 1 to 100 repeats, as in 10x3")
                    }
                }
            }
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LeaveOneOut => formatter.write_str("loo"),
            Self::Folds { folds, repeats } => write!(formatter, "{folds}x{repeats}"),
            Self::Holdout => formatter.write_str("holdout"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The rows that are left out, in order.
    pub test: Vec<usize>,
}

impl Fold {
    fn new(test: impl IntoIterator<Item = usize>) -> Self {
        let mut test: Vec<usize> = test.into_iter().collect();
        test.sort_unstable();
        Self { test }
    }

    pub fn training(&self, data: &Dataset) -> Dataset {
        data.subset((0..data.rows.len()).filter(|row| self.test.binary_search(row).is_err()))
    }
}
