//! Goes through one use case and counts its elements.

use std::ops::Range;

use super::actors::Cast;
use super::{
    Doer, Element, ElementKind, Measure, Origin, Points, Rules, Scale, Size, Sizes, StepCount,
    terms,
};
use crate::language::Language;
use crate::spec::{Block, Branch, Counting, Flow, Mention, Sort, UseCase, tighten};
use crate::text::{Span, words};

/// What a use case with no main scenario is taken to be.
const TYPICAL_UCP: f64 = 6.0;

struct Counter<'a> {
    source: &'a str,
    language: &'a Language,
    rules: &'a Rules,
    cast: Cast<'a>,
    steps: Vec<StepCount>,
    /// For each step, which of `mentions` are in it.
    named_in_step: Vec<Range<usize>>,
    mentions: Vec<Mention>,
    elements: Vec<Element>,
}

impl Size {
    /// `None` for a block that is no sized item.
    pub fn of(block: &Block, rules: &Rules) -> Option<Self> {
        let use_case = block.use_case()?;
        let steps = use_case.flows().map(|flow| flow.steps().count()).sum();
        let mut counter = Counter {
            source: &block.tree.text,
            language: block.language,
            rules,
            cast: Cast::new(block, &use_case.actors, block.language, &rules.vocabulary),
            steps: Vec::with_capacity(steps),
            named_in_step: Vec::with_capacity(steps),
            mentions: Vec::with_capacity(3 * steps),
            elements: Vec::new(),
        };
        counter.count(use_case, block.tree.header());
        let Counter { cast, steps, mut mentions, mut elements, .. } = counter;
        tighten(&mut elements);
        mentions.sort_unstable_by_key(|mention| mention.span);
        tighten(&mut mentions);
        let counted = steps.iter().filter(|step| step.starts_transaction).count() as u32;
        let transactions = use_case.transactions.unwrap_or(counted).max(1);
        let (origin, points) = points(use_case, &elements, transactions);
        let (share, actors) = (use_case.share, cast.actors);
        Some(Self { points, share, origin, transactions, actors, elements, steps, mentions })
    }
}

fn points(use_case: &UseCase, elements: &[Element], transactions: u32) -> (Origin, Sizes) {
    let by_transactions = Points::weighed(Scale::Transactions, transactions, transactions);
    let from_ucp = |ucp: Points| Sizes::new(|measure| ucp * measure.per_ucp());
    match use_case.size {
        Some(stated) => {
            let mut points = from_ucp(Points::exactly(stated.points / stated.measure.per_ucp()));
            points[stated.measure] = Points::exactly(stated.points);
            (Origin::Stated, points)
        }
        None if use_case.main.steps().next().is_some() => {
            let counted = |measure| match measure {
                Measure::Usp => {
                    elements.iter().fold(Points::default(), |sum, it| sum + it.points())
                }
                Measure::Ucp => by_transactions,
            };
            (Origin::Counted, Sizes::new(counted))
        }
        None if use_case.transactions.is_some() => (Origin::Stated, from_ucp(by_transactions)),
        None => (Origin::Assumed, from_ucp(Points::exactly(TYPICAL_UCP))),
    }
}

/// Whether a step ends with the system's answer: `→ The gate opens` on a line of its own, or
/// `→ The system agrees` anywhere. The arrow of `File → Save` is none.
fn is_answered(step: &str, language: &Language) -> bool {
    let Some((before, after)) = step.rsplit_once('→') else { return false };
    let subject = language.without_article(after.trim_start());
    before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
        || words::strip_phrase(subject, language.system).is_some()
}

impl Counter<'_> {
    fn count(&mut self, use_case: &UseCase, header: Span) {
        for &condition in &use_case.preconditions {
            self.condition(ElementKind::Precondition, condition, 0);
        }
        self.scenario(
            ElementKind::MainScenario,
            use_case.main_label.unwrap_or(header),
            &use_case.main,
        );
        for (index, branch) in (0..).zip(&use_case.branches) {
            self.branch(index, branch);
        }
        for &condition in &use_case.postconditions {
            let named = self.find_names(condition);
            let words = terms::entities(self.mentions[named].iter(), &self.rules.vocabulary);
            self.elements.push(Element {
                kind: ElementKind::Postcondition,
                span: condition,
                steps: 0,
                words,
            });
        }
        for &rule in &use_case.business_rules {
            self.condition(ElementKind::BusinessRule, rule, 0);
        }
        let actors: Vec<Element> =
            (0..self.cast.actors.len() as u32).map(|index| self.actor(index, header)).collect();
        self.elements.splice(0..0, actors);
    }

    fn find_names(&mut self, text: Span) -> Range<usize> {
        let start = self.mentions.len();
        self.mentions.extend(self.rules.vocabulary.mentions(self.source, text));
        start..self.mentions.len()
    }

    fn condition(&mut self, kind: ElementKind, text: Span, steps: u32) {
        let named = self.find_names(text);
        let words = terms::joints(self.source, text, &self.mentions[named], self.language);
        self.elements.push(Element { kind, span: text, steps, words });
    }

    fn branch(&mut self, index: u32, branch: &Branch) {
        if branch.heading != branch.condition {
            self.find_names(branch.heading);
        }
        match branch.sort {
            Sort::Alternative => {
                self.find_names(branch.condition);
                self.scenario(ElementKind::Alternative(index), branch.heading, &branch.flow);
            }
            Sort::Exception => {
                let steps = self.flow(&branch.flow, false);
                self.condition(ElementKind::Exception(index), branch.condition, steps);
            }
        }
    }

    fn scenario(&mut self, kind: ElementKind, span: Span, flow: &Flow) {
        let start = self.mentions.len();
        let steps = self.flow(flow, kind == ElementKind::MainScenario);
        let words = terms::entities(self.mentions[start..].iter(), &self.rules.vocabulary);
        self.elements.push(Element { kind, span, steps, words });
    }

    /// Reads each step of a flow, and returns how many there are.
    fn flow(&mut self, flow: &Flow, is_main: bool) -> u32 {
        let before = self.steps.len();
        let mut previous = None;
        for step in flow.steps() {
            let (doer, subject) = self.cast.doer(step.text);
            let starts_round_trip = match doer {
                Doer::System => is_main && previous.is_none(),
                _ => previous != Some(doer),
            };
            let starts_transaction = starts_round_trip || self.rules.counting == Counting::Steps;
            self.steps.push(StepCount { text: step.text, doer, subject, starts_transaction });
            let named = self.find_names(step.text);
            self.named_in_step.push(named);
            previous = Some(if is_answered(step.text.of(self.source), self.language) {
                Doer::System
            } else {
                doer
            });
        }
        (self.steps.len() - before) as u32
    }

    fn actor(&self, index: u32, header: Span) -> Element {
        let actor = &self.cast.actors[index as usize];
        let steps = self
            .steps
            .iter()
            .zip(&self.named_in_step)
            .map(|(step, named)| (step, &self.mentions[named.clone()]));
        let involved = steps.filter(|(step, names)| {
            index == 0
                || step.doer == Doer::Listed(index)
                || match actor.defined {
                    Some(_) => names.iter().any(|name| name.meaning.actor == actor.defined),
                    None => self.cast.names_undefined(actor, step.text),
                }
        });
        let words = terms::information(involved.flat_map(|(_, names)| names));
        Element { kind: ElementKind::Actor(index), span: actor.name.or(header), steps: 0, words }
    }
}
