//! Whether a section of a document is a use case.

use super::names;
use super::sections::Section;
use crate::language::{BlockKind, Label, Language};
use crate::spec::{Block, UseCase};
use crate::syntax::{Lexer, NodeKind, StepLabel, is_placeholder, is_use_case_id};

/// Contents lists, empty templates and the steps of a how-to all have some marks of a use case.
pub struct Evidence<'a> {
    pub section: &'a Section,
    pub block: &'a Block,
    pub use_case: &'a UseCase,
    pub language: &'a Language,
    pub has_picture: bool,
    pub has_table_of_steps: bool,
    /// Whether the heading right above its title is one such as "Use cases".
    pub is_right_under_heading: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    UseCase,
    /// A title and a paragraph, which is a use case where the titles beside it are.
    Brief,
}

impl Evidence<'_> {
    pub fn verdict(&self) -> Option<Verdict> {
        let about = [self.language.document.about, crate::language::ENGLISH.document.about];
        let is_about = |phrases| {
            crate::text::words::find_phrases(self.block.title(), phrases)
                .any(|it| it.end as usize == self.block.title().len())
        };
        let is_brief = self.section.is_listed
            && self.section.stands_out
            && self.is_described()
            && !names::is_about_use_cases(self.block.title())
            && !about.into_iter().any(is_about);
        let has_description = self.labels().any(|label| label == Label::Description);
        match self.is_use_case() || is_brief && has_description && self.is_right_under_heading {
            true => Some(Verdict::UseCase),
            false => is_brief.then_some(Verdict::Brief),
        }
    }

    fn is_use_case(&self) -> bool {
        let is_template =
            is_placeholder(self.block.title()) && self.use_case.main.steps().next().is_none();
        match self.use_case.main.steps().next() {
            _ if is_template => false,
            Some(_) => self.is_declared() || self.has_flow_of_use_case(),
            None if self.is_declared() => {
                self.marks() > 0 || self.is_described() || self.is_pictured()
            }
            None => {
                self.is_pictured() && self.marks() > 0
                    || self.marks() >= 2 && (self.names_main() || !self.use_case.actors.is_empty())
            }
        }
    }

    fn is_declared(&self) -> bool {
        self.section.is_declared || self.block.id().is_some_and(is_use_case_id)
    }

    /// How many it has of actors, preconditions, postconditions and branches.
    fn marks(&self) -> usize {
        let use_case = self.use_case;
        let has_actors =
            use_case.actors.iter().any(|&name| !is_placeholder(self.block.slice(name)));
        let marks = [
            has_actors,
            !use_case.preconditions.is_empty(),
            !use_case.postconditions.is_empty(),
            !use_case.branches.is_empty(),
        ];
        marks.into_iter().filter(|&mark| mark).count()
    }

    fn labels(&self) -> impl Iterator<Item = Label> {
        self.block.tree.fields().filter(|(_, field)| !field.label.is_empty()).filter_map(
            |(_, field)| match field.kind {
                NodeKind::Field(label) => Some(label),
                _ => None,
            },
        )
    }

    fn names_main(&self) -> bool {
        self.has_table_of_steps || self.labels().any(|label| label == Label::MainScenario)
    }

    fn is_pictured(&self) -> bool {
        self.has_picture && self.names_main()
    }

    /// A paragraph under a title is a brief use case, while an entry of a list only names one.
    fn is_described(&self) -> bool {
        let tree = &self.block.tree;
        let says_something = |text: crate::text::Span| {
            !self.language.is_nothing(tree.slice(text)) && !is_placeholder(tree.slice(text))
        };
        let has_text = tree.nodes.iter().any(|node| says_something(node.text));
        let is_named = !tree.id.is_empty() || !tree.title.is_empty();
        has_text && is_named && (self.section.stands_out || self.labels().next().is_some())
    }

    fn has_flow_of_use_case(&self) -> bool {
        let lexer = Lexer {
            source: &self.block.tree.text,
            kind: BlockKind::UseCase,
            language: self.language,
        };
        let mut steps = self.use_case.main.steps();
        let is_numbered = self
            .use_case
            .main
            .entries
            .first()
            .is_some_and(|step| StepLabel(lexer.slice(step.label)).number().is_some());
        let by_actor = steps.any(|step| {
            lexer.is_about(step.text, &[])
                || lexer.has_verb(step.text, self.language.document.actor_verbs)
        });
        let names_user = self.use_case.main.steps().any(|step| lexer.is_about(step.text, &[]));
        let has_label = self.labels().any(Label::is_main);
        let is_likely = !self.use_case.actors.is_empty()
            || self.marks() >= 2
            || self.section.is_listed && (by_actor && (is_numbered || names_user) || has_label)
            || has_label && !self.use_case.branches.is_empty();
        self.names_main() && (self.marks() > 0 || by_actor || is_numbered)
            || is_likely && (has_label || !names::is_about_use_cases(self.block.title()))
    }
}
