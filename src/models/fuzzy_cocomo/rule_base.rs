//! Rules from examples, after Wang and Mendel: each example gives the rule that it fits best.

use std::collections::BTreeMap;

use crate::fuzzy::{
    Connective, Defuzzifier, Linear, Mamdani, Output, Premise, Rule, Shape, Sugeno,
};
use crate::learn::vector::index_of_least;
use crate::models::statistics::{mean, median, quantile};

/// How far the inputs' terms may reach, in spacings. Sixteen inputs leave most of the space
/// without a rule, so terms that only touch their neighbours seldom fire.
const WIDTHS: [f64; 6] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0];
const FOLDS: usize = 5;
/// Enough left-out examples a fold to choose a width, however long the history.
const MOST_TRIALS: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Inference {
    Sugeno,
    Mamdani(Defuzzifier),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Design {
    pub inference: Inference,
    pub shape: Shape,
    pub terms: usize,
}

pub(super) struct Example {
    /// On axes where term `k` peaks at `k`.
    pub inputs: Vec<f64>,
    pub target: f64,
}

enum System {
    Sugeno(Sugeno),
    Mamdani(Mamdani),
}

pub(super) struct RuleBase {
    system: System,
    /// Each rule's terms, and the mean target of the examples that gave it.
    pub rules: Vec<(Vec<usize>, f64)>,
    pub width: f64,
    /// The median target, for a case that fires no rule.
    pub usual: f64,
}

impl RuleBase {
    /// With the width that predicts left-out examples best. It needs two examples.
    pub fn tuned(design: Design, examples: &[Example]) -> Self {
        let error = |width: f64| {
            let fold_error = |fold: usize| {
                let kept = examples.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
                let base = Self::new(design, width, kept.map(|(_, example)| example));
                let stride = FOLDS * examples.len().div_ceil(FOLDS * MOST_TRIALS);
                let miss = |example: &Example| {
                    (base.infer(&example.inputs).unwrap_or(base.usual) - example.target).abs()
                };
                examples.iter().skip(fold).step_by(stride).map(miss).sum::<f64>()
            };
            (0..FOLDS).map(fold_error).sum::<f64>()
        };
        Self::new(design, WIDTHS[index_of_least(WIDTHS.map(error))], examples.iter())
    }

    pub fn new<'a>(
        design: Design,
        width: f64,
        examples: impl Iterator<Item = &'a Example>,
    ) -> Self {
        let mut groups: BTreeMap<Vec<usize>, Vec<f64>> = BTreeMap::new();
        for example in examples {
            let terms = example.inputs.iter().map(|place| place.round() as usize).collect();
            groups.entry(terms).or_default().push(example.target);
        }
        let targets: Vec<f64> = groups.values().flatten().copied().collect();
        let rules: Vec<_> = groups.into_iter().map(|(terms, all)| (terms, mean(&all))).collect();
        let premise = |terms: &[usize], connective| {
            let terms = terms.iter().map(|&term| design.shape.term(term as f64, width));
            Premise { conditions: terms.enumerate().collect(), connective }
        };
        let system = match design.inference {
            Inference::Sugeno => {
                let rule = |(terms, target): &(Vec<usize>, f64)| Rule {
                    premise: premise(terms, Connective::Product),
                    then: Linear::constant(*target),
                };
                System::Sugeno(Sugeno { rules: rules.iter().map(rule).collect() })
            }
            Inference::Mamdani(defuzzifier) => {
                let output = output(design, &targets);
                let rule = |(terms, target): &(Vec<usize>, f64)| Rule {
                    premise: premise(terms, Connective::Min),
                    then: nearest_term(&output, *target),
                };
                let rules = rules.iter().map(rule).collect();
                System::Mamdani(Mamdani { rules, output, defuzzifier })
            }
        };
        Self { system, rules, width, usual: median(&targets) }
    }

    /// `None` when no rule fires.
    pub fn infer(&self, inputs: &[f64]) -> Option<f64> {
        match &self.system {
            System::Sugeno(system) => system.infer(inputs),
            System::Mamdani(system) => system.infer(inputs),
        }
    }

    pub fn strengths(&self, inputs: &[f64]) -> Vec<f64> {
        let strength = |premise: &Premise| premise.strength(inputs);
        match &self.system {
            System::Sugeno(it) => it.rules.iter().map(|rule| strength(&rule.premise)).collect(),
            System::Mamdani(it) => it.rules.iter().map(|rule| strength(&rule.premise)).collect(),
        }
    }
}

/// Even terms about the median, over the middle 80% of the targets, and a spacing of room at each end.
fn output(design: Design, targets: &[f64]) -> Output {
    let reach = ((quantile(targets, 0.9) - quantile(targets, 0.1)) / 2.0).max(1e-6);
    let (low, high) = (median(targets) - reach, median(targets) + reach);
    let spacing = (high - low) / (design.terms - 1) as f64;
    let terms = design.shape.partition(low, high, design.terms);
    Output { terms, low: low - spacing, high: high + spacing, points: 101 }
}

fn nearest_term(output: &Output, target: f64) -> usize {
    let count = output.terms.len() as f64;
    let place = (target - output.low) / (output.high - output.low) * (count + 1.0) - 1.0;
    place.round().clamp(0.0, count - 1.0) as usize
}
