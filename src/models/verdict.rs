//! Does a history predict better than guessing, and which model should be used?

use super::DEFAULT;
use super::evaluation::{Evaluation, Score};
use super::range::Z90;
use super::statistics::{mean, variance};
use crate::text::number::decimal;

/// The plain rate, which every evaluation includes.
const PLAIN: &str = "median-rate";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The model to use, unless none beats guessing.
    pub model: Option<String>,
    pub sentence: String,
}

impl Evaluation {
    /// The highest standardised accuracy first.
    pub fn ranked(&self) -> Vec<&Score> {
        let mut ranked: Vec<&Score> = self.scores.iter().collect();
        ranked.sort_by(|a, b| b.metrics.sa.total_cmp(&a.metrics.sa));
        ranked
    }

    /// The best of many models is partly lucky, so the default stands unless it is clearly beaten.
    pub fn verdict(&self) -> Verdict {
        let ranked = self.ranked();
        let named = |name: &str| ranked.iter().copied().find(|score| score.name == name);
        let beats_guessing = |score: &&Score| score.metrics.mar < self.guessing.lucky_mar;
        // One figure for all projects beats a random one by about a quarter, and knows nothing.
        let beats_one_figure = |score: &&Score| {
            named("median").is_none_or(|flat| score.metrics.mar < flat.metrics.mar)
        };
        let Some(best) = ranked.first().copied().filter(beats_guessing).filter(beats_one_figure)
        else {
            let sentence = "This history predicts no better than guessing its median effort for every project, so trust no model on it; check the size column, or add projects.";
            return Verdict { model: None, sentence: sentence.to_owned() };
        };
        let good_enough = |score: &&Score| beats_guessing(score) && !clearly_beats(best, score);
        let chosen =
            [DEFAULT, PLAIN].into_iter().filter_map(named).find(good_enough).unwrap_or(best);
        let with_sa =
            |score: &Score| format!("{} (SA {}%)", score.name, decimal(score.metrics.sa, 1));
        let remark = match named(PLAIN) {
            _ if chosen.name != best.name => {
                format!(", since the lead of {} may be chance", with_sa(best))
            }
            Some(plain) if plain.name == chosen.name => String::new(),
            Some(plain) if clearly_beats(chosen, plain) => {
                format!(", which clearly beats {}", with_sa(plain))
            }
            Some(plain) => format!(", though its lead over {} may be chance", with_sa(plain)),
            None => String::new(),
        };
        let sentence =
            format!("This history predicts better than guessing: use {}{remark}.", with_sa(chosen));
        Verdict { model: Some(chosen.name.clone()), sentence }
    }
}

/// A one-sided test at 90% on the two models' residuals, paired by project.
fn clearly_beats(better: &Score, other: &Score) -> bool {
    let mut by_row = std::collections::BTreeMap::<usize, f64>::new();
    for (better, other) in better.trials.iter().zip(&other.trials) {
        *by_row.entry(better.row).or_default() += other.residual() - better.residual();
    }
    let gains: Vec<f64> = by_row.into_values().collect();
    gains.len() > 1 && mean(&gains) > Z90 * (variance(&gains) / (gains.len() - 1) as f64).sqrt()
}
