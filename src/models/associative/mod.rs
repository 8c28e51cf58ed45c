//! Fuzzy association rules, chosen by a genetic search.

mod mining;
mod partition;

use super::statistics::median;
use super::{BadModel, Entry, Fitted, Lack, Model, Options, Prediction};
use crate::fuzzy::Connective;
use crate::history::{Case, Dataset};
use crate::learn::genetic::Search;
use crate::text::number::{counted, decimal};
use mining::{Limits, Mine, Rule};
use partition::{Term, Variable};

const LEAST_PROJECTS: usize = 10;
/// How many rules a past project should fire. More add little and make the list unreadable.
const RULES_A_ROW: f64 = 4.0;

pub const MODELS: &[Entry] = &[Entry {
    name: "associative-rules",
    summary: "Fuzzy association rules, mined from finished projects and chosen by a genetic search",
    build,
}];

fn build(options: &mut Options) -> Result<Box<dyn Model>, BadModel> {
    let limits = Limits {
        support: options.number("support", 0.03, 0.0..=1.0)?,
        confidence: options.number("confidence", 0.5, 0.0..=1.0)?,
        length: options.number("length", 3, 1..=6)?,
    };
    let generations = options.number("generations", 30, 0..=500)?;
    Ok(Box::new(Associative {
        limits,
        search: Search { population: 100, generations, crossover: 0.9, mutation: 0.05 },
        classes: options.choice("classes", &[("3", 3), ("5", 5)])?,
        show_all: options.choice("show", &[("fired", false), ("all", true)])?,
    }))
}

struct Associative {
    limits: Limits,
    search: Search,
    classes: usize,
    show_all: bool,
}

struct FittedRules {
    variables: Vec<Variable>,
    /// Terms over the logarithm of effort for each unit of size.
    classes: Vec<Term>,
    rules: Vec<Rule>,
    /// The median of that logarithm.
    usual: f64,
    show_all: bool,
    data: Dataset,
}

impl Model for Associative {
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Lack::unless_rows(data, LEAST_PROJECTS)?;
        let variables = Variable::all(data);
        let targets: Vec<f64> = data.rows.iter().map(|row| row.rate().ln()).collect();
        let classes = partition::trapezoids(&targets, self.classes, |word, _| word.to_owned());
        let mine = Mine::new(data, &variables, &classes, &targets, self.limits);
        let archive = self.search.run(&mine, mine.short_rules(), seed);
        Ok(Box::new(FittedRules {
            variables,
            classes,
            rules: cooperating(&mine, archive.iter().filter_map(|kept| mine.rule(&kept.genes))),
            usual: median(&targets),
            show_all: self.show_all,
            data: data.clone(),
        }))
    }
}

/// Takes the most accurate rules first, and passes over one whose rows have enough rules already.
fn cooperating(mine: &Mine, best_first: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let mut covered = vec![0.0; mine.rows];
    let adds = |rule: &Rule| {
        let rows = mine.rows_of(&rule.conditions);
        let adds = rows.iter().any(|&(row, degree)| degree >= 0.5 && covered[row] < RULES_A_ROW);
        if adds {
            rows.iter().for_each(|&(row, degree)| covered[row] += degree);
        }
        adds
    };
    best_first.filter(adds).collect()
}

impl FittedRules {
    fn strength(&self, rule: &Rule, case: &Case) -> f64 {
        let degree = |&(at, term): &(usize, usize)| self.variables[at].degree(term, case);
        Connective::Min.join(rule.conditions.iter().map(degree))
    }

    fn sentence(&self, rule: &Rule) -> String {
        let condition = |&(at, term): &(usize, usize)| {
            format!("{} is {}", self.variables[at].name, self.variables[at].terms[term].name)
        };
        let class = &self.classes[rule.class];
        format!(
            "If {}, the rate is {}: about {} {} (support {:.0}%, confidence {:.0}%).",
            rule.conditions.iter().map(condition).collect::<Vec<_>>().join(" and "),
            class.name,
            decimal(class.centre.exp(), 2),
            self.data.rate_unit(),
            100.0 * rule.support,
            100.0 * rule.confidence,
        )
    }
}

impl Fitted for FittedRules {
    /// A rule votes for its class as far as it is confident, and for the usual rate otherwise.
    /// The usual rate also has one vote of its own, so a single faint rule decides little.
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let (mut shift, mut fired) = (0.0, 0.0);
        for rule in &self.rules {
            let strength = self.strength(rule, case);
            shift += strength * rule.confidence * (self.classes[rule.class].centre - self.usual);
            fired += strength;
        }
        let warning = (fired == 0.0)
            .then(|| "No rule fires for this project, so the median rate is used.".to_owned());
        let effort = case.size * (self.usual + shift / (fired + 1.0)).exp();
        Prediction { warning, ..Prediction::new(effort) }.checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let vote = |rule: &Rule| self.strength(rule, case) * rule.confidence;
        let mut rules: Vec<&Rule> = self.rules.iter().collect();
        rules.sort_by(|a, b| vote(b).total_cmp(&vote(a)));
        let fired = rules.partition_point(|rule| vote(rule) > 0.0);
        let summary = format!(
            "{} gave {}. This project fires {}{fired}.",
            counted(self.data.rows.len(), "past project"),
            counted(rules.len(), "rule"),
            if self.show_all && fired > 0 { "the first " } else { "" },
        );
        rules.truncate(if self.show_all { rules.len() } else { fired });
        [summary].into_iter().chain(rules.iter().map(|rule| self.sentence(rule))).collect()
    }
}
