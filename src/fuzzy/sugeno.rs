use super::Rule;

/// The "then" of a Sugeno rule: a constant, plus a slope for each of the first inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub constant: f64,
    pub slopes: Vec<f64>,
}

impl Linear {
    pub fn constant(constant: f64) -> Self {
        Self { constant, slopes: Vec::new() }
    }

    pub fn at(&self, inputs: &[f64]) -> f64 {
        self.constant + self.slopes.iter().zip(inputs).map(|(slope, x)| slope * x).sum::<f64>()
    }
}

/// Takagi-Sugeno inference: the mean of the rules' consequents, weighted by their strengths.
#[derive(Clone, Debug, PartialEq)]
pub struct Sugeno {
    pub rules: Vec<Rule<Linear>>,
}

impl Sugeno {
    /// `None` when no rule fires.
    pub fn infer(&self, inputs: &[f64]) -> Option<f64> {
        let (mut sum, mut total) = (0.0, 0.0);
        for rule in &self.rules {
            let strength = rule.premise.strength(inputs);
            sum += strength * rule.then.at(inputs);
            total += strength;
        }
        (total > 0.0).then(|| sum / total)
    }
}
