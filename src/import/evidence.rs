//! What a section shows by itself of being a use case. `siblings` has the last word.

use super::item::Item;
use super::line::{Line, Origin};
use super::names;
use super::sections::Section;
use super::siblings::{SURE, Standing, Verdict, bit};
use crate::language::{BlockKind, Label, Language};
use crate::spec::{Block, Step, UseCase};
use crate::syntax::{
    Lexer, Node, NodeKind, StepLabel, is_finished, is_placeholder, is_use_case_id,
};
use crate::text::{Span, words};

/// Contents lists, empty templates and the steps of a how-to all have some marks of a use case.
pub struct Evidence<'a> {
    section: &'a Section,
    /// The section's own, from its title on.
    lines: &'a [Line],
    heading_above: Option<&'a Line>,
    block: &'a Block,
    use_case: &'a UseCase,
    language: &'a Language,
    has_picture: bool,
}

impl<'a> Evidence<'a> {
    pub fn of(item: &'a Item, section: &'a Section, lines: &'a [Line]) -> Option<Self> {
        Some(Self {
            section,
            lines: &lines[section.lines.clone()],
            heading_above: section.parent.map(|at| &lines[at]),
            block: &item.block,
            use_case: item.block.use_case()?,
            language: item.block.language,
            has_picture: item.has_picture,
        })
    }

    pub fn verdict(&self) -> Verdict {
        let (section, title) = (self.section, &self.lines[0]);
        let labels = self.labels().filter(|_| !section.is_among_tests);
        Verdict {
            standing: match self.has_steps() {
                _ if self.is_something_else() => Standing::Doubtful,
                true => self.standing_with_steps(),
                false => self.standing_without_steps(),
            },
            line: section.lines.start,
            is_numbered: !title.step_label().0.is_empty(),
            is_chapter: !self.is_declared() && self.is_chapter(),
            has_id: self.block.id().is_some(),
            is_in_own_file: section.is_in_own_file
                && !self.has_code()
                && !self.is_in_other_chapter(),
            is_declared: self.is_declared(),
            title_says_so: section.title_says_so,
            family: (section.parent, title.look(self.language)),
            labels: labels.fold(0, |all, label| all | bit(label)),
        }
    }

    /// Tests, guides and designs have roles, prerequisites and steps too. Where nothing calls a
    /// section a use case, it needs two of these: actors, an actor who acts, and other parts.
    fn is_something_else(&self) -> bool {
        if self.section.is_among_tests {
            return !self.is_spelled_out(Label::Actors) && !self.section.title_says_so;
        }
        if self.is_declared() || self.section.is_listed || self.is_spelled_out(Label::MainScenario)
        {
            return false;
        }
        let has_parts = self.has_labelled_steps() || self.marks() > 1;
        let is_started = self.is_spelled_out(Label::Actors) || self.is_triggered();
        let signs = [is_started, self.has_actor_step(), has_parts];
        signs.into_iter().filter(|&sign| sign).count() < 2
    }

    /// An operation has conditions too, but no event that sets it off.
    fn is_triggered(&self) -> bool {
        !self.use_case.preconditions.is_empty() && self.labels().any(|it| it == Label::Trigger)
    }

    /// A step is by a listed actor, or by someone whom the system answers.
    fn has_actor_step(&self) -> bool {
        let (lexer, actors) = (self.lexer(), &self.use_case.actors);
        let actions = || self.use_case.main.steps().filter(|it| lexer.is_action(it.text, actors));
        let by_system = |step: &Step| lexer.is_about_system(step.text);
        actions().any(|it| lexer.is_about(it.text, actors))
            || actions().any(by_system) && !actions().all(by_system)
    }

    fn standing_with_steps(&self) -> Standing {
        let is_bare = self.section.is_listed && !self.is_declared() && !self.has_labelled_steps();
        let is_sure = self.is_declared() || self.has_flow_of_use_case();
        let acts = |step: &Step| self.lexer().is_action(step.text, &[]);
        match self.marks() {
            0 | 1 if self.only_lists_things() => Standing::Doubtful,
            0 if is_bare && is_sure => Standing::Bare { weight: SURE },
            0 if is_sure => Standing::UseCase,
            _ if is_sure => Standing::Full,
            _ if is_bare => Standing::Bare { weight: self.use_case.main.steps().any(acts).into() },
            _ => Standing::Doubtful,
        }
    }

    /// What would be its steps are the rows of a table, or the list under a chapter's title.
    fn only_lists_things(&self) -> bool {
        if self.is_declared() || self.names_main() {
            return false;
        }
        let first = self.lines[1..].iter().find(|line| line.is_item());
        let is_table =
            first.is_some_and(|it| it.origin == Origin::Row && it.step_label().0.is_empty());
        is_table && self.marks() == 0 && !self.has_labelled_steps() || self.is_chapter()
    }

    fn has_flow_of_use_case(&self) -> bool {
        let (lexer, use_case) = (self.lexer(), self.use_case);
        let is_numbered = |step: &Step| StepLabel(lexer.slice(step.label)).number().is_some();
        let is_numbered = use_case.main.entries.first().is_some_and(is_numbered);
        let names_user = use_case.main.steps().any(|step| lexer.is_about(step.text, &[]));
        let has_verb = |step: &Step| lexer.has_verb(step.text, self.language.document.actor_verbs);
        let by_actor = names_user || use_case.main.steps().any(has_verb);
        match () {
            _ if !use_case.actors.is_empty() || self.marks() > 1 => true,
            _ if self.names_main() && (self.marks() > 0 || by_actor || is_numbered) => true,
            _ if self.has_labelled_steps() => {
                self.section.is_listed || !use_case.branches.is_empty()
            }
            _ => self.section.is_listed && (names_user || by_actor && is_numbered),
        }
    }

    fn standing_without_steps(&self) -> Standing {
        let (marks, title, has_id) = (self.marks(), self.block.title(), self.block.id().is_some());
        let is_chapter = self.is_chapter() && !has_id && marks < 2;
        if is_placeholder(title) || is_chapter || marks == 0 && self.states_requirement() {
            return Standing::Doubtful;
        }
        let is_pictured = self.has_picture && self.names_main();
        let is_sure = match self.is_declared() {
            true => marks > 0 || is_pictured || self.is_described(),
            false if is_pictured => marks > 0,
            false if marks < 2 => false,
            false => self.names_main() || !self.use_case.actors.is_empty() || self.is_triggered(),
        };
        match is_sure {
            true if !self.is_entry() => Standing::UseCase,
            // A table that traces requirements has only the numbers of use cases.
            true if has_id || title.contains(char::is_alphabetic) => Standing::Entry,
            false if self.is_blank_form() => Standing::Form,
            false if self.has_clear_title() && !title.is_empty() => self.standing_of_title(),
            _ => Standing::Doubtful,
        }
    }

    /// Under "Use cases" a plain line is one too, if it looks it or has fields below it.
    fn has_clear_title(&self) -> bool {
        let is_listed = self.section.is_listed && !self.is_declared();
        self.section.stands_out || is_listed && (self.lines[0].is_plain_title() || self.marks() > 0)
    }

    /// It has a name, and the labels of a use case with nothing after them.
    fn is_blank_form(&self) -> bool {
        let is_named = self.block.title().contains(char::is_alphabetic) && !self.is_chapter();
        is_named && self.names_main() && self.section.has(|it| it == Label::Actors)
    }

    /// For a title with at most a paragraph under it. A bare one may as well head a group.
    fn standing_of_title(&self) -> Standing {
        if self.section.is_listed && self.is_described() {
            let is_listed =
                self.heading_above.is_some_and(|it| names::is_about_use_cases(it.words()));
            return match is_listed && self.labels().any(|label| label == Label::Description) {
                true => Standing::UseCase,
                false => Standing::Brief { has_doer: self.has_doer() },
            };
        }
        let says_to_do =
            self.section.is_listed && !self.block.tree.nodes.is_empty() && !self.has_picture;
        if self.is_declared() || says_to_do { Standing::Stub } else { Standing::Doubtful }
    }

    /// Whether it is one row of a table or one item of a list, and only sums a use case up.
    fn is_entry(&self) -> bool {
        let title = &self.lines[0];
        let is_item = !title.lexed.bullet.is_empty() && !self.section.name.summary.is_empty();
        (is_item || title.origin == Origin::Record)
            && self.marks() < 2
            && self.use_case.preconditions.is_empty()
    }

    /// A paragraph under a title is a brief use case, while an entry of a list only names one.
    fn is_described(&self) -> bool {
        let tree = &self.block.tree;
        let says_something = |text| !self.language.is_nothing(text) && !is_placeholder(text);
        // The sentence under a bare "Use case 3" serves as its title.
        let is_told_in_title =
            self.section.name.title.is_empty() && is_finished(self.block.title());
        let has_text =
            is_told_in_title || tree.nodes.iter().any(|node| says_something(tree.slice(node.text)));
        let is_named = !tree.id.is_empty() || !tree.title.is_empty();
        let has_title =
            self.has_clear_title() || self.labels().next().is_some() || self.heads_sentence();
        has_text && is_named && has_title
    }

    /// Whether a plain line such as `Use case 3: Pay` stands over a sentence.
    fn heads_sentence(&self) -> bool {
        const MOST_IN_TITLE: usize = 8;
        let (tree, title) = (&self.block.tree, &self.lines[0]);
        let is_long = |text: Span| words::words(tree.slice(text)).nth(MOST_IN_TITLE).is_some();
        let is_sentence = |text: Span| is_long(text) || is_finished(tree.slice(text));
        let is_plain = title.origin == Origin::Text && title.lexed.bullet.is_empty();
        let is_one_of_many = !tree.id.is_empty() || self.section.is_listed;
        let is_title = self.section.title_says_so && is_one_of_many && !is_finished(title.words());
        is_plain && is_title && tree.nodes.first().is_some_and(|it| is_sentence(it.text))
    }

    /// The "use cases" of a library are examples of calling it.
    fn has_code(&self) -> bool {
        self.lines.iter().any(|line| line.origin == Origin::Aside)
    }

    /// Under "Actors" or "Glossary".
    fn is_in_other_chapter(&self) -> bool {
        self.heading_above.is_some_and(|above| {
            let title = above.words();
            let is_chapter = above.label().is_some() || names::is_chapter(title, self.language);
            is_chapter && !names::is_about_use_cases(title)
        })
    }

    fn is_chapter(&self) -> bool {
        let title = self.block.title();
        names::is_chapter(title, self.language) && !names::ends_with_keyword(title)
    }

    /// Whether it has a table of steps or the label of a main scenario, even with nothing under it.
    fn names_main(&self) -> bool {
        let is_main =
            |it: &Node| it.kind == NodeKind::Field(Label::MainScenario) && !it.label.is_empty();
        self.block.tree.nodes.iter().any(is_main)
            || self.lines.iter().any(|it| it.origin == Origin::Steps)
    }

    /// Whether it has this label in a spelling that means nothing else: "Actor", but not "Role".
    fn is_spelled_out(&self, label: Label) -> bool {
        let is_it = |name: &str| {
            let is_exact = self.language.label(name, BlockKind::UseCase) == Some(label);
            is_exact || label == Label::Actors && self.language.hinted_label(name) == Some(label)
        };
        let tree = &self.block.tree;
        tree.fields()
            .any(|(_, it)| it.kind == NodeKind::Field(label) && is_it(tree.slice(it.label)))
    }

    /// Whether its text opens with what an actor does, or says that it is a use case.
    fn has_doer(&self) -> bool {
        let lexer = self.lexer();
        let text = self.block.tree.nodes.iter().map(|it| it.text).find(|it| !it.is_empty());
        let tells = |it: Span| {
            lexer.is_about(it, &[])
                || names::mentions_one(lexer.slice(it))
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
}
