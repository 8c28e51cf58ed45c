//! Firefly search for the fuzzy rules of an analogy.
//!
//! Each past project is a rule: "if the attributes are like these, the rate is this". A firefly
//! says how much each attribute counts in the premises, and how many of the worst rules to drop.

use super::retrieval::{Analogue, adapt, keep_nearest};
use super::similarity::{Comparison, Profile};
use crate::learn::Random;
use crate::learn::firefly::Fireflies;

/// Rules are judged on at most this many projects, each against this many of its most similar,
/// so that a search takes no longer on a large history.
const JUDGES: usize = 150;
const CANDIDATES: usize = 40;
/// The greatest share of the rules that may be dropped.
const MOST_DROPPED: f64 = 0.1;
/// The share of importance that a firefly hands out. The rest stays even, or it would fit noise.
const FREE_SHARE: f64 = 0.5;
/// A rule is rated by its errors on this many of the projects most like it.
const WITNESSES: usize = 5;

/// Which rules are used, and how.
#[derive(Clone)]
pub struct Rules {
    /// Each attribute's share of importance.
    pub shares: Vec<f64>,
    pub dropped: Vec<bool>,
    pub alpha: f64,
    pub neighbours: usize,
}

impl Rules {
    /// Every rule, with every attribute counting alike.
    pub fn all(rows: usize, attributes: usize, alpha: f64, neighbours: usize) -> Self {
        let shares = vec![1.0 / attributes as f64; attributes];
        Self { shares, dropped: vec![false; rows], alpha, neighbours }
    }

    pub fn fire(&self, row: usize, comparison: &Comparison) -> Option<Analogue> {
        let similarity = || comparison.similarity(&self.shares, self.alpha);
        (!self.dropped[row]).then(|| Analogue::new(row, similarity()))
    }
}

/// A past project to be estimated from the others.
struct Judge {
    row: usize,
    /// The most similar first.
    candidates: Vec<(usize, Comparison)>,
}

pub struct Search<'a> {
    plain: &'a Rules,
    log_rates: &'a [f64],
    judges: Vec<Judge>,
    worst_first: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(plain: &'a Rules, profiles: &[Profile], log_rates: &'a [f64]) -> Self {
        let count = profiles.len().min(JUDGES);
        let rows = (0..count).map(|judge| judge * profiles.len() / count);
        let judges: Vec<Judge> = rows.map(|row| Judge::new(row, profiles, plain)).collect();
        let mut errors: Vec<_> =
            judges.iter().map(|j| (j.row, j.error_as_rule(log_rates))).collect();
        errors.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { plain, log_rates, judges, worst_first: errors.iter().map(|&(row, _)| row).collect() }
    }

    /// The rules that it chose, and the leave-one-out MMRE before and after it.
    pub fn run(&self, fireflies: Fireflies, random: &mut Random) -> (Rules, (f64, f64)) {
        let mut start = vec![0.5; self.plain.shares.len() + 1];
        start[0] = 0.0;
        let best = fireflies.minimise(&start, random, |firefly| self.mmre(&self.decode(firefly)));
        (self.decode(&best.position), (self.mmre(self.plain), best.cost))
    }

    fn decode(&self, firefly: &[f64]) -> Rules {
        let mut rules = self.plain.clone();
        let dropped = (firefly[0] * MOST_DROPPED * self.worst_first.len() as f64) as usize;
        self.worst_first[..dropped].iter().for_each(|&row| rules.dropped[row] = true);
        // Squares let one attribute outweigh many idle ones.
        let total: f64 = firefly[1..].iter().map(|x| x * x).sum();
        if total > 0.0 {
            for (share, x) in rules.shares.iter_mut().zip(&firefly[1..]) {
                *share += FREE_SHARE * (x * x / total - *share);
            }
        }
        rules
    }

    fn mmre(&self, rules: &Rules) -> f64 {
        let mut analogues = Vec::with_capacity(CANDIDATES);
        let errors = self.judges.iter().map(|judge| {
            analogues.clear();
            analogues
                .extend(judge.candidates.iter().filter_map(|(row, how)| rules.fire(*row, how)));
            keep_nearest(&mut analogues, rules.neighbours);
            (adapt(&analogues, self.log_rates) - self.log_rates[judge.row]).exp_m1().abs()
        });
        errors.sum::<f64>() / self.judges.len() as f64
    }
}

impl Judge {
    fn new(row: usize, profiles: &[Profile], plain: &Rules) -> Self {
        let others = profiles.iter().enumerate().filter(|&(other, _)| other != row);
        let compared = others.map(|(other, profile)| {
            let comparison = Comparison::of(&profiles[row], profile);
            (comparison.similarity(&plain.shares, plain.alpha), (other, comparison))
        });
        let mut compared: Vec<_> = compared.collect();
        compared.sort_by(|a, b| b.0.total_cmp(&a.0));
        compared.truncate(CANDIDATES);
        Self { row, candidates: compared.drain(..).map(|(_, candidate)| candidate).collect() }
    }

    /// How far this project's rate lies from those of the projects most like it.
    fn error_as_rule(&self, log_rates: &[f64]) -> f64 {
        let witnesses = self.candidates.iter().take(WITNESSES);
        witnesses.map(|&(other, _)| log_rates[other] - log_rates[self.row]).sum::<f64>().abs()
    }
}
