//! Counts what a use case says, and weighs the counts in each [`Measure`].
//!
//! A use case's size depends on its own text and on [`Rules`] alone, so it can be cached by them.

mod actors;
mod count;
mod points;
mod scale;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use actors::{Actor, Doer, MOST_ACTORS};
pub(crate) use points::{Points, Sizes};
pub use scale::Scale;

pub(crate) use crate::drivers::ByMeasure;
pub use crate::drivers::Measure;

use crate::language::Language;
use crate::spec::{ActorKind, Counting, Mention, Vocabulary};
use crate::text::Span;

/// What counting takes from the rest of the project.
#[derive(Debug)]
pub struct Rules {
    pub language: &'static Language,
    pub vocabulary: Vocabulary,
    pub counting: Counting,
}

/// An item's size, with every count traced to the words that produced it. Whatever block has one
/// is priced, planned and reported alike.
#[derive(Debug)]
pub struct Size {
    pub points: Sizes,
    /// The part still to build, where it is stated.
    pub share: Option<f64>,
    pub origin: Origin,
    pub transactions: u32,
    /// Never empty. The first is the primary actor.
    pub actors: Vec<Actor>,
    /// What USP adds up, when `origin` is `Counted`.
    pub elements: Vec<Element>,
    /// Those of the main scenario, and then those of each branch.
    pub steps: Vec<StepCount>,
    /// The names in its steps and conditions, in the order of the text.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Counted,
    /// From `Size`, or from `Transactions` alone.
    Stated,
    /// It has no main scenario yet, and is taken to be typical.
    Assumed,
}

#[derive(Clone, Copy, Debug)]
pub struct StepCount {
    pub text: Span,
    pub doer: Doer,
    /// The words that name the doer, or an entity that the step opens with. May be empty.
    pub subject: Span,
    pub starts_transaction: bool,
}

/// One thing that earns USP.
#[derive(Debug)]
pub struct Element {
    pub kind: ElementKind,
    /// The actor's name, the condition, the scenario's label or the alternative's heading.
    pub span: Span,
    /// Of a scenario or an exception.
    pub steps: u32,
    /// The entities and fields that were counted or, for a condition, the words that join it.
    pub words: Vec<Span>,
}

/// Actors and branches carry their index in the use case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    Actor(u32),
    Precondition,
    MainScenario,
    Alternative(u32),
    Exception(u32),
    Postcondition,
    BusinessRule,
}

impl Size {
    pub fn share_to_build(&self) -> f64 {
        self.share.unwrap_or(1.0)
    }

    /// The names of the actors that it lists and the glossary lacks.
    pub fn undeclared_actors(&self) -> impl Iterator<Item = Span> {
        let undeclared = self.actors.iter().filter(|actor| actor.defined.is_none());
        undeclared.map(|actor| actor.name).filter(|name| !name.is_empty())
    }

    /// What its fuzzy points are looked up by, when `origin` is `Counted`.
    pub fn counts(&self) -> impl Iterator<Item = (Scale, u32)> {
        let elements = self.elements.iter().map(|it| (it.kind.scale(), it.fuzzy_count()));
        elements.chain([(Scale::Transactions, self.transactions)])
    }
}

impl ElementKind {
    pub fn scale(self) -> Scale {
        match self {
            Self::Actor(_) => Scale::Actor,
            Self::Precondition | Self::BusinessRule | Self::Exception(_) => Scale::Condition,
            Self::MainScenario | Self::Alternative(_) => Scale::Scenario,
            Self::Postcondition => Scale::Postcondition,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Actor(_) => "actor",
            Self::Precondition => "precondition",
            Self::MainScenario => "main scenario",
            Self::Alternative(_) => "alternative",
            Self::Exception(_) => "exception",
            Self::Postcondition => "postcondition",
            Self::BusinessRule => "business rule",
        }
    }
}

impl Element {
    /// What the published tables look up.
    pub fn count(&self) -> u32 {
        let words = self.words.len() as u32;
        match self.kind.scale() {
            Scale::Scenario => self.steps + words,
            Scale::Condition => 1 + words,
            _ => words.max(1),
        }
    }

    /// For its fuzzy size an exception also counts each step after its first.
    pub fn fuzzy_count(&self) -> u32 {
        match self.kind {
            ElementKind::Exception(_) => self.count() + self.steps.saturating_sub(1),
            _ => self.count(),
        }
    }

    pub fn points(&self) -> Points {
        Points::weighed(self.kind.scale(), self.count(), self.fuzzy_count())
    }
}

/// What actors add to a project. Only UCP counts them apart from their use cases.
pub fn of_actors<T: Copy + Default>(points: T) -> ByMeasure<T> {
    ByMeasure::only(Measure::Ucp, points)
}

/// The UCP that an actor adds, once a project.
pub fn actor_points(kind: ActorKind) -> f64 {
    match kind {
        ActorKind::Api => 1.0,
        ActorKind::Protocol => 2.0,
        ActorKind::Person => 3.0,
    }
}
