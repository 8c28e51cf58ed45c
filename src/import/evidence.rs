//! Whether a section of a document is a use case.

use super::names;
use super::sections::Section;
use super::siblings::{SURE, Standing, Verdict};
use crate::language::{BlockKind, ENGLISH, Label, Language};
use crate::spec::{Block, Step, UseCase};
use crate::syntax::{Lexer, Look, Node, NodeKind, StepLabel, is_placeholder, is_use_case_id};
use crate::text::{Span, words};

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

impl Evidence<'_> {
    pub fn verdict(&self, title: Look) -> Verdict {
        let is_template = self.is_template();
        Verdict {
            standing: if is_template { Standing::Doubtful } else { self.standing() },
            is_declared: self.is_declared(),
            title_says_so: self.section.title_says_so,
            family: (self.section.parent, title),
            labels: self.labels().fold(0, |all, label| all | 1 << label as u32),
        }
    }

    fn standing(&self) -> Standing {
        let is_bare = self.section.is_listed
            && self.has_steps()
            && !self.is_declared()
            && !self.has_labelled_steps()
            && !self.is_chapter();
        let acts = |step: &Step| self.lexer().is_action(step.text, &[]);
        let has_description = || self.labels().any(|label| label == Label::Description);
        match self.is_use_case() {
            true if is_bare && self.marks() == 0 => Standing::Bare { weight: SURE },
            true if self.has_steps() && self.marks() > 0 => Standing::Full,
            true => Standing::UseCase,
            false if is_bare => {
                Standing::Bare { weight: self.use_case.main.steps().any(acts).into() }
            }
            false if !self.is_brief() => {
                if self.is_stub() {
                    Standing::Stub
                } else {
                    Standing::Doubtful
                }
            }
            false if has_description() && self.is_right_under_heading => Standing::UseCase,
            false => Standing::Brief,
        }
    }

    fn has_steps(&self) -> bool {
        self.use_case.main.steps().next().is_some()
    }

    fn lexer(&self) -> Lexer<'_> {
        Lexer { source: &self.block.tree.text, kind: BlockKind::UseCase, language: self.language }
    }

    fn has_labelled_steps(&self) -> bool {
        self.labels().any(Label::is_main)
    }

    /// Its title is `[Name]`, or all its fields are empty.
    fn is_template(&self) -> bool {
        let is_blank = || self.block.title().is_empty() && !self.is_described();
        !self.has_steps()
            && (is_placeholder(self.block.title())
                || is_blank() && self.marks() == 0 && !self.has_picture)
    }

    fn is_brief(&self) -> bool {
        self.section.is_listed
            && self.section.stands_out
            && self.is_described()
            && !self.is_chapter()
    }

    /// A title with nothing under it but perhaps "To do". A bare one may as well head a group.
    fn is_stub(&self) -> bool {
        let has_words = !self.block.tree.nodes.is_empty();
        let is_named = !self.block.title().is_empty() && !self.is_chapter();
        self.section.stands_out
            && is_named
            && (self.is_declared() || self.section.is_listed && has_words && !self.has_picture)
    }

    /// "Use cases", "Class diagram" and "Introduction" are parts of the document.
    fn is_chapter(&self) -> bool {
        let title = self.block.title();
        let ends_title =
            |phrases| words::find_phrases(title, phrases).any(|it| it.end as usize == title.len());
        let is_in = |it: &Language| {
            ends_title(it.document.about)
                || words::strip_phrase(title, it.document.chapters).is_some()
        };
        names::is_about_use_cases(title) || is_in(self.language) || is_in(ENGLISH)
    }

    fn is_use_case(&self) -> bool {
        match self.use_case.main.steps().next() {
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

    /// The labels that have something under them.
    fn labels(&self) -> impl Iterator<Item = Label> {
        let tree = &self.block.tree;
        let is_filled = |&(at, field): &(u32, &Node)| {
            let has_value = !field.text.is_empty() || tree.children(at).next().is_some();
            !field.label.is_empty() && has_value
        };
        tree.fields().filter(is_filled).filter_map(|(_, field)| match field.kind {
            NodeKind::Field(label) => Some(label),
            _ => None,
        })
    }

    fn names_main(&self) -> bool {
        let is_main =
            |it: &Node| it.kind == NodeKind::Field(Label::MainScenario) && !it.label.is_empty();
        self.has_table_of_steps || self.block.tree.nodes.iter().any(is_main)
    }

    fn is_pictured(&self) -> bool {
        self.has_picture && self.names_main()
    }

    /// A paragraph under a title is a brief use case, while an entry of a list only names one.
    fn is_described(&self) -> bool {
        let tree = &self.block.tree;
        let says_something = |text: Span| {
            !self.language.is_nothing(tree.slice(text)) && !is_placeholder(tree.slice(text))
        };
        let has_text = tree.nodes.iter().any(|node| says_something(node.text));
        let is_named = !tree.id.is_empty() || !tree.title.is_empty();
        has_text && is_named && (self.section.stands_out || self.labels().next().is_some())
    }

    fn has_flow_of_use_case(&self) -> bool {
        let lexer = self.lexer();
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
        let has_label = self.has_labelled_steps();
        let is_likely = !self.use_case.actors.is_empty()
            || self.marks() >= 2
            || self.section.is_listed && (by_actor && (is_numbered || names_user) || has_label)
            || has_label && !self.use_case.branches.is_empty();
        self.names_main() && (self.marks() > 0 || by_actor || is_numbered)
            || is_likely && (has_label || !names::is_about_use_cases(self.block.title()))
    }
}
