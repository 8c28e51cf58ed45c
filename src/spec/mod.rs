//! What each block says: use cases, work, glossary entries and settings.
//!
//! Every span counts from the start of its own block.

mod flow;
mod glossary;
mod name_key;
mod plan;
mod planning;
mod problem;
mod reader;
mod settings;
mod uncounted;
mod use_case;
pub mod values;
mod vocabulary;
mod whereabouts;

pub use flow::{Branch, Flow, Sort, Step};
pub use glossary::{ActorKind, EntryKind, GlossaryEntry};
pub use name_key::NameKey;
pub use planning::{Planning, Status, Work, WorkEffort};
pub use problem::{Cause, Problem};
pub use settings::{Basis, Budget, Counting, Rate, Settings, Stated};
pub use use_case::{StatedSize, UseCase, ids_in};
pub use vocabulary::{Definitions, Guesses, Meaning, Mention, Vocabulary};

use std::sync::Arc;

use crate::language::{BlockKind, Language};
use crate::syntax::Tree;
use crate::text::{Span, words};
use reader::FieldReader;

#[derive(Debug)]
pub struct Block {
    pub tree: Tree,
    pub content: Content,
    /// Values that could not be read. Each was left out, and the rest still counts.
    pub problems: Vec<Problem>,
    pub id_key: Option<NameKey>,
    /// The project's or, in a document, that document's own.
    pub language: &'static Language,
    /// Whether it is read in place from a document, which we never change.
    pub is_from_document: bool,
    /// The `Plan for` block that overrides its planning fields.
    pub plan: Option<Arc<Block>>,
}

#[derive(Debug)]
pub enum Content {
    UseCase(Box<UseCase>),
    Work(Box<Work>),
    /// A use case that has only planning fields.
    Plan(Box<UseCase>),
    Glossary(Vec<GlossaryEntry>),
    Project(Box<Settings>),
    Preamble,
}

impl Block {
    pub fn parse(text: &str, language: &'static Language) -> Self {
        let tree = Tree::parse(text, language);
        let mut reader = FieldReader::new(&tree, language);
        let content = match tree.kind {
            BlockKind::UseCase => Content::UseCase(Box::new(use_case::read(&mut reader))),
            BlockKind::Work => Content::Work(Box::new(planning::read_work(&mut reader))),
            BlockKind::Plan => Content::Plan(Box::new(use_case::read(&mut reader))),
            BlockKind::Glossary => Content::Glossary(glossary::read(&mut reader)),
            BlockKind::Project => Content::Project(Box::new(settings::read(&mut reader))),
            BlockKind::Preamble => Content::Preamble,
        };
        let problems = reader.problems;
        let id_key = (!tree.id.is_empty()).then(|| NameKey::of(tree.slice(tree.id)));
        Self { tree, content, problems, id_key, language, is_from_document: false, plan: None }
    }

    /// An item of a document.
    pub fn of_document(text: &str, language: &'static Language) -> Self {
        Self { is_from_document: true, ..Self::parse(text, language) }
    }

    pub fn slice(&self, span: Span) -> &str {
        match self.in_plan(span).zip(self.plan.as_ref()) {
            Some((span, plan)) => plan.slice(span),
            None => self.tree.slice(span),
        }
    }

    /// The text under a span, on one line.
    pub fn prose(&self, span: Span) -> String {
        words::one_line(self.slice(span))
    }

    pub fn id(&self) -> Option<&str> {
        Some(self.slice(self.tree.id)).filter(|id| !id.is_empty())
    }

    pub fn title(&self) -> &str {
        self.slice(self.tree.title)
    }

    /// The id and the title, as lists show them.
    pub fn name(&self) -> String {
        match (self.id(), self.title()) {
            (None, "") => "(untitled)".to_owned(),
            (None, name) | (Some(name), "") => name.to_owned(),
            (Some(id), title) => format!("{id} {title}"),
        }
    }

    pub fn use_case(&self) -> Option<&UseCase> {
        match &self.content {
            Content::UseCase(use_case) => Some(use_case),
            _ => None,
        }
    }

    pub fn entries(&self) -> &[GlossaryEntry] {
        match &self.content {
            Content::Glossary(entries) => entries,
            _ => &[],
        }
    }

    /// Set for use cases and work.
    pub fn planning(&self) -> Option<&Planning> {
        match &self.content {
            Content::UseCase(use_case) => Some(&use_case.planning),
            Content::Work(work) => Some(&work.planning),
            _ => None,
        }
    }
}

/// Gives a list's spare room back: a large project keeps many thousands of them. The allocator
/// would leave most of it in place for `shrink_to_fit`.
pub(crate) fn tighten<T>(list: &mut Vec<T>) {
    if list.capacity() > list.len() {
        let mut exact = Vec::with_capacity(list.len());
        exact.append(list);
        *list = exact;
    }
}
