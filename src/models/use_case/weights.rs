//! Learns what each element weighs from totals alone.
//!
//! An element's weight is its published weight times `1 + correction`. ANFIS learns the
//! corrections and its ridge holds them at 0, so without evidence the published weights stand.

use super::basis::{Part, total};
use super::trapezoids;
use crate::fuzzy::anfis::{Anfis, Examples, Order, Training, Unit};
use crate::fuzzy::{Connective, Membership, Shape};
use crate::history::Element;
use crate::models::statistics::{mean, median};
use crate::size::Scale;
use crate::text::number::decimal;

const KINDS: usize = Element::ALL.len();
/// The units: each kind's terms, then a constant for each kind, then one constant for all.
const OVERALL: usize = 2 * KINDS;
/// How far a kind, and a term within it, is expected to lie from its published weight.
const EXPECTED_CORRECTION: f64 = 0.25;
/// No weight, nor any step between two counts, falls below this share of the published one.
const LEAST_SHARE: f64 = 0.1;
/// An effort counts as at most three times its prediction, or a third, so a slip teaches little.
const LARGEST_LOG_ERROR: f64 = 1.1;
const PASSES: usize = 3;

/// Something finished: a project or a use case.
pub(super) struct Observation {
    pub parts: Vec<Part>,
    pub effort: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Terms {
    /// FUSP's, which stay in place. Learning is then a linear network on class degrees.
    Trapezoids,
    /// Terms that ANFIS moves, around the fuzzy size.
    Adaptive(Shape),
}

impl Terms {
    pub fn published(self, scale: Scale, count: u32) -> f64 {
        match self {
            Self::Trapezoids => trapezoids::weight(scale, count),
            Self::Adaptive(_) => scale.fuzzy(count),
        }
    }

    fn partition(self, scale: Scale) -> Vec<Membership> {
        match self {
            Self::Trapezoids => trapezoids::terms(scale),
            Self::Adaptive(shape) => {
                shape.partition(1.0, last_count(scale).into(), scale.classes().len() + 1)
            }
        }
    }
}

/// The centre of the last class. Beyond it the correction stays the same.
fn last_count(scale: Scale) -> u32 {
    scale.centres().last().map_or(1, |centre| centre.ceil() as u32)
}

/// Positive weights that never fall as the count rises.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weights {
    terms: Terms,
    /// For each kind, the weights of the counts from 0 to its last.
    tables: [Vec<f64>; KINDS],
}

impl Weights {
    pub fn published(terms: Terms) -> Self {
        Self::corrected(terms, |_, _| 0.0)
    }

    fn corrected(terms: Terms, correction: impl Fn(Element, u32) -> f64) -> Self {
        let table = |element: Element| {
            let (mut weight, mut before) = (0.0, 0.0);
            let next = |count| {
                let published = terms.published(element.scale(), count);
                let least = weight + LEAST_SHARE * (published - before);
                weight = f64::max(least, published * (1.0 + correction(element, count)));
                before = published;
                weight
            };
            (0..=last_count(element.scale())).map(next).collect()
        };
        Self { terms, tables: Element::ALL.map(table) }
    }

    pub fn of(&self, element: Element, count: u32) -> f64 {
        let table = &self.tables[element as usize];
        table.get(count as usize).copied().unwrap_or_else(|| {
            let last = table.len() - 1;
            let published = |count| self.terms.published(element.scale(), count);
            table[last] * published(count) / published(last as u32)
        })
    }

    pub fn total(&self, parts: &[Part]) -> f64 {
        total(parts, |element, count| self.of(element, count))
    }

    /// The learned weights give these observations the same total as the published ones, so the
    /// effort for each point is left to the caller. Every observation has points and effort.
    pub fn learn(terms: Terms, observations: &[&Observation]) -> Self {
        let published = Self::published(terms);
        if observations.len() < 2 {
            return published;
        }
        let rates: Vec<f64> =
            observations.iter().map(|seen| seen.effort / published.total(&seen.parts)).collect();
        let rate = median(&rates);
        let unit = |element: Element| {
            Unit::grid(&[terms.partition(element.scale())], Connective::Product, Order::Constant)
        };
        let constants = vec![Unit::constant(); KINDS + 1];
        let mut anfis = Anfis { units: [Element::ALL.map(unit).to_vec(), constants].concat() };
        let mut weights = published.clone();
        for _ in 0..PASSES {
            let (examples, noise) = weights.linearised(&published, observations, rate);
            anfis.train(&examples, Training { epochs: 4, step: 0.1, ridge: noise });
            weights = Self::corrected(terms, |element, count| {
                let input = [count.into()];
                let output = |unit: usize| anfis.units[unit].output(&input);
                let own = output(element as usize) + output(KINDS + element as usize);
                EXPECTED_CORRECTION * own + output(OVERALL)
            });
        }
        let sum =
            |weights: &Self| observations.iter().map(|o| weights.total(&o.parts)).sum::<f64>();
        let scale = sum(&published) / sum(&weights);
        weights.tables.iter_mut().flatten().for_each(|weight| *weight *= scale);
        weights
    }

    /// Errors are relative, while ANFIS fits sums. So each pass fits the logarithm's tangent at
    /// the current weights, as Gauss-Newton does. Also returns the variance of those errors.
    fn linearised(
        &self,
        published: &Self,
        observations: &[&Observation],
        rate: f64,
    ) -> (Examples, f64) {
        let last_counts = Element::ALL.map(|element| last_count(element.scale()));
        let mut examples = Examples::default();
        // One imagined error of 50% keeps a handful of lucky rows from passing for certainty.
        let mut squares = vec![0.25];
        for seen in observations {
            let points = self.total(&seen.parts);
            let error = (seen.effort / (rate * points)).ln();
            let error = error.clamp(-LARGEST_LOG_ERROR, LARGEST_LOG_ERROR);
            let whole = published.total(&seen.parts) / points;
            let parts = seen.parts.iter().flat_map(|&(element, count, times)| {
                let share = EXPECTED_CORRECTION * times * published.of(element, count) / points;
                let kind = element as usize;
                [(kind, [count.min(last_counts[kind]).into()], share), (KINDS + kind, [0.0], share)]
            });
            examples.push(parts.chain([(OVERALL, [0.0], whole)]), error + 1.0 - whole);
            squares.push(error * error);
        }
        (examples, mean(&squares))
    }
}

/// Sentences that set each class's learned weight beside the published one.
pub(super) fn describe(elements: &[Element], weights: &Weights) -> Vec<String> {
    let sentence = |&element: &Element| {
        let scale = element.scale();
        let list = |figure: &dyn Fn(u32) -> f64| {
            let counts = scale.centres().into_iter().map(|centre| centre as u32);
            let figures = counts.map(|count| decimal(figure(count), 1));
            figures.collect::<Vec<_>>().join(", ")
        };
        format!(
            "At {} counts of {} the weights are {} (published: {}).",
            element.name(),
            list(&f64::from),
            list(&|count| weights.of(element, count)),
            list(&|count| weights.terms.published(scale, count)),
        )
    };
    elements.iter().map(sentence).collect()
}
