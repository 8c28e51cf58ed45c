//! Fuzzy similarity between projects, after Idri and Abran.

use super::inputs::Inputs;
use crate::fuzzy::{Membership, Shape};
use crate::history::{Case, Dataset, Value};
use crate::learn::Mixture;

/// One respect in which two projects may be alike.
enum Attribute {
    /// A coordinate of a case's point, with fuzzy terms that span its past values.
    Ordered { coordinate: usize, low: f64, high: f64, terms: Vec<Membership> },
    /// A column of categories, each a crisp term.
    Category(usize),
    /// Each cluster is a term.
    Cluster(Mixture),
}

/// The terms that a value belongs to, each with its degree.
type Terms = Vec<(usize, f64)>;

/// A project in fuzzy terms, attribute by attribute.
pub struct Profile(Vec<Terms>);

pub struct Attributes {
    inputs: Inputs,
    attributes: Vec<Attribute>,
    pub names: Vec<String>,
}

impl Attributes {
    /// The size and every column that varies. Each ordered one gets this many terms.
    pub fn fit(data: &Dataset, inputs: Inputs, terms: usize, clusters: Option<Mixture>) -> Self {
        let points = inputs.points(data);
        let ordered = |coordinate: usize| {
            let values = points.iter().map(|point| point[coordinate]);
            let (low, high) = (values.clone().fold(0.0, f64::min), values.fold(0.0, f64::max));
            let terms = Shape::Trapezoid.partition(low, high, terms);
            Attribute::Ordered { coordinate, low, high, terms }
        };
        let (mut attributes, mut names) = (vec![ordered(0)], vec!["size".to_owned()]);
        let mut last_column = None;
        for (feature, coordinate) in inputs.encoder.features.iter().zip(1..) {
            if last_column.replace(feature.column) != Some(feature.column) {
                names.push(data.columns[feature.column].name.clone());
                attributes.push(match feature.category() {
                    Some(_) => Attribute::Category(feature.column),
                    None => ordered(coordinate),
                });
            }
        }
        if let Some(mixture) = clusters {
            names.push("cluster".to_owned());
            attributes.push(Attribute::Cluster(mixture));
        }
        Self { inputs, attributes, names }
    }

    pub fn profile(&self, case: &Case) -> Profile {
        let point = self.inputs.point(case);
        let terms_of = |attribute: &Attribute| match attribute {
            Attribute::Ordered { coordinate, low, high, terms } => {
                let value = point[*coordinate].clamp(*low, *high);
                held(terms.iter().map(|term| term.degree(value)))
            }
            Attribute::Category(column) => match case.values[*column] {
                Value::Category(category) => vec![(category, 1.0)],
                _ => Vec::new(),
            },
            Attribute::Cluster(mixture) => held(mixture.memberships(&point)),
        };
        Profile(self.attributes.iter().map(terms_of).collect())
    }
}

fn held(degrees: impl IntoIterator<Item = f64>) -> Terms {
    degrees.into_iter().enumerate().filter(|&(_, degree)| degree > 0.0).collect()
}

/// `max_k min(mu_k(x), mu_k(y))`
fn overlap(x: &Terms, y: &Terms) -> f64 {
    let shared = x.iter().flat_map(|a| y.iter().filter(|b| a.0 == b.0).map(|b| a.1.min(b.1)));
    shared.fold(0.0, f64::max)
}

/// How alike two projects are in each attribute, most alike first.
pub struct Comparison(Vec<Step>);

struct Step {
    attribute: u32,
    /// How much more alike they are in this attribute than in the next.
    lead: f32,
}

impl Comparison {
    pub fn of(x: &Profile, y: &Profile) -> Self {
        Self::ranking(x.0.iter().zip(&y.0).map(|(x, y)| overlap(x, y)))
    }

    fn ranking(overlaps: impl Iterator<Item = f64>) -> Self {
        let steps =
            overlaps.zip(0..).map(|(lead, attribute)| Step { attribute, lead: lead as f32 });
        let mut steps: Vec<Step> = steps.collect();
        steps.retain(|step| step.lead > 0.0);
        // The bits of positive floats are in the order of their values, and quicker to compare.
        steps.sort_unstable_by_key(|step| std::cmp::Reverse(step.lead.to_bits()));
        for next in 1..steps.len() {
            steps[next - 1].lead -= steps[next].lead;
        }
        Self(steps)
    }

    /// Yager's ordered weighted average under the quantifier `Q(r) = r^alpha`.
    /// The attributes' `shares` of importance add up to 1.
    pub fn similarity(&self, shares: &[f64], alpha: f64) -> f64 {
        // The search spends its time here, and `powf` would make it ten times as long.
        if alpha == 2.0 {
            return self.quantified(shares, |share| share * share);
        }
        self.quantified(shares, |share| share.powf(alpha))
    }

    fn quantified(&self, shares: &[f64], quantifier: impl Fn(f64) -> f64) -> f64 {
        let (mut share, mut similarity) = (0.0, 0.0);
        for step in &self.0 {
            share += shares[step.attribute as usize];
            similarity += f64::from(step.lead) * quantifier(share);
        }
        similarity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordered_weights_follow_the_quantifier() {
        let comparison = Comparison::ranking([0.5, 0.0, 1.0].into_iter());
        assert!((comparison.similarity(&[1.0 / 3.0; 3], 2.0) - 0.27778).abs() < 1e-5);
        assert!((comparison.similarity(&[1.0 / 3.0; 3], 1.0) - 0.5).abs() < 1e-9);
        // 1 x 0.5^2 + 0.5 x (1^2 - 0.5^2)
        assert_eq!(comparison.similarity(&[0.5, 0.0, 0.5], 2.0), 0.625);
    }

    #[test]
    fn values_overlap_in_the_term_that_they_share_most() {
        assert_eq!(overlap(&held([0.3, 0.7, 0.0]), &held([0.6, 0.4, 0.0])), 0.4);
        assert_eq!(overlap(&held([1.0, 0.0, 0.0]), &held([0.0, 0.4, 0.6])), 0.0);
    }
}
