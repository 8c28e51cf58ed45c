//! A use case as it was recognised, before it is written as `.req` text.

use super::outline::Side;
use crate::language::Label;

#[derive(Clone, Debug, Default)]
pub struct UseCase {
    pub id: String,
    pub title: String,
    /// The primary actor comes first.
    pub actors: Vec<String>,
    /// All but the flows and the actors.
    pub fields: Vec<Field>,
    pub main: Vec<Step>,
    pub branches: Vec<Branch>,
    /// What has no place in the language, and is kept as comments.
    pub remarks: Vec<String>,
    pub has_picture: bool,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// `None` for a label that no table has.
    pub label: Option<Label>,
    pub written: String,
    pub entries: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    /// As the document numbers it.
    pub label: String,
    pub text: String,
    pub details: Vec<String>,
    pub(super) side: Option<Side>,
    /// A control phrase that the document gives no number.
    pub is_unnumbered: bool,
}

#[derive(Clone, Debug)]
pub struct Branch {
    /// `Alternatives`, `Exceptions` or `Extensions`.
    pub section: Label,
    /// As in the document. Empty when there is none.
    pub label: String,
    pub heading: String,
    /// Its condition, where the heading is only a title.
    pub trigger: String,
    pub steps: Vec<Step>,
}

impl Step {
    pub fn number(&self) -> Option<u32> {
        self.label.parse().ok()
    }

    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

impl UseCase {
    /// Those of the main scenario, and then those of each branch.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.main.iter().chain(self.branches.iter().flat_map(|branch| &branch.steps))
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.id, self.title).trim().to_owned()
    }
}
