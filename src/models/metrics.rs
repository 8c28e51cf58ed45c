//! How far estimates lie from what projects really took.

use rand::RngExt;

use super::Range;
use super::statistics::{correlation, mean, median, quantile, variance};

const RUNS_OF_GUESSING: usize = 1000;

/// One estimate of one project that the model did not learn from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// An index into the dataset's rows.
    pub row: usize,
    pub actual: f64,
    pub estimate: f64,
    pub range: Range,
}

impl Trial {
    pub fn residual(&self) -> f64 {
        (self.actual - self.estimate).abs()
    }

    /// The magnitude of relative error.
    pub fn mre(&self) -> f64 {
        self.residual() / self.actual
    }
}

/// How well one does by giving each project the effort of another, picked at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guessing {
    /// MARP0: the exact mean residual over all pairs of projects.
    pub mar: f64,
    /// The deviation of the mean residual from run to run.
    pub deviation: f64,
    /// The mean residual that only one run in twenty gets below.
    pub lucky_mar: f64,
    /// The mean of each run's largest residual.
    pub worst: f64,
    /// The limits between small, medium and large efforts, a third of the projects each.
    pub class_limits: [f64; 2],
}

impl Guessing {
    /// There are at least two efforts.
    pub fn new(efforts: &[f64], seed: u64) -> Self {
        let count = efforts.len();
        let mut random = crate::learn::seeded(seed);
        let mut run = || {
            let residuals = efforts.iter().enumerate().map(|(row, effort)| {
                (effort - efforts[(row + random.random_range(1..count)) % count]).abs()
            });
            let (sum, worst) = residuals
                .fold((0.0, 0.0), |(sum, worst), residual| (sum + residual, residual.max(worst)));
            (sum / count as f64, worst)
        };
        let (mars, worsts): (Vec<f64>, Vec<f64>) = (0..RUNS_OF_GUESSING).map(|_| run()).unzip();
        Self {
            mar: mean_difference(efforts),
            deviation: (variance(&mars) * RUNS_OF_GUESSING as f64 / (RUNS_OF_GUESSING - 1) as f64)
                .sqrt(),
            lucky_mar: quantile(&mars, 0.05),
            worst: mean(&worsts),
            class_limits: [quantile(efforts, 1.0 / 3.0), quantile(efforts, 2.0 / 3.0)],
        }
    }

    fn class(&self, effort: f64) -> usize {
        self.class_limits.iter().filter(|&&limit| effort > limit).count()
    }
}

/// The mean of |a - b| over pairs. Once sorted, each gap lies between a known number of pairs.
fn mean_difference(efforts: &[f64]) -> f64 {
    let mut sorted = efforts.to_vec();
    sorted.sort_by(f64::total_cmp);
    let count = sorted.len();
    let gaps = sorted
        .windows(2)
        .zip(1..)
        .map(|(pair, below)| (pair[1] - pair[0]) * (below * (count - below)) as f64);
    2.0 * gaps.sum::<f64>() / (count * (count - 1)) as f64
}

/// MMRE, MdMRE and MMER are fractions. Figures that would divide by zero are 0.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Metrics {
    /// Standardised accuracy: the percentage by which the mean residual is below guessing's.
    pub sa: f64,
    /// The same against guessing's worst residuals, as the association rules paper has it.
    pub enhanced_sa: f64,
    /// By how many of guessing's deviations the mean residual is below guessing's.
    pub effect_size: f64,
    pub mar: f64,
    pub mmre: f64,
    pub mdmre: f64,
    /// Like MMRE, but relative to the estimate.
    pub mmer: f64,
    pub pred25: f64,
    pub pred30: f64,
    /// The percentage of the efforts' variance that is accounted for.
    pub vaf: f64,
    /// The mean and the variance of the relative errors, times 100.
    pub mare: f64,
    pub vare: f64,
    pub correlation: f64,
    /// The percentage of projects put in the right third of efforts.
    pub class_accuracy: f64,
    /// The percentage of projects inside their 80% range.
    pub coverage: f64,
    /// The median ratio of a range's high end to its low end.
    pub width: f64,
}

impl Metrics {
    pub fn new(trials: &[Trial], guessing: &Guessing) -> Self {
        let each = |figure: fn(&Trial) -> f64| trials.iter().map(figure).collect::<Vec<f64>>();
        let percent = |holds: &dyn Fn(&Trial) -> bool| {
            100.0 * trials.iter().filter(|trial| holds(trial)).count() as f64 / trials.len() as f64
        };
        let gain = |error: f64, reference: f64| {
            if reference > 0.0 { 100.0 * (1.0 - error / reference) } else { 0.0 }
        };
        let (mar, mres, actuals) =
            (mean(&each(Trial::residual)), each(Trial::mre), each(|trial| trial.actual));
        Self {
            sa: gain(mar, guessing.mar),
            enhanced_sa: gain(mar, guessing.worst),
            effect_size: if guessing.deviation > 0.0 {
                (guessing.mar - mar) / guessing.deviation
            } else {
                0.0
            },
            mar,
            mmre: mean(&mres),
            mdmre: median(&mres),
            mmer: mean(&each(|trial| trial.residual() / trial.estimate)),
            pred25: percent(&|trial| trial.mre() <= 0.25 + 1e-12),
            pred30: percent(&|trial| trial.mre() <= 0.30 + 1e-12),
            vaf: gain(variance(&each(|trial| trial.actual - trial.estimate)), variance(&actuals)),
            mare: 100.0 * mean(&mres),
            vare: 100.0 * variance(&mres),
            correlation: correlation(&actuals, &each(|trial| trial.estimate)),
            class_accuracy: percent(&|trial| {
                guessing.class(trial.actual) == guessing.class(trial.estimate)
            }),
            coverage: percent(&|trial| {
                (trial.range.low..=trial.range.high).contains(&trial.actual)
            }),
            width: median(&each(|trial| trial.range.high / trial.range.low)),
        }
    }
}
