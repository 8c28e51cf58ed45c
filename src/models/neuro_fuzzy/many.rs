//! Ten projects or more: every guess at what matters, weighed by its probability.

use nalgebra::{DMatrix, DVector};

use super::describe;
use super::inputs::{Inputs, SIZE};
use super::prior::{WITHIN_TEAM, drivers_effect};
use super::rules::{self, Analogy, Fit};
use crate::history::{Case, Dataset};
use crate::models::range::t90;
use crate::models::{Fitted, Lack, Prediction, Range};

/// Effort grows at least as fast as this power of the size, so more scope never costs less.
const LEAST_EXPONENT: f64 = 0.5;
const NEAREST: usize = 3;
/// The nearest projects' part in the estimate, once it is sure that the inputs matter.
const NEAREST_SHARE: f64 = 0.4;
/// Real errors have heavy tails, so 80% of them lie somewhat nearer than their variance implies.
const HEAVY_TAILS: f64 = 0.95;
/// The usual scatter within a team weighs as much as this many projects in a range.
const PRIOR_PROJECTS: f64 = 1.0;

pub struct Many {
    pub data: Dataset,
    pub inputs: Inputs,
    /// One column for each past project.
    terms: DMatrix<f64>,
    /// The logarithm of each project's rate less its drivers' published effect, about their mean.
    targets: DVector<f64>,
    pub mean_log_rate: f64,
    analogies: Vec<Analogy>,
    /// The probability of each of their fits.
    weights: Vec<f64>,
    /// The mean over all fits.
    pub consequents: DVector<f64>,
    /// The probability that the inputs say anything.
    pub belief: f64,
    t90: f64,
}

impl Many {
    pub fn fit(data: &Dataset) -> Option<Self> {
        let inputs = Inputs::fit(data);
        let terms = DMatrix::from_columns(
            &data.rows.iter().map(|row| inputs.terms(&row.case)).collect::<Vec<_>>(),
        );
        let log_rates =
            data.rows.iter().map(|row| row.rate().ln() - drivers_effect(data, &row.case));
        let log_rates = DVector::from_iterator(data.rows.len(), log_rates);
        let mean_log_rate = log_rates.mean();
        let targets = log_rates.add_scalar(-mean_log_rate);
        let analogies = rules::fit(&inputs, &terms, &targets)?;

        let fits: Vec<&Fit> = analogies.iter().flat_map(|analogy| &analogy.fits).collect();
        let best = fits.iter().map(|fit| fit.log_evidence).reduce(f64::max)?;
        let odds: Vec<f64> = fits.iter().map(|fit| (fit.log_evidence - best).exp()).collect();
        let total: f64 = odds.iter().sum();
        let weights: Vec<f64> = odds.iter().map(|odds| odds / total).collect();
        let weighed = || fits.iter().zip(&weights);
        let consequents = weighed().map(|(fit, &weight)| &fit.consequents * weight).sum();
        let belief = weighed().filter(|(fit, _)| !fit.is_plain).map(|(_, weight)| weight).sum();
        let t90 = HEAVY_TAILS * t90(data.rows.len() as f64 - 1.0 + PRIOR_PROJECTS);
        Some(Self {
            data: data.clone(),
            inputs,
            terms,
            targets,
            mean_log_rate,
            analogies,
            weights,
            consequents,
            belief,
            t90,
        })
    }

    pub fn distances(&self, terms: &DVector<f64>) -> Vec<f64> {
        let past = self.terms.as_slice().chunks(terms.len());
        past.map(|past| self.inputs.distance(terms.as_slice(), past)).collect()
    }

    pub fn nearest_share(&self) -> f64 {
        if self.inputs.columns == 0 { 0.0 } else { NEAREST_SHARE * self.belief }
    }

    /// What the logarithm of the rate gains with that of the size, by the rules.
    fn slope(&self) -> f64 {
        self.consequents[SIZE].max(LEAST_EXPONENT - 1.0)
    }

    /// The power of the size that effort follows.
    pub fn exponent(&self) -> f64 {
        1.0 + (1.0 - self.nearest_share()) * self.slope()
    }

    /// The logarithm of the nearest projects' mean rate. Those tied for last place share it.
    fn nearest_rate(&self, distances: &[f64]) -> f64 {
        let last = *distances.to_vec().select_nth_unstable_by(NEAREST - 1, f64::total_cmp).1;
        let count_within =
            |limit: f64| distances.iter().filter(|&&distance| distance < limit).count() as f64;
        let (nearer, near) = (count_within(last - 1e-9), count_within(last + 1e-9));
        let mut rates = 0.0;
        for (row, &distance) in
            distances.iter().enumerate().filter(|&(_, &distance)| distance < last + 1e-9)
        {
            let place = if distance < last - 1e-9 {
                1.0
            } else {
                (NEAREST as f64 - nearer) / (near - nearer)
            };

            rates += place * self.targets[row].exp();
        }
        (rates / NEAREST as f64).ln()
    }
}

impl Fitted for Many {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let terms = self.inputs.terms(case);
        let distances = self.distances(&terms);
        let each = self.analogies.iter().flat_map(|analogy| analogy.predict(&terms, &distances));
        let (mean, square) = each.zip(&self.weights).fold(
            (0.0, 0.0),
            |(sum, squares), ((mean, variance), weight)| {
                (sum + weight * mean, squares + weight * (variance + mean * mean))
            },
        );
        let by_rules = mean + (self.slope() - self.consequents[SIZE]) * terms[SIZE];
        let log_rate = by_rules + self.nearest_share() * (self.nearest_rate(&distances) - by_rules);
        let effort =
            case.size * (self.mean_log_rate + log_rate + drivers_effect(&self.data, case)).exp();
        let rows = self.data.rows.len() as f64;
        let variance = (rows * (square - mean * mean) + PRIOR_PROJECTS * WITHIN_TEAM)
            / (rows - 1.0 + PRIOR_PROJECTS);
        let warning = describe::outside(
            &self.data,
            case,
            self.inputs.features[..self.inputs.numbers].iter().map(|feature| feature.column),
        );
        Ok(Prediction {
            effort,
            range: Some(Range::around(effort, self.t90 * variance.sqrt())),
            warning,
        })
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        describe::many(self, case)
    }
}
