use super::{Membership, Rule};

/// How a fuzzy set becomes one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defuzzifier {
    Centroid,
    /// The point that halves the area.
    Bisector,
    MiddleOfMaximum,
    LargestOfMaximum,
    SmallestOfMaximum,
}

impl Defuzzifier {
    pub const ALL: [Self; 5] = [
        Self::Centroid,
        Self::Bisector,
        Self::MiddleOfMaximum,
        Self::LargestOfMaximum,
        Self::SmallestOfMaximum,
    ];

    /// `set` holds ascending points with their degrees. `None` when it is empty everywhere.
    fn apply(self, set: &[(f64, f64)]) -> Option<f64> {
        let area: f64 = set.iter().map(|(_, degree)| degree).sum();
        if area <= 0.0 {
            return None;
        }
        let height = set.iter().map(|&(_, degree)| degree).fold(0.0, f64::max);
        let mut top = set.iter().filter(|point| point.1 >= height * (1.0 - 1e-9)).map(|p| p.0);
        match self {
            Self::Centroid => Some(set.iter().map(|(x, degree)| x * degree).sum::<f64>() / area),
            Self::Bisector => {
                let mut passed = 0.0;
                set.iter().find_map(|&(x, degree)| {
                    passed += degree;
                    (passed >= area / 2.0).then_some(x)
                })
            }
            Self::MiddleOfMaximum => Some(top.clone().sum::<f64>() / top.count() as f64),
            Self::LargestOfMaximum => top.next_back(),
            Self::SmallestOfMaximum => top.next(),
        }
    }
}

/// The output variable of a Mamdani system, sampled at `points` even steps from `low` to `high`.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub terms: Vec<Membership>,
    pub low: f64,
    pub high: f64,
    pub points: usize,
}

impl Output {
    /// Cuts each term at its strength, joins the cuts by their maximum and defuzzifies the whole.
    pub fn defuzzify(&self, strengths: &[f64], method: Defuzzifier) -> Option<f64> {
        let step = (self.high - self.low) / (self.points.max(2) - 1) as f64;
        let sample = |point: usize| {
            let x = self.low + point as f64 * step;
            let fired = self.terms.iter().zip(strengths).filter(|(_, strength)| **strength > 0.0);
            (x, fired.map(|(term, strength)| term.degree(x).min(*strength)).fold(0.0, f64::max))
        };
        method.apply(&(0..self.points).map(sample).collect::<Vec<_>>())
    }
}

/// Mamdani inference with minimum implication and maximum aggregation.
#[derive(Clone, Debug, PartialEq)]
pub struct Mamdani {
    /// Each rule concludes one of the output's terms, by index.
    pub rules: Vec<Rule<usize>>,
    pub output: Output,
    pub defuzzifier: Defuzzifier,
}

impl Mamdani {
    /// `None` when no rule fires.
    pub fn infer(&self, inputs: &[f64]) -> Option<f64> {
        let mut strengths = vec![0.0_f64; self.output.terms.len()];
        for rule in &self.rules {
            strengths[rule.then] = strengths[rule.then].max(rule.premise.strength(inputs));
        }
        self.output.defuzzify(&strengths, self.defuzzifier)
    }
}
