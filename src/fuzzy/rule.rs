use super::Membership;

/// How a rule joins its conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    /// "And", as the least degree.
    Min,
    /// "And", as the product of the degrees.
    Product,
    /// "Or", as the greatest degree.
    Max,
}

impl Connective {
    pub fn join(self, degrees: impl Iterator<Item = f64>) -> f64 {
        match self {
            Self::Min => degrees.fold(1.0, f64::min),
            Self::Product => degrees.product(),
            Self::Max => degrees.fold(0.0, f64::max),
        }
    }
}

/// The "if" of a rule: inputs, by index, each with the term that it should belong to.
#[derive(Clone, Debug, PartialEq)]
pub struct Premise {
    pub conditions: Vec<(usize, Membership)>,
    pub connective: Connective,
}

impl Premise {
    /// A premise of one condition.
    pub fn is(input: usize, term: Membership) -> Self {
        Self { conditions: vec![(input, term)], connective: Connective::Min }
    }

    pub fn strength(&self, inputs: &[f64]) -> f64 {
        self.connective.join(self.conditions.iter().map(|(at, term)| term.degree(inputs[*at])))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule<Consequent> {
    pub premise: Premise,
    pub then: Consequent,
}
