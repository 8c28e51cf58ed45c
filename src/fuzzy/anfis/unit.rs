use crate::fuzzy::{Connective, Membership};

/// What a rule concludes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Constant,
    /// A constant and a slope for each input.
    Linear,
}

/// A trainable Sugeno system with one rule for every combination of its inputs' terms.
///
/// Bells and Gaussians learn their place and width. Terms of other shapes stay where they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// Every term, with the input that it describes.
    terms: Vec<(usize, Membership)>,
    /// Each rule's terms, by index.
    rules: Vec<Vec<usize>>,
    connective: Connective,
    /// How many coefficients a rule has.
    width: usize,
    pub(super) coefficients: Vec<f64>,
}

/// The gradient for one term: its centre, its width and a bell's slope.
pub(super) type TermGradient = [f64; 3];

impl Unit {
    /// `inputs` holds each input's terms. Every consequent starts at 0.
    pub fn grid(inputs: &[Vec<Membership>], connective: Connective, order: Order) -> Self {
        let mut terms = Vec::new();
        let mut rules = vec![Vec::new()];
        for (input, partition) in inputs.iter().enumerate() {
            let added = terms.len()..terms.len() + partition.len();
            terms.extend(partition.iter().map(|&term| (input, term)));
            let extend = |rule: Vec<usize>| added.clone().map(move |t| [&rule[..], &[t]].concat());
            rules = rules.into_iter().flat_map(extend).collect();
        }
        let width = if order == Order::Linear { 1 + inputs.len() } else { 1 };
        Self { coefficients: vec![0.0; rules.len() * width], terms, rules, connective, width }
    }

    /// One rule with no condition: a constant to learn.
    pub fn constant() -> Self {
        Self::grid(&[], Connective::Product, Order::Constant)
    }

    /// 0 when no rule fires.
    pub fn output(&self, inputs: &[f64]) -> f64 {
        self.basis(inputs).iter().zip(&self.coefficients).map(|(x, factor)| x * factor).sum()
    }

    pub(super) fn term_count(&self) -> usize {
        self.terms.len()
    }

    fn degrees(&self, inputs: &[f64]) -> Vec<f64> {
        self.terms.iter().map(|(input, term)| term.degree(inputs[*input])).collect()
    }

    /// The rules' strengths, as shares of their sum.
    fn shares(&self, degrees: &[f64]) -> Vec<f64> {
        let strength = |rule: &Vec<usize>| self.connective.join(rule.iter().map(|&t| degrees[t]));
        let strengths: Vec<f64> = self.rules.iter().map(strength).collect();
        let total = strengths.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        strengths.into_iter().map(|strength| strength / total).collect()
    }

    fn regressors(&self, inputs: &[f64]) -> impl Iterator<Item = f64> {
        [1.0].into_iter().chain(inputs.iter().copied()).take(self.width)
    }

    /// What each coefficient is multiplied by, since the output is linear in them.
    pub(super) fn basis(&self, inputs: &[f64]) -> Vec<f64> {
        let shares = self.shares(&self.degrees(inputs));
        shares.iter().flat_map(|share| self.regressors(inputs).map(move |x| share * x)).collect()
    }

    /// Adds `scale` times the output's derivative by each term's parameters.
    pub(super) fn add_gradient(&self, inputs: &[f64], scale: f64, gradient: &mut [TermGradient]) {
        let degrees = self.degrees(inputs);
        let shares = self.shares(&degrees);
        let consequent = |rule: &[f64]| self.regressors(inputs).zip(rule).map(|(x, c)| x * c).sum();
        let consequents: Vec<f64> = self.coefficients.chunks(self.width).map(consequent).collect();
        let output: f64 = shares.iter().zip(&consequents).map(|(share, then)| share * then).sum();

        // The output's derivative by the logarithm of each degree, which never divides by zero.
        let mut pulls = vec![0.0; self.terms.len()];
        for ((rule, share), then) in self.rules.iter().zip(&shares).zip(&consequents) {
            let strength = self.connective.join(rule.iter().map(|&term| degrees[term]));
            let decides = |term: &&usize| {
                self.connective == Connective::Product || degrees[**term] == strength
            };
            for &term in rule.iter().filter(decides) {
                pulls[term] += scale * share * (then - output);
            }
        }
        for (at, (input, term)) in self.terms.iter().enumerate() {
            let derivatives = log_derivatives(term, inputs[*input], degrees[at]);
            for (sum, derivative) in gradient[at].iter_mut().zip(derivatives) {
                *sum += pulls[at] * derivative;
            }
        }
    }

    /// Moves every term's parameters by `scale` times their gradient.
    pub(super) fn shift(&mut self, gradient: &[TermGradient], scale: f64) {
        // A width or slope may halve in one step but never reaches zero.
        let positive = |value: &mut f64, by: f64| *value = (*value + scale * by).max(*value / 2.0);
        for ((_, term), [by_centre, by_width, by_slope]) in self.terms.iter_mut().zip(gradient) {
            match term {
                Membership::Gaussian { centre, sigma } => {
                    *centre += scale * by_centre;
                    positive(sigma, *by_width);
                }
                Membership::Bell { centre, width, slope } => {
                    *centre += scale * by_centre;
                    positive(width, *by_width);
                    positive(slope, *by_slope);
                }
                _ => {}
            }
        }
    }
}

fn log_derivatives(term: &Membership, x: f64, degree: f64) -> TermGradient {
    match *term {
        Membership::Gaussian { centre, sigma } => {
            let z = (x - centre) / sigma;
            [z / sigma, z * z / sigma, 0.0]
        }
        Membership::Bell { centre, width, slope } if x != centre => {
            let rest = 2.0 * (1.0 - degree);
            let distance = ((x - centre) / width).abs();
            [rest * slope / (x - centre), rest * slope / width, -rest * distance.ln()]
        }
        _ => [0.0; 3],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzzy::Shape;

    #[test]
    fn gradients_agree_with_finite_differences() {
        let inputs = [0.37, 0.81];
        for shape in [Shape::Bell, Shape::Gaussian] {
            for connective in [Connective::Product, Connective::Min] {
                let terms = [shape.partition(0.0, 1.0, 3), shape.partition(0.0, 1.0, 2)];
                let mut unit = Unit::grid(&terms, connective, Order::Linear);
                unit.coefficients = (0..18).map(|at| f64::from(at * at).sin()).collect();
                let mut gradient = [[0.0; 3]; 5];
                unit.add_gradient(&inputs, 1.0, &mut gradient);
                for (at, derivative) in gradient.as_flattened().iter().enumerate() {
                    let mut direction = [[0.0; 3]; 5];
                    direction[at / 3][at % 3] = 1.0;
                    let mut moved = unit.clone();
                    moved.shift(&direction, 1e-7);
                    let measured = (moved.output(&inputs) - unit.output(&inputs)) / 1e-7;
                    assert!((measured - derivative).abs() < 1e-4, "{shape:?} {connective:?} {at}");
                }
            }
        }
    }
}
