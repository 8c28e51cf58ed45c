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
        classes: options.number("classes", 5, 2..=5)?,
        cover: options.number("cover", 4.0, 1.0..=1000.0)?,
        prior: options.number("prior", 0.0, 0.0..=100.0)?,
    }))
}

struct Associative {
    limits: Limits,
    search: Search,
    classes: usize,
    cover: f64,
    prior: f64,
}

struct FittedRules {
    variables: Vec<Variable>,
    /// Terms over the logarithm of effort for each unit of size.
    classes: Vec<Term>,
    rules: Vec<Rule>,
    usual: f64,
    prior: f64,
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
        let rules = cooperating(
            &mine,
            archive.iter().filter_map(|kept| mine.rule(&kept.genes)),
            self.cover,
        );
        let (usual, data) = (median(&targets), data.clone());
        Ok(Box::new(FittedRules { variables, classes, rules, usual, prior: self.prior, data }))
    }
}

/// Takes the most accurate rules first, and passes over one whose rows have enough rules already.
fn cooperating(mine: &Mine, best_first: impl Iterator<Item = Rule>, cover: f64) -> Vec<Rule> {
    let mut covered = vec![0.0; mine.rows];
    let adds = |rule: &Rule| {
        let rows = mine.rows_of(&rule.conditions);
        let adds = rows.iter().any(|&(row, degree)| degree >= 0.5 && covered[row] < cover);
        if adds {
            rows.iter().for_each(|&(row, degree)| covered[row] += degree);
        }
        adds
    };
    best_first.filter(adds).collect()
}

impl FittedRules {
    /// A rule's firing strength times its confidence.
    fn vote(&self, rule: &Rule, case: &Case) -> f64 {
        let degrees =
            rule.conditions.iter().map(|&(at, term)| self.variables[at].degree(term, case));
        Connective::Min.join(degrees) * rule.confidence
    }

    fn sentence(&self, rule: &Rule) -> String {
        let condition = |&(at, term): &(usize, usize)| {
            format!("{} is {}", self.variables[at].name, self.variables[at].terms[term].name)
        };
        let class = &self.classes[rule.class];
        format!(
            "If {}, the rate is {}: about {} {} per {} (support {:.0}%, confidence {:.0}%).",
            rule.conditions.iter().map(condition).collect::<Vec<_>>().join(" and "),
            class.name,
            decimal(class.centre.exp(), 2),
            self.data.effort_unit.name(),
            self.data.size_unit.name(),
            100.0 * rule.support,
            100.0 * rule.confidence,
        )
    }
}

impl Fitted for FittedRules {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let (mut shift, mut votes) = (0.0, 0.0);
        for rule in &self.rules {
            let vote = self.vote(rule, case);
            shift += vote * (self.classes[rule.class].centre - self.usual);
            votes += vote;
        }
        let warning = (votes == 0.0)
            .then(|| "No rule fires for this project, so the median rate is used.".to_owned());
        let effort = case.size * (self.usual + shift / (votes + self.prior + 1e-12)).exp();
        Prediction { warning, ..Prediction::new(effort) }.checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let mut fired: Vec<(f64, &Rule)> =
            self.rules.iter().map(|rule| (self.vote(rule, case), rule)).collect();
        fired.retain(|(vote, _)| *vote > 0.0);
        fired.sort_by(|a, b| b.0.total_cmp(&a.0));
        let summary = format!(
            "{} gave {}. This project fires {}.",
            counted(self.data.rows.len(), "past project"),
            counted(self.rules.len(), "rule"),
            fired.len(),
        );
        [summary].into_iter().chain(fired.iter().map(|(_, rule)| self.sentence(rule))).collect()
    }
}
