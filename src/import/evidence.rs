//! Whether a section of a document is a use case.

use super::line::Line;
use super::names;
use super::sections::Section;
use super::siblings::{SURE, Standing, Verdict};
use crate::language::{BlockKind, Label, Language};
use crate::spec::{Block, Step, UseCase};
use crate::syntax::{Lexer, Node, NodeKind, StepLabel, is_placeholder, is_use_case_id};
use crate::text::Span;

/// Contents lists, empty templates and the steps of a how-to all have some marks of a use case.
pub struct Evidence<'a> {
    pub section: &'a Section,
    pub block: &'a Block,
    pub use_case: &'a UseCase,
    pub language: &'a Language,
    pub has_picture: bool,
    /// Whether it is one row of a table or one item of a list.
    pub is_entry: bool,
    pub has_table_of_steps: bool,
    /// Whether the heading right above its title is one such as "Use cases".
    pub is_right_under_heading: bool,
}

impl Evidence<'_> {
    pub fn verdict(&self, title: &Line) -> Verdict {
        let is_numbered = !title.step_label().0.is_empty();
        let is_template = self.is_template();
        Verdict {
            standing: if is_template { Standing::Doubtful } else { self.standing() },
            line: self.section.lines.start,
            is_numbered,
            is_declared: self.is_declared(),
            title_says_so: self.section.title_says_so,
            family: (self.section.parent, title.look(self.language)),
            labels: self.labels().fold(0, |all, label| all | 1 << label as u32),
        }
    }

    fn standing(&self) -> Standing {
        if self.has_steps() {
            return self.standing_with_steps();
        }
        let has_id = self.block.id().is_some();
        let is_thin = self.marks() <= 1 && self.use_case.preconditions.is_empty();
        let has_description = || self.labels().any(|label| label == Label::Description);
        match self.is_use_case() {
            _ if self.marks() == 0 && self.states_requirement() => Standing::Doubtful,
            true if self.is_entry && is_thin => Standing::Entry,
            true if self.is_chapter() && !has_id && self.marks() < 2 => Standing::Doubtful,
            true => Standing::UseCase,
            false if self.is_brief() && has_description() && self.is_right_under_heading => {
                Standing::UseCase
            }
            false if self.is_brief() => Standing::Brief { has_doer: self.has_doer() },
            false if self.is_stub() => Standing::Stub,
            false => Standing::Doubtful,
        }
    }

    fn standing_with_steps(&self) -> Standing {
        let is_bare = self.section.is_listed && !self.is_declared() && !self.has_labelled_steps();
        let acts = |step: &Step| self.lexer().is_action(step.text, &[]);
        match self.is_use_case() {
            _ if self.is_chapter()
                && !self.is_declared()
                && !self.names_main()
                && self.marks() < 2 =>
            {
                Standing::Doubtful
            }
            true if self.marks() > 0 => Standing::Full,
            true if is_bare => Standing::Bare { weight: SURE },
            true => Standing::UseCase,
            false if is_bare => {
                Standing::Bare { weight: self.use_case.main.steps().any(acts).into() }
            }
            false => Standing::Doubtful,
        }
    }

    /// Whether its text opens with what an actor does, or says that it is a use case.
    fn has_doer(&self) -> bool {
        let lexer = self.lexer();
        let text = self.block.tree.nodes.iter().map(|it| it.text).find(|it| !it.is_empty());
        let tells = |it: Span| {
            lexer.is_about(it, &[])
                || names::keyword(lexer.without_article(it)).is_some()
                || lexer.has_verb(it, self.language.document.actor_verbs)
                    && !lexer.is_about_system(it)
        };
        self.marks() > 0 || text.is_some_and(|text| lexer.sentences(text).take(2).any(tells))
    }

    /// "The system shall keep a log" is a requirement of another sort.
    fn states_requirement(&self) -> bool {
        let lexer = self.lexer();
        let mut texts =
            self.block.tree.nodes.iter().map(|it| it.text).filter(|it| !it.is_empty()).take(4);
        !self.section.title_says_so
            && texts.any(|it| lexer.is_about_system(it) && lexer.has_modal(it))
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

    fn is_chapter(&self) -> bool {
        names::is_chapter(self.block.title(), self.language)
    }

    /// A title with nothing under it but perhaps "To do". A bare one may as well head a group.
    fn is_stub(&self) -> bool {
        let has_words = !self.block.tree.nodes.is_empty();
        let is_named = !self.block.title().is_empty() && !self.is_chapter();
        self.section.stands_out
            && is_named
            && (self.is_declared() || self.section.is_listed && has_words && !self.has_picture)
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
