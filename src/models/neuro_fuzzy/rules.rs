//! The consequents of the rules, in closed form.
//!
//! Each number has two triangular terms, low and high, which peak three deviations from its mean.
//! A Sugeno system over them is a line, and one over categories is a constant for each. With a
//! rule for each past project, "if like it, then its rate", the whole is linear in what is learned.
//! So each guess at how much the rules matter has an exact fit, and an exact probability.

use nalgebra::{DMatrix, DVector};

use super::inputs::{COCOMO, FIRST_FEATURE, Inputs, SIZE, likeness};
use crate::models::statistics::median;

/// Guesses at the variance that each part explains, as a multiple of what nothing explains.
const BY_RULES: [f64; 4] = [0.0, 0.3, 1.5, 6.0];
const BY_ANALOGY: [f64; 3] = [0.0, 2.0, 8.0];
const BY_SIZE: [f64; 2] = [0.0, 0.2];
/// How much likelier than any other guess it is, beforehand, that the inputs say nothing.
const PLAIN_LOG_ODDS: f64 = 1.5;
/// The latest projects, up to this many, get a rule of their own. All rows shape the other rules.
const MOST_ANALOGUES: usize = 500;
/// With more columns, trying each alone would be slow and would find chance effects.
const MOST_SINGLED_OUT: usize = 30;

/// The past projects under one guess at how much analogy matters.
pub struct Analogy {
    strength: f64,
    /// The Cholesky factor of the analogues' covariance. Empty at strength 0.
    factor: DMatrix<f64>,
    /// The analogues' terms and, last, their targets, with that covariance taken out.
    whitened: DMatrix<f64>,
    pub fits: Vec<Fit>,
}

/// The consequents under one guess at every part.
pub struct Fit {
    pub log_evidence: f64,
    /// Whether it uses nothing but the size.
    pub is_plain: bool,
    pub consequents: DVector<f64>,
    deviations: DVector<f64>,
    factor: DMatrix<f64>,
    noise: f64,
}

/// `terms` has one column for each project.
pub fn fit(inputs: &Inputs, terms: &DMatrix<f64>, targets: &DVector<f64>) -> Option<Vec<Analogy>> {
    let (width, rows) = terms.shape();
    let mut table = terms.transpose().insert_column(width, 0.0);
    table.set_column(width, targets);
    let analogues = if inputs.columns == 0 { 0 } else { rows.min(MOST_ANALOGUES) };
    let points: Vec<&[f64]> = terms.as_slice().chunks(width).skip(rows - analogues).collect();
    // The factorisation reads the lower triangle only.
    let alike = DMatrix::from_fn(analogues, analogues, |a, b| {
        if a < b { 0.0 } else { likeness(inputs.distance(points[a], points[b])) }
    });
    let guesses = if inputs.columns == 0 { 1 } else { usize::MAX };
    let analogy = |strength: f64| {
        let count = if strength == 0.0 { 0 } else { analogues };
        let covariance =
            alike.view((0, 0), (count, count)) * strength + DMatrix::identity(count, count);
        let factor = covariance.cholesky()?.unpack();
        let whitened = factor.solve_lower_triangular(&table.rows(rows - count, count))?;
        let others = table.rows(0, rows - count);
        let products =
            whitened.transpose() * &whitened + others.transpose() * others / (1.0 + strength);
        let log_volume = log_diagonal(&factor) + (rows - count) as f64 * strength.ln_1p() / 2.0;
        let mut fits = Vec::new();
        for prior in priors(inputs, terms, strength > 0.0) {
            let mut fit = Fit::solve(&prior, &products, rows)?;
            fit.log_evidence += prior.log_odds - log_volume;
            if strength == 0.0 && prior.has_no_rules {
                fit.make_plain(terms, targets, prior.centre[COCOMO] == 0.0);
            }
            fits.push(fit);
        }
        Some(Analogy { strength, factor, whitened, fits })
    };
    BY_ANALOGY.into_iter().take(guesses).map(analogy).collect()
}

fn log_diagonal(factor: &DMatrix<f64>) -> f64 {
    factor.diagonal().iter().map(|value| value.ln()).sum()
}

/// Where the consequents start, and how far each may move.
struct Prior {
    centre: DVector<f64>,
    deviations: DVector<f64>,
    has_no_rules: bool,
    log_odds: f64,
}

/// The variance that each column's rules explain, and the logarithm of the odds of that guess.
fn guesses(inputs: &Inputs, has_analogy: bool) -> Vec<(Vec<f64>, f64)> {
    let columns = inputs.columns as f64;
    let evenly = |total: f64| (vec![total / columns; inputs.features.len()], 0.0);
    let mut guesses: Vec<_> = BY_RULES
        .into_iter()
        .take(if inputs.columns == 0 { 1 } else { usize::MAX })
        .map(evenly)
        .collect();
    // Often one column, such as the language, says nearly all. Those guesses share four guesses' odds.
    if !has_analogy && (2..=MOST_SINGLED_OUT).contains(&inputs.columns) {
        guesses.extend(inputs.features.chunk_by(|a, b| a.column == b.column).map(|own| {
            let variances = inputs
                .features
                .iter()
                .map(|feature| f64::from(feature.column == own[0].column) + 0.1 / columns);
            (variances.collect(), (4.0 / columns).ln())
        }));
    }
    guesses
}

fn priors(inputs: &Inputs, terms: &DMatrix<f64>, has_analogy: bool) -> Vec<Prior> {
    let width = terms.nrows();
    // COCOMO's multipliers were fitted long ago, so a history that tests them may set them aside.
    let is_tested = terms.row(COCOMO).amax() > 1e-9;
    let trusts: &[f64] = if is_tested { &[0.0, 1.0] } else { &[1.0] };
    let mut priors = Vec::new();
    for (by_feature, log_odds) in guesses(inputs, has_analogy) {
        for by_size in BY_SIZE {
            let variance = |term: usize| match term {
                0 => 100.0,
                SIZE => by_size,
                COCOMO => 0.0,
                _ if term < FIRST_FEATURE + inputs.numbers => by_feature[term - FIRST_FEATURE],
                _ => 2.0 * by_feature[term - FIRST_FEATURE],
            };
            priors.extend(trusts.iter().map(|&trust| Prior {
                centre: DVector::from_fn(width, |term, _| if term == COCOMO { trust } else { 0.0 }),
                deviations: DVector::from_fn(width, |term, _| variance(term).sqrt()),
                has_no_rules: by_feature.iter().all(|&variance| variance == 0.0),
                log_odds,
            }));
        }
    }
    priors
}

impl Fit {
    /// Ridge regression, from the products of the terms and the targets with each other.
    fn solve(prior: &Prior, products: &DMatrix<f64>, rows: usize) -> Option<Self> {
        let Prior { centre, deviations, .. } = prior;
        let width = centre.len();
        let (gram, with_targets) = (
            products.view((0, 0), (width, width)),
            products.column(width).rows(0, width).into_owned(),
        );
        let unexplained = &with_targets - gram * centre;
        let squares =
            products[(width, width)] - centre.dot(&with_targets) - centre.dot(&unexplained);
        let precision = DMatrix::from_fn(width, width, |a, b| {
            gram[(a, b)] * deviations[a] * deviations[b] + f64::from(a == b)
        });
        let factor = precision.cholesky()?.unpack();
        let half = factor.solve_lower_triangular(&unexplained.component_mul(deviations))?;
        // A perfect fit must not make one guess infinitely likely.
        let noise = (squares - half.norm_squared()).max(0.0) / rows as f64 + 1e-6;
        Some(Self {
            log_evidence: -(rows as f64) / 2.0 * noise.ln() - log_diagonal(&factor),
            is_plain: false,
            consequents: centre
                + factor.tr_solve_lower_triangular(&half)?.component_mul(deviations),
            deviations: deviations.clone(),
            factor,
            noise,
        })
    }

    /// With no rules, the rate is the median one, which one odd project cannot move.
    fn make_plain(&mut self, terms: &DMatrix<f64>, targets: &DVector<f64>, ignores_cocomo: bool) {
        self.consequents[0] += median((targets - terms.tr_mul(&self.consequents)).as_slice());
        self.log_evidence += PLAIN_LOG_ODDS;
        self.is_plain = ignores_cocomo || terms.row(COCOMO).amax() <= 1e-9;
    }
}

impl Analogy {
    /// Each fit's mean and variance for a project at these distances from all past ones.
    pub fn predict(&self, terms: &DVector<f64>, distances: &[f64]) -> Vec<(f64, f64)> {
        let (count, width) = (self.factor.nrows(), terms.len());
        let latest = distances[distances.len() - count..].iter();
        let mut firing = DVector::from_iterator(
            count,
            latest.map(|&distance| self.strength * likeness(distance)),
        );
        self.factor.solve_lower_triangular_mut(&mut firing);
        let by_analogues = self.whitened.tr_mul(&firing);
        let left = terms - by_analogues.rows(0, width);
        let unexplained = 1.0 + self.strength - firing.norm_squared();
        let predict = |fit: &Fit| {
            let mut doubt = left.component_mul(&fit.deviations);
            fit.factor.solve_lower_triangular_mut(&mut doubt);
            (
                by_analogues[width] + left.dot(&fit.consequents),
                fit.noise * (unexplained + doubt.norm_squared()),
            )
        };
        self.fits.iter().map(predict).collect()
    }
}
