//! The cost drivers and the size as linguistic variables.

use crate::drivers::cocomo::{FactorId, LEVELS, NOMINAL};
use crate::history::{Case, Dataset, Kind, Value};
use crate::models::Lack;

/// The pairs that the paper joins to get from 15 inputs to 12.
const MERGED: [[&str; 2]; 3] = [["time", "stor"], ["acap", "pcap"], ["rely", "cplx"]];

/// Puts each input on an axis where term `k` peaks at `k`.
pub(super) struct Variables {
    /// Each driver's name and columns. A merged one has two.
    drivers: Vec<(String, Vec<usize>)>,
    terms: usize,
    /// The least and the greatest logarithm of a training size.
    log_sizes: (f64, f64),
}

impl Variables {
    pub fn fit(data: &Dataset, terms: usize, merge: bool) -> Result<Self, Lack> {
        let mut drivers: Vec<(String, Vec<usize>)> = Vec::new();
        for (at, column) in data.columns.iter().enumerate() {
            let Kind::Cocomo(name) = &column.kind else { continue };
            let rated = data.rows.iter().any(|row| row.case.values[at] != Value::Missing);
            if !rated || FactorId::named(name).is_none_or(FactorId::is_scale_factor) {
                continue;
            }
            let pairs = |other: &str| {
                merge && MERGED.iter().any(|pair| pair.contains(&other) && pair.contains(&&**name))
            };
            match drivers.iter_mut().find(|(other, _)| pairs(other)) {
                Some((other, columns)) => {
                    *other = format!("{other}+{name}");
                    columns.push(at);
                }
                None => drivers.push((name.clone(), vec![at])),
            }
        }
        if drivers.is_empty() {
            return Err(Lack::new(
                "COCOMO cost drivers",
                "add columns such as `rely` and `acap` to the table, and rate them under `COCOMO`",
            ));
        }
        let logs = data.rows.iter().map(|row| row.case.size.ln());
        let log_sizes = logs.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        Ok(Self { drivers, terms, log_sizes })
    }

    /// The drivers, then the size. A value beyond the outer terms belongs to them fully.
    pub fn inputs(&self, case: &Case) -> Vec<f64> {
        let last = (self.terms - 1) as f64;
        let level = |&column: &usize| match case.values[column] {
            Value::Rating { level, .. } => level,
            _ => NOMINAL,
        };
        let drivers = self.drivers.iter().map(|(_, columns)| {
            columns.iter().map(level).sum::<f64>() / columns.len() as f64 - NOMINAL + last / 2.0
        });
        let (low, high) = self.log_sizes;
        let size = last * (case.size.ln() - low) / (high - low).max(1e-9);
        drivers.chain([size]).map(|place| place.clamp(0.0, last)).collect()
    }

    /// The product of the published effort multipliers.
    pub fn multiplier(&self, case: &Case) -> f64 {
        let columns = self.drivers.iter().flat_map(|(_, columns)| columns);
        columns.filter_map(|&column| case.values[column].number()).product()
    }

    /// A premise in words. `terms` holds a term for each input.
    pub fn words(&self, terms: &[usize]) -> String {
        let names = self.drivers.iter().map(|(name, _)| name.to_uppercase());
        let middle = self.terms / 2;
        let word = |term: usize| LEVELS[term + NOMINAL as usize - middle];
        let mut conditions: Vec<String> = names
            .zip(terms)
            .filter(|(_, term)| **term != middle)
            .map(|(name, &term)| format!("{name} is {}", word(term)))
            .collect();
        if conditions.len() < self.drivers.len() {
            let which = if conditions.is_empty() { "every" } else { "every other" };
            conditions.push(format!("{which} driver is nominal"));
        }
        format!("{} and the size is {}", conditions.join(", "), word(terms[self.drivers.len()]))
    }
}
