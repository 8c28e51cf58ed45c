//! Finds and scores rules by intersecting row sets, so the table is read only once.

use rand::RngExt;

use super::partition::{Term, Variable};
use crate::history::Dataset;
use crate::learn::Random;
use crate::learn::genetic::{Genes, Problem};

/// Longer rules are left to the search, as their number explodes with the columns.
const MINED_LENGTH: usize = 2;
/// Bounds the memory that a table of hundreds of columns can take.
const MOST_MINED: usize = 5000;

/// The rows that belong to something, each with its degree.
pub(super) type RowSet = Vec<(usize, f64)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub support: f64,
    pub confidence: f64,
    /// The most conditions in a rule.
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rule {
    /// Variables, each with its term.
    pub conditions: Vec<(usize, usize)>,
    pub class: usize,
    pub support: f64,
    pub confidence: f64,
    /// The share of rows that it rightly puts in its class or leaves out of it.
    pub accuracy: f64,
}

/// A term's rows, and the same as a degree for every row.
struct Item {
    rows: RowSet,
    degrees: Vec<f64>,
}

impl Item {
    fn new(degrees: Vec<f64>) -> Self {
        let rows = degrees.iter().copied().enumerate().filter(|row| row.1 > 0.0).collect();
        Self { rows, degrees }
    }

    fn intersect(&self, rows: &[(usize, f64)]) -> RowSet {
        let both = rows.iter().map(|&(row, degree)| (row, degree.min(self.degrees[row])));
        both.filter(|row| row.1 > 0.0).collect()
    }
}

/// The fuzzified training rows.
///
/// A rule's genes are one for each variable, 0 where it is absent and otherwise its term plus 1,
/// and last its class.
pub(super) struct Mine {
    items: Vec<Vec<Item>>,
    /// Each class's degree in every row, and the sum of those.
    classes: Vec<(Vec<f64>, f64)>,
    alleles: Vec<usize>,
    limits: Limits,
    pub rows: usize,
}

impl Mine {
    pub fn new(
        data: &Dataset,
        variables: &[Variable],
        classes: &[Term],
        targets: &[f64],
        limits: Limits,
    ) -> Self {
        let items = |variable: &Variable| {
            let degrees = |term| data.rows.iter().map(|r| variable.degree(term, &r.case)).collect();
            (0..variable.terms.len()).map(|term| Item::new(degrees(term))).collect()
        };
        let class = |class: &Term| {
            let degrees: Vec<f64> = targets.iter().map(|&y| class.membership.degree(y)).collect();
            let sum = degrees.iter().sum();
            (degrees, sum)
        };
        Self {
            items: variables.iter().map(items).collect(),
            classes: classes.iter().map(class).collect(),
            alleles: variables.iter().map(|v| v.terms.len() + 1).chain([classes.len()]).collect(),
            limits,
            rows: targets.len(),
        }
    }

    /// The short rules that pass the limits, most accurate first.
    pub fn short_rules(&self) -> Vec<Genes> {
        let mut found = Vec::new();
        let all: RowSet = (0..self.rows).map(|row| (row, 1.0)).collect();
        self.extend(&mut Vec::new(), &all, &mut found);
        found.sort_by(|a, b| b.accuracy.total_cmp(&a.accuracy));
        found.iter().take(MOST_MINED).map(|rule| self.genes(rule)).collect()
    }

    fn extend(&self, conditions: &mut Vec<(usize, usize)>, rows: &RowSet, found: &mut Vec<Rule>) {
        let first = conditions.last().map_or(0, |(variable, _)| variable + 1);
        for (variable, items) in self.items.iter().enumerate().skip(first) {
            for (term, item) in items.iter().enumerate() {
                let rows = item.intersect(rows);
                // No rule has more support than its conditions, nor has any longer one.
                if weight(&rows) < self.limits.support * self.rows as f64 {
                    continue;
                }
                conditions.push((variable, term));
                let classes = 0..self.classes.len();
                found.extend(classes.filter_map(|class| self.score(conditions, class, &rows)));
                if conditions.len() < self.limits.length.min(MINED_LENGTH) {
                    self.extend(conditions, &rows, found);
                }
                conditions.pop();
            }
        }
    }

    /// `None` for a rule that fails the limits.
    fn score(&self, conditions: &[(usize, usize)], class: usize, rows: &RowSet) -> Option<Rule> {
        let (degrees, members) = &self.classes[class];
        let hits: f64 = rows.iter().map(|&(row, degree)| degree * degrees[row]).sum();
        let (fired, all) = (weight(rows), self.rows as f64);
        let (support, confidence) = (hits / all, hits / fired);
        let accuracy = 1.0 - ((fired - hits) + (members - hits)) / all;
        let passes =
            hits > 0.0 && support >= self.limits.support && confidence >= self.limits.confidence;
        passes.then(|| Rule {
            conditions: conditions.to_vec(),
            class,
            support,
            confidence,
            accuracy,
        })
    }

    pub fn rows_of(&self, conditions: &[(usize, usize)]) -> RowSet {
        let mut items = conditions.iter().map(|&(variable, term)| &self.items[variable][term]);
        let first = items.next().map(|item| item.rows.clone()).unwrap_or_default();
        items.fold(first, |rows, item| item.intersect(&rows))
    }

    fn genes(&self, rule: &Rule) -> Genes {
        let mut genes = vec![0; self.items.len()];
        rule.conditions.iter().for_each(|&(variable, term)| genes[variable] = term + 1);
        genes.push(rule.class);
        genes
    }

    pub fn rule(&self, genes: &[usize]) -> Option<Rule> {
        let (&class, variables) = genes.split_last()?;
        let present = |(variable, gene): (usize, &usize)| Some((variable, gene.checked_sub(1)?));
        let conditions: Vec<_> = variables.iter().enumerate().filter_map(present).collect();
        self.score(&conditions, class, &self.rows_of(&conditions))
    }
}

fn weight(rows: &RowSet) -> f64 {
    rows.iter().map(|row| row.1).sum()
}

impl Problem for Mine {
    fn alleles(&self) -> &[usize] {
        &self.alleles
    }

    fn fitness(&self, genes: &[usize]) -> Option<f64> {
        self.rule(genes).map(|rule| rule.accuracy)
    }

    /// An empty rule gains a condition, and one that is too long loses some.
    fn repair(&self, genes: &mut [usize], random: &mut Random) {
        let variables = 0..self.items.len();
        let mut present: Vec<usize> = variables.clone().filter(|&at| genes[at] > 0).collect();
        if present.is_empty() {
            let variable = random.random_range(variables);
            genes[variable] = random.random_range(1..self.alleles[variable]);
        }
        while present.len() > self.limits.length {
            genes[present.swap_remove(random.random_range(0..present.len()))] = 0;
        }
    }
}
