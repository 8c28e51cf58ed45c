//! Linguistic terms for each column, from the distribution of its training values.

use crate::drivers::cocomo::LEVELS;
use crate::fuzzy::Membership;
use crate::history::{Case, Dataset, Kind, Value};
use crate::models::statistics::quantile;
use crate::text::number::decimal;

pub(super) struct Term {
    pub name: String,
    /// The value that is most typical of it.
    pub centre: f64,
    pub membership: Membership,
}

/// An input, or the size where it has no column.
pub(super) struct Variable {
    pub name: String,
    column: Option<usize>,
    pub terms: Vec<Term>,
}

impl Variable {
    /// Every input that varies, and the size.
    pub fn all(data: &Dataset) -> Vec<Self> {
        let columns = (0..data.columns.len()).map(Some).chain([None]);
        columns.map(|column| Self::new(data, column)).filter(|v| v.terms.len() > 1).collect()
    }

    fn new(data: &Dataset, column: Option<usize>) -> Self {
        let mut values: Vec<f64> =
            data.rows.iter().filter_map(|row| value(column, &row.case)).collect();
        let described = column.map(|column| &data.columns[column]);
        let terms = match described.map(|column| &column.kind) {
            Some(Kind::Category(labels)) => {
                values.sort_by(f64::total_cmp);
                values.dedup();
                let term = |&centre: &f64| Term {
                    name: labels[centre as usize].clone(),
                    centre,
                    membership: Membership::Triangle(centre, centre, centre),
                };
                values.iter().map(term).collect()
            }
            Some(Kind::Cocomo(_)) => trapezoids(&values, 3, |word, level| {
                let rating = LEVELS[level.round() as usize];
                match word {
                    "low" if level >= 0.5 => format!("{rating} or less"),
                    "high" if level < 4.5 => format!("{rating} or more"),
                    _ => rating.to_owned(),
                }
            }),
            _ => trapezoids(&values, 3, |word, at| format!("{word} (about {})", decimal(at, 2))),
        };
        let name = described.map_or("the size", |column| &column.name).to_owned();
        Self { name, column, terms }
    }

    /// A missing value belongs to no term.
    pub fn degree(&self, term: usize, case: &Case) -> f64 {
        value(self.column, case).map_or(0.0, |value| self.terms[term].membership.degree(value))
    }
}

fn value(column: Option<usize>, case: &Case) -> Option<f64> {
    match column.map_or(Value::Number(case.size), |column| case.values[column]) {
        Value::Number(value) | Value::Rating { level: value, .. } => Some(value),
        Value::Category(index) => Some(index as f64),
        Value::Missing => None,
    }
}

/// Up to five terms whose degrees sum to 1, each centred on an equal share of the values.
/// `name` is given a term's word and its centre.
pub(super) fn trapezoids(
    values: &[f64],
    count: usize,
    name: impl Fn(&str, f64) -> String,
) -> Vec<Term> {
    if values.is_empty() {
        return Vec::new();
    }
    let at_shares = |shares: Vec<f64>| {
        let mut centres: Vec<f64> = shares.iter().map(|&share| quantile(values, share)).collect();
        centres.dedup();
        centres
    };
    let mut centres = at_shares((0..count).map(|k| (k as f64 + 0.5) / count as f64).collect());
    if centres.len() == 1 {
        // Nearly every value is the same, so the few others are what there is to tell apart.
        centres = at_shares(vec![0.0, 0.5, 1.0]);
    }
    let words: &[&str] = match centres.len() {
        1 => &["medium"],
        2 => &["low", "high"],
        3 => &["low", "medium", "high"],
        4 => &["very low", "low", "high", "very high"],
        _ => &["very low", "low", "medium", "high", "very high"],
    };
    let term = |(at, &centre): (usize, &f64)| {
        let side = |neighbour: Option<&f64>, open: f64| {
            neighbour.map_or([open; 2], |next| [0.25, 0.75].map(|s| centre + s * (next - centre)))
        };
        let [b, a] = side(centres[..at].last(), f64::NEG_INFINITY);
        let [c, d] = side(centres.get(at + 1), f64::INFINITY);
        Term {
            name: name(words[at], centre),
            centre,
            membership: Membership::Trapezoid(a, b, c, d),
        }
    };
    centres.iter().enumerate().map(term).collect()
}
