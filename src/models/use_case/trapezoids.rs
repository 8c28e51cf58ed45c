//! The USP papers' own ways to soften the steps between classes.

use crate::fuzzy::{Defuzzifier, Mamdani, Membership, Output, Premise, Rule};
use crate::size::Scale;

/// A term a class. Its plateau runs from its lowest count halfway to the next class's.
pub fn terms(scale: Scale) -> Vec<Membership> {
    let mut limits: Vec<f64> = scale.classes().iter().map(|class| class.0.into()).collect();
    limits.push(f64::INFINITY);
    let midpoint = |class: usize| limits[class].midpoint(limits[class + 1]);
    let term = |class: usize| {
        let (foot, top) = match class {
            0 => (f64::NEG_INFINITY, f64::NEG_INFINITY),
            _ => (midpoint(class - 1), limits[class]),
        };
        Membership::Trapezoid(foot, top, midpoint(class), limits[class + 1])
    };
    (0..scale.classes().len()).map(term).collect()
}

/// FUSP's weight: the classes' weights, mixed by the count's degree in each.
pub fn weight(scale: Scale, count: u32) -> f64 {
    let degrees = terms(scale).into_iter().map(|term| term.degree(count.into()));
    degrees.zip(scale.classes()).map(|(degree, (_, weight))| degree * weight).sum()
}

/// NFUSP's system, which concludes a triangle at each class's weight. `weights` must ascend.
pub fn mamdani(scale: Scale, weights: &[f64]) -> Mamdani {
    let last = weights.len() - 1;
    let triangle = |class: usize| {
        let (below, above) = (weights[class.saturating_sub(1)], weights[last.min(class + 1)]);
        Membership::Triangle(below, weights[class], above)
    };
    let rule = |(class, term)| Rule { premise: Premise::is(0, term), then: class };
    Mamdani {
        rules: terms(scale).into_iter().enumerate().map(rule).collect(),
        output: Output {
            terms: (0..=last).map(triangle).collect(),
            low: weights[0],
            high: weights[last],
            points: 101,
        },
        defuzzifier: Defuzzifier::Centroid,
    }
}
