//! COCOMO's drivers and size as linguistic variables, with rules drawn from finished projects.

mod rule_base;
mod variables;

use super::{BadModel, Entry, Fitted, Lack, Model, Options, Prediction};
use crate::fuzzy::{Defuzzifier, Shape};
use crate::history::{Case, Dataset, Row};
use crate::text::number::{counted, decimal};
use rule_base::{Design, Example, Inference, RuleBase};
use variables::Variables;

const LEAST_PROJECTS: usize = 10;
const RULES_SHOWN: usize = 3;

pub const MODELS: &[Entry] = &[Entry {
    name: "fuzzy-cocomo",
    summary: "Fuzzy rules over COCOMO's drivers and the size, drawn from finished projects",
    build,
}];

const SHAPES: [(&str, Shape); 5] = [
    ("gaussian", Shape::Gaussian),
    ("triangle", Shape::Triangle),
    ("trapezoid", Shape::Trapezoid),
    ("bell", Shape::Bell),
    ("sigmoid", Shape::SigmoidProduct),
];

const DEFUZZIFIERS: [(&str, Option<Defuzzifier>); 6] = [
    ("default", None),
    ("centroid", Some(Defuzzifier::Centroid)),
    ("bisector", Some(Defuzzifier::Bisector)),
    ("middle", Some(Defuzzifier::MiddleOfMaximum)),
    ("largest", Some(Defuzzifier::LargestOfMaximum)),
    ("smallest", Some(Defuzzifier::SmallestOfMaximum)),
];

fn build(options: &mut Options) -> Result<Box<dyn Model>, BadModel> {
    let mamdani = options.choice("inference", &[("sugeno", false), ("mamdani", true)])?;
    let inference = match (mamdani, options.choice("defuzzifier", &DEFUZZIFIERS)?) {
        (true, defuzzifier) => Inference::Mamdani(defuzzifier.unwrap_or(Defuzzifier::Centroid)),
        (false, None) => Inference::Sugeno,
        (false, Some(_)) => {
            let message = "Sugeno inference has no defuzzifier; add `inference=mamdani`";
            return Err(BadModel(message.to_owned()));
        }
    };
    let shape = options.choice("shape", &SHAPES)?;
    let terms = options.choice("terms", &[("5", 5), ("3", 3)])?;
    Ok(Box::new(FuzzyCocomo {
        design: Design { inference, shape, terms },
        merge: options.choice("inputs", &[("15", false), ("12", true)])?,
        multipliers: options.choice("multipliers", &[("published", true), ("none", false)])?,
        tuned: options.choice("overlap", &[("tuned", true), ("plain", false)])?,
    }))
}

#[derive(Clone, Copy)]
struct FuzzyCocomo {
    design: Design,
    merge: bool,
    /// Whether the rules correct Boehm's multipliers, or stand alone as in the paper.
    multipliers: bool,
    tuned: bool,
}

struct FittedRules {
    model: FuzzyCocomo,
    variables: Variables,
    base: RuleBase,
    data: Dataset,
}

impl FuzzyCocomo {
    /// What the rules' rate is multiplied by to give an effort.
    fn adjusted_size(&self, variables: &Variables, case: &Case) -> f64 {
        case.size * if self.multipliers { variables.multiplier(case) } else { 1.0 }
    }
}

impl Model for FuzzyCocomo {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Lack::unless_rows(data, LEAST_PROJECTS)?;
        let variables = Variables::fit(data, self.design.terms, self.merge)?;
        let example = |row: &Row| Example {
            inputs: variables.inputs(&row.case),
            target: (row.effort / self.adjusted_size(&variables, &row.case)).ln(),
        };
        let examples: Vec<Example> = data.rows.iter().map(|row| example(row)).collect();
        let base = match self.tuned {
            true => RuleBase::tuned(self.design, &examples),
            false => RuleBase::new(self.design, 1.0, examples.iter()),
        };
        Ok(Box::new(FittedRules { model: *self, variables, base, data: data.clone() }))
    }
}

impl Fitted for FittedRules {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let inferred = self.base.infer(&self.variables.inputs(case));
        let rate = inferred.unwrap_or(self.base.usual).exp();
        let warning = inferred.is_none().then(|| {
            "No rule fires, as no past project has ratings like these. The median rate is used."
                .to_owned()
        });
        let effort = rate * self.model.adjusted_size(&self.variables, case);
        Prediction { warning, ..Prediction::new(effort) }.checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let strengths = self.base.strengths(&self.variables.inputs(case));
        let total: f64 = strengths.iter().sum();
        let mut fired: Vec<_> =
            strengths.into_iter().zip(&self.base.rules).filter(|rule| rule.0 > 0.0).collect();
        fired.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut sentences = vec![format!(
            "{} give {}, with terms at {} times their plain width.",
            counted(self.data.rows.len(), "past project"),
            counted(self.base.rules.len(), "rule"),
            self.base.width,
        )];
        if self.model.multipliers {
            let multiplier = decimal(self.variables.multiplier(case), 2);
            sentences
                .push(format!("The published multipliers then scale the rate by {multiplier}."));
        }
        sentences.extend(fired.iter().take(RULES_SHOWN).map(|(strength, (terms, log_rate))| {
            format!(
                "If {}, the rate is {} {} ({:.0}% of the firing).",
                self.variables.words(terms),
                decimal(log_rate.exp(), 2),
                self.data.rate_unit(),
                100.0 * strength / total,
            )
        }));
        sentences
    }
}
