//! Which lines open a field, and which only look like a label.

use std::ops::Range;

use super::candidate::{Candidate, REACH};
use super::{Entry, Nester, Shape};
use crate::drivers::cocomo;
use crate::language::{BlockKind, Label};
use crate::syntax::caption::starts_small;
use crate::syntax::{Caption, Mark, is_finished};
use crate::text::Span;

/// A field's first line, and the lines under it.
#[derive(Clone, Debug)]
pub struct Section {
    /// `None` for a field that no table has.
    pub label: Option<Label>,
    /// `None` for what stands under no label: a description, or steps.
    pub head: Option<Entry>,
    pub body: Range<usize>,
}

impl Section {
    pub fn shape(&self) -> Shape {
        Shape::of(self.label)
    }

    /// The label as written. That of `Alternative flow 2` is without the 2, which is its branch's.
    pub fn name(&self) -> Option<Span> {
        let line = self.head?.line;
        Some(match line.caption.filter(|it| it.label.is_some() || it.mark == Mark::Colon) {
            Some(caption) if self.shape() == Shape::Branches && !caption.tag.is_empty() => {
                caption.name
            }
            Some(caption) => caption.whole(),
            None => line.text,
        })
    }

    /// What follows the label on its own line.
    pub fn value(&self) -> Option<Span> {
        let caption =
            self.head?.line.caption.filter(|it| it.label.is_some() || it.mark == Mark::Colon);
        caption.map(|caption| caption.value).filter(|value| !value.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.body.is_empty() && self.value().is_none()
    }
}

impl Nester<'_> {
    pub(super) fn sections(&mut self) -> Vec<Section> {
        let mut sections = Vec::with_capacity(self.entries.len() / 2 + 1);
        sections.push(Section { label: Some(Label::Description), head: None, body: 0..0 });
        for (at, entry) in self.entries.iter().enumerate() {
            let open = &sections[sections.len() - 1];
            let candidate = Candidate { nester: self, at, entry, sections: &sections, open };
            let section = candidate.opens().map(|label| Section {
                label,
                head: Some(*entry),
                body: at + 1..at + 1,
            });
            sections.extend(section);
            let open = sections.last_mut().expect("the first is never removed");
            open.body.end = at + 1;
            if open.label.is_some_and(Label::holds_actors) {
                self.add_doers(
                    open.value().filter(|_| open.body.is_empty()).unwrap_or(entry.line.text),
                );
            }
        }
        if self.tree.kind == BlockKind::UseCase {
            self.settle_flows(&mut sections);
        }
        sections
    }
}

impl Candidate<'_> {
    /// The label of the field that the line opens, if it opens one.
    fn opens(&self) -> Option<Option<Label>> {
        let caption = self.entry.line.caption;
        if caption.is_none() && !self.entry.line.is_title()
            || self.is_wrapped_word()
            || self.is_pair()
        {
            return None;
        }
        // A document's `Name` and `ID` have gone into the header. Any other is a field like any other.
        let is_ours = |it: &Caption| {
            it.is_exact || !matches!(it.label, Some(Label::UseCaseId | Label::UseCaseName))
        };
        match caption
            .filter(|it| is_ours(it) && !self.is_superfluous(it))
            .and_then(|it| Some((it, it.label?)))
        {
            // "Scenario 2", after the main one, is another way through.
            Some((caption, Label::Flow)) if !caption.tag.is_empty() && self.has(Label::is_main) => {
                let is_own = !self.is_in_appendix(Label::Flow)
                    && !self.is_listed(&caption, Label::Flow)
                    && !self.is_branch_title(&caption);
                is_own.then_some(Some(Label::Extensions))
            }
            Some((caption, label)) => self.opens_known(&caption, label).then_some(Some(label)),
            None => self.opens_unknown().then_some(None),
        }
    }

    /// Beside `Actors:` and `Main scenario:`, `Users:` and `Next steps:` are about something else.
    fn is_superfluous(&self, caption: &Caption) -> bool {
        let is_given = |is_it: fn(Label) -> bool| {
            let mut all = self.nester.entries.iter().take(8 * REACH).filter(|it| !it.is_item());
            all.any(|it| {
                it.line.caption.is_some_and(|it| it.is_exact && it.label.is_some_and(is_it))
            })
        };
        match caption.label.filter(|_| !caption.is_exact && caption.tag.is_empty()) {
            Some(Label::Actors) => is_given(|label| label == Label::Actors),
            Some(Label::Flow) if self.open.shape() != Shape::Branches => {
                self.has(Label::is_main) && is_given(Label::is_main) && self.entry.line.level == 0
            }
            _ => false,
        }
    }

    fn opens_known(&self, caption: &Caption, label: Label) -> bool {
        if self.nester.tree.kind != BlockKind::UseCase {
            return caption.mark != Mark::Dash
                && (!self.entry.is_item() || caption.mark == Mark::Colon);
        }
        let is_text = self.is_listed(caption, label)
            || self.is_indented_text(caption, label)
            || self.is_in_appendix(label)
            || label.holds_branches() && self.is_scenario_s_kind()
            || caption.mark == Mark::End && self.is_first_value() && !label.holds_steps()
            || caption.mark == Mark::End && !caption.is_exact && self.is_only_a_word(label);
        !is_text
            && match self.open.shape() {
                Shape::Main => !self.is_among_steps(caption, label),
                Shape::Branches => !self.belongs_to_branch(caption, label),
                // "Success:", "Alternative success:" and "Failure:" are all postconditions.
                Shape::Conditions if !caption.is_exact && self.is_one_outcome(caption) => false,
                Shape::Conditions if !caption.is_exact => {
                    self.is_like_a_head() || label.holds_steps()
                }
                _ => true,
            }
    }

    /// Right under the title "Scenario 2", `Exception:` only says what sort of scenario it is.
    fn is_scenario_s_kind(&self) -> bool {
        let above = &self.nester.entries[self.at.saturating_sub(1)];
        self.open.shape() == Shape::Branches
            && self.entry.line.level == 0
            && above.only_numbers_scenario()
    }

    fn is_one_outcome(&self, caption: &Caption) -> bool {
        let lexer = &self.nester.lexer;
        let is_named = |first: &Entry| first.line.caption.is_some_and(|it| it.mark == Mark::Colon);
        self.body()
            .first()
            .is_some_and(|first| is_named(first) && first.line.indent == self.entry.line.indent)
            && lexer.language.bare_label(lexer.slice(caption.name)).is_none()
    }

    /// "User" or "Result", alone on a line, is no label among labels that look otherwise.
    fn is_only_a_word(&self, label: Label) -> bool {
        let is_bare = |head: &Entry| head.line.caption.is_some_and(|it| it.mark == Mark::End);
        let heads_steps = label.holds_steps() && self.next().is_some_and(Entry::is_item);
        let text = self.nester.text(self.entry);
        let is_phrase = text.contains(' ')
            && !starts_small(text)
            && !self.open.is_empty()
            && !self.entry.is_item();
        let is_plain = !self.entry.line.is_title() && !heads_steps && !is_phrase;
        is_plain && (self.open.is_empty() || !self.heads().any(is_bare) || !self.is_like_a_head())
    }

    /// The `errors` of "The system lists the / errors" is no label.
    fn is_wrapped_word(&self) -> bool {
        let (nester, entry) = (self.nester, self.entry);
        let Some(above) = self.body().last().filter(|_| self.open.shape().is_list()) else {
            return false;
        };
        let is_awaited = || {
            !is_finished(nester.text(above))
                && (nester.lexer.breaks_off(above.line.text) || self.steps_go_on())
        };
        let is_small = starts_small(nester.lexer.slice(entry.line.content)) && !entry.is_item();
        is_small
            && !entry.after_gap
            && (above.is_item() && entry.is_deeper_than(above)
                || !nester.ends_in_colon(entry) && is_awaited())
    }

    /// Under `Cost drivers` and its like, only a setting that is not indented ends the field.
    fn is_pair(&self) -> bool {
        if self.open.shape() != Shape::Pairs {
            return false;
        }
        let has_left = self.body().first().is_some_and(|first| first.is_deeper_than(self.entry));
        let rates_team = |caption: Caption| {
            (self.open.label, caption.label) == (Some(Label::Cocomo), Some(Label::Team))
                && cocomo::is_rating_word(self.nester.lexer.slice(caption.value))
        };
        match self.entry.line.label() {
            Some(_) => {
                self.is_under_head() && !has_left || self.entry.line.caption.is_some_and(rates_team)
            }
            None => self.is_under_head() || !has_left,
        }
    }

    /// An item is an entry of its list, unless the fields are written as a list too, or it heads
    /// one of the fields that every use case has: `5. Alternative flows`.
    fn is_listed(&self, caption: &Caption, label: Label) -> bool {
        let (nester, entry) = (self.nester, self.entry);
        let is_first =
            self.open.head.is_none() && (caption.is_exact || entry.line.step_label.is_empty());
        if !entry.is_item() || entry.line.level > 0 || is_first {
            return nester.label(entry).is_of_branch();
        }
        let is_bare = caption.value.is_empty();
        let is_next_step = self.open.shape().is_list()
            && self
                .last_step()
                .is_some_and(|last| nester.follows(last, entry) && !last.is_deeper_than(entry));
        let is_sibling = |next: &Entry| {
            nester.looks_like(next, entry)
                && (nester.follows(entry, next) || !next.line.bullet.is_empty())
        };
        let heads_list = self.next().is_some_and(|next| {
            next.is_deeper_than(entry) || !is_sibling(next) && !entry.is_deeper_than(next)
        });
        let is_field = match self.open.shape() {
            _ if nester.label(entry).is_of_branch() => false,
            _ if self.is_like_a_head() && !is_next_step => true,
            _ if is_bare => {
                label.is_core()
                    && (caption.is_exact || caption.mark == Mark::Colon)
                    && (heads_list || caption.mark == Mark::Colon)
            }
            Shape::Prose | Shape::Values if self.is_in_late_list(label) => false,
            Shape::Prose | Shape::Values => {
                let is_planning = matches!(label, Label::Priority | Label::Release);
                let is_beside = !self.is_under_head() && !label.sets_figure() && caption.is_exact;
                let is_part = label.is_core() && !starts_small(nester.lexer.slice(caption.value));
                is_beside
                    || is_part && caption.is_exact
                    || is_planning && self.open.shape() == Shape::Prose
            }
            _ => false,
        };
        !is_field
    }

    /// `- Actor: wants a receipt` under `Stakeholders:`, where the actors or the steps have been given.
    fn is_in_late_list(&self, label: Label) -> bool {
        let leads_list = |head: Entry| head.is_plain() && self.nester.ends_in_colon(&head);
        self.open.head.is_some_and(leads_list) && self.has(|own| own == label || own.is_main())
    }

    /// `Status: pending` is more of the text above it, where it is indented under that.
    fn is_indented_text(&self, caption: &Caption, label: Label) -> bool {
        let is_indented = self.is_under_head() && self.entry.line.level == 0;
        let above = self.body().last();
        let is_part = label.is_core() && (caption.is_exact || label.holds_steps());
        match self.open.shape() {
            _ if !is_indented || self.open.is_empty() => false,
            // Markdown's formatters indent whatever follows an item with no blank line between.
            _ if is_part && self.is_bold_like_head() && !self.steps_go_on() => false,
            _ if caption.value.is_empty() => !caption.is_exact && !label.holds_steps(),
            Shape::Values => false,
            Shape::Prose => !is_part,
            _ if is_part => above.is_some_and(|above| self.entry.is_deeper_than(above)),
            _ => above.is_none_or(|above| !above.is_deeper_than(self.entry)),
        }
    }

    /// Under a heading such as "Acceptance tests", `Steps` and `Preconditions` are a test's.
    fn is_in_appendix(&self, label: Label) -> bool {
        let mut headings = self.sections.iter().rev().take(REACH);
        let heading = headings.find(|it| {
            it.head.is_some_and(|head| {
                head.line.level > 0 && head.line.rank() < self.entry.line.rank()
            })
        });
        let is_free = heading
            .is_some_and(|it| it.shape() == Shape::Prose && it.body.start > self.main_start());
        is_free
            && label.is_core()
            && (label.is_main()
                || self.has(|own| own == label)
                || self.entry.line.caption.is_some_and(|it| !it.is_exact))
    }

    fn main_start(&self) -> usize {
        let main =
            self.sections.iter().take(REACH).find(|it| it.shape() == Shape::Main && !it.is_empty());
        main.map_or(usize::MAX, |main| main.body.start)
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn a_scenario_may_say_what_sort_it_is() {
        check(
            "MSS\n1. Ask\n### Scenario 2\n**Exception:**\n  Dock is full\n**Steps:**\n  1. Wait",
            "MainScenario[Ask] Extensions[Exception[Dock is full | Wait]]",
        );
    }

    #[test]
    fn fields_may_be_written_as_a_list() {
        check(
            "- Actor: Clerk\n- Main flow:\n  1. Ask\n- Release: 1.0",
            "Actors=Clerk MainScenario[Ask] Release=1.0",
        );
        check(
            "1. Actors: Clerk\n2. Main flow:\na. Ask\nb. Buy\n3. Guarantees: Paid",
            "Actors=Clerk MainScenario[Ask | Buy] Postconditions[Paid]",
        );
    }

    #[test]
    fn a_numbered_heading_is_no_step() {
        check(
            "2. Actors\nClerk\n3. Basic Flow\n1. Ask\n2. Buy\n3. Errors\n1a. Late",
            "Actors[Clerk] MainScenario[Ask | Buy] Exceptions[Late]",
        );
        check(
            "MSS\n1. Show\n   - Errors\n   - Actors\n2. Actor: pays",
            "MainScenario[Show - Errors - Actors | Actor: pays]",
        );
    }

    #[test]
    fn a_wrapped_or_indented_label_is_text() {
        check(
            "MSS:\n1. Set a high\npriority\n2. List the\nerrors",
            "MainScenario[Set a high priority | List the errors]",
        );
        check(
            "Steps:\n  1. One\n     Status: more\n  2. Two\nStatus: done",
            "Flow[One Status: more | Two] Status=done",
        );
        check("Notes:\n- Size: large", "Note[Size: large]");
    }

    #[test]
    fn the_steps_of_a_test_are_not_the_use_case_s() {
        check(
            "## MSS\n1. Ask\n## Tests\n### Scenario 1\nSteps:\n1. Try",
            "MainScenario[Ask] ?Tests[Try]",
        );
    }

    #[test]
    fn a_label_means_what_the_open_field_says() {
        check(
            "Project: P\nCost drivers:\nE1: 4\nsecurity 5\nCOCOMO:\nTEAM: high\nTeam: 3",
            "CostDrivers[E1=4 | security=5] Cocomo[TEAM=high] Team=3",
        );
        check(
            "Project: P\n Attributes:\n   Language: C, mostly\n Language: en",
            "Attributes[Language=C, mostly] Language=en",
        );
        check(
            "Glossary:\nActor: A\nKind: api\nEntity: B\nFields:\n- x\n- y",
            "Actors=A[Kind=api] Entity=B[Fields[x | y]]",
        );
    }

    #[test]
    fn a_label_may_be_cut_short_misspelt_or_qualified() {
        check("MSS\n1. Ask\nAlt. flow:\n- Late", "MainScenario[Ask] Extensions[Late]");
        check("MSS\n1. Ask\n\nAlterative paths\n- Late", "MainScenario[Ask] Extensions[Late]");
        check("Preconditions for members: Paid", "Preconditions[Paid]");
        check("**MSS**\n1. Ask\n   **Extensions**: Late", "MainScenario[Ask] Extensions[Late]");
    }
}
