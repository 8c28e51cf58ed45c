//! Whether a label or a title ends the list that it stands in, or is a part of it.

use super::candidate::{Candidate, REACH};
use super::{Entry, Shape};
use crate::language::{BlockKind, Label};
use crate::syntax::caption::starts_small;
use crate::syntax::{Caption, Lexed, Mark, is_short};

impl Candidate<'_> {
    /// A note between step 2 and step 3 does not end the main scenario, nor does a turn of a dialogue.
    pub fn is_among_steps(&self, caption: &Caption, label: Label) -> bool {
        match label {
            // A step's detail may be any word: `- Errors`.
            _ if self.entry.is_item() && !self.is_like_a_head() && self.steps_go_on() => true,
            // "Actor" over one side of a dialogue names no actors.
            Label::Actors => {
                self.is_turn(caption)
                    || caption.value.is_empty()
                        && self.is_under_head()
                        && self.entry.line.level == 0
            }
            // "Step, Action" over a pasted table, or `Steps:` under "Basic flow".
            Label::Flow if caption.tag.is_empty() && self.last_step().is_none() => {
                // `Action: pays` over `Steps:` was only a summary.
                let is_loose =
                    self.open.head.and_then(|it| it.line.caption).is_some_and(|it| !it.is_exact);
                !(is_loose && caption.is_exact && self.open.value().is_some())
            }
            Label::Flow | Label::MainScenario => self.steps_go_on(),
            // A main scenario may be nothing but sub-flows, of which the first is taken for it.
            Label::Alternatives if self.entry.line.level > 0 && self.last_step().is_none() => {
                self.is_under_head()
            }
            _ if label.holds_branches() => !caption.value.is_empty() && self.steps_go_on(),
            _ if label.holds_prose() || !caption.is_exact => {
                self.steps_go_on()
                    || self.bullets_go_on(caption)
                    || self.open.is_empty() && self.is_before_step_one()
            }
            _ => false,
        }
    }

    fn is_before_step_one(&self) -> bool {
        self.next().is_some_and(|next| {
            self.nester.label(next).number() == Some(1) && next.line.label().is_none()
        })
    }

    /// Whether the next line has the bullet and the indent of the last step.
    fn bullets_go_on(&self, caption: &Caption) -> bool {
        let is_next = |(last, next): (&Entry, &Entry)| {
            self.nester.looks_like(last, next)
                && last.line.step_label.is_empty()
                && last.line.indent == next.line.indent
        };
        !caption.value.is_empty()
            && !self.entry.is_item()
            && self.last_step().zip(self.next()).is_some_and(is_next)
    }

    /// `Clerk: stamps the form`, in a flow that is written as a dialogue.
    fn is_turn(&self, caption: &Caption) -> bool {
        let (nester, lexer) = (self.nester, &self.nester.lexer);
        let speaker = |it: &Entry| {
            it.line.caption.filter(|it| it.mark == Mark::Colon && !it.value.is_empty())
        };
        let has_spoken = |it: Caption| lexer.slice(it.name) == lexer.slice(caption.name);
        // After numbered steps, `User story:` is no speaker.
        let is_title = self.body().last().is_some_and(Entry::is_item)
            && lexer.without_article(caption.name).contains(' ')
            && !starts_small(lexer.slice(caption.value));
        let is_doer = caption.label.is_none()
            && !is_title
            && (lexer.is_about_system(caption.name) || lexer.is_about(caption.name, &nester.doers));
        let is_dialogue = self.body().last().is_none_or(|last| speaker(last).is_some());
        is_doer
            || is_dialogue
                && !caption.value.is_empty()
                && (starts_small(lexer.slice(caption.value))
                    || self.body().iter().rev().take(REACH).filter_map(speaker).any(has_spoken))
    }

    /// A branch may have a `Trigger:`, a `Flow:`, and conditions and notes of its own.
    pub fn belongs_to_branch(&self, caption: &Caption, label: Label) -> bool {
        if label.holds_branches() {
            return self.only_sounds_like_field(caption);
        }
        if label == Label::MainScenario || label.sets_figure() {
            return false;
        }
        let Some(last) = self.body().last().or(self.open.head.as_ref()) else { return false };
        let is_in_branch = self.is_under_head()
            || self.open.head.is_some_and(|head| head.line.rank() < self.entry.line.rank());
        let is_one_branch =
            self.open.head.and_then(|head| head.line.caption).is_some_and(|it| !it.tag.is_empty());
        let is_before_steps = is_one_branch
            && self.last_step().is_none()
            && self.ahead().any(|it| it.line.label() == Some(Label::Flow));
        let awaits_steps = last.line.is_title() && !self.open.is_empty()
            || self.nester.label(last).is_of_branch() && self.is_before_step_one();
        match label {
            Label::Flow => {
                self.has(Label::is_main)
                    || !self.open.is_empty()
                        && (!self.is_like_a_head()
                            || self.nester.label(last).is_of_branch()
                            || last.line.label().is_some())
            }
            Label::Trigger | Label::Description if is_in_branch || self.is_before_step_one() => {
                true
            }
            Label::Trigger if self.nester.label(last).is_of_branch() => true,
            _ if self.entry.line.level > 0 && !self.is_under_head() => false,
            _ if is_in_branch && !caption.is_exact && label.holds_conditions() => true,
            _ => {
                is_before_steps
                    || awaits_steps && is_in_branch
                    || self.branches_go_on()
                    || self.steps_go_on() && !label.is_core()
                    || self.is_repeated(caption)
            }
        }
    }

    /// "System error" under the heading "Alternative flows" is one of them.
    fn only_sounds_like_field(&self, caption: &Caption) -> bool {
        let lexer = &self.nester.lexer;
        let is_lesser =
            self.open.head.is_some_and(|head| head.line.rank() < self.entry.line.rank());
        !caption.is_exact
            && caption.tag.is_empty()
            && (self.is_under_head() || is_lesser && !self.is_like_a_head())
            && lexer.language.bare_label(lexer.slice(caption.name)).is_none()
    }

    /// Whether a line below is written as the first branch is.
    fn branches_go_on(&self) -> bool {
        let (nester, lexer) = (self.nester, &self.nester.lexer);
        let Some(first) = self.body().iter().take(REACH).find(|it| !it.is_plain()) else {
            return false;
        };
        let letters = |it: &Entry| {
            lexer.slice(it.line.step_label).chars().next().filter(char::is_ascii_alphabetic)
        };
        let is_next = |it: &Entry| match nester.label(it) {
            label if label.leaves_a_step() => true,
            label if label.is_named() => {
                nester.looks_like(it, first) && letters(it) == letters(first)
            }
            _ => it.line.level > 0 && nester.looks_like(it, first) && it.line.label().is_none(),
        };
        // `Technology variations:` has entries such as `2a.` too.
        let heads_notes =
            |it: &Entry| it.line.label() == Some(Label::Note) && nester.ends_in_colon(it);
        let is_first_note = heads_notes(self.entry) && self.next().is_some_and(is_next);
        !is_first_note && self.ahead().take_while(|it| !heads_notes(it)).any(is_next)
    }

    /// Whether a line that no table has a label for opens a field all the same.
    pub fn opens_unknown(&self) -> bool {
        let (nester, line) = (self.nester, &self.entry.line);
        if !self.could_be_label() || nester.lexer.control(line.text).is_some() {
            return false;
        }
        match self.open.shape() {
            Shape::Pairs => true,
            Shape::Values if nester.tree.kind != BlockKind::UseCase => true,
            Shape::Prose | Shape::Values => !self.is_under_head() && !self.is_first_value(),
            _ if self.is_under_head() => false,
            _ if line.level > 0 && self.open.shape() == Shape::Conditions => true,
            Shape::Conditions => {
                let is_marked =
                    line.is_title() || line.caption.is_some_and(|it| it.mark == Mark::Colon);
                !self.open.is_empty()
                    && self.is_like_a_head()
                    && !(is_marked && self.is_like_first_entry())
            }
            Shape::Main => self.ends_main_flow(),
            Shape::Branches => self.ends_branches(),
        }
    }

    /// A title, a few words and a colon, or a few words alone after a blank line.
    fn could_be_label(&self) -> bool {
        let (nester, entry) = (self.nester, self.entry);
        let is_named = |it: Caption| {
            it.is_short(nester.lexer.source)
                && !(self.open.shape().is_list() && starts_small(nester.text(entry)))
        };
        let has_room = !entry.is_item()
            || self.is_like_a_head()
                && self.last_step().is_none_or(|last| {
                    last.is_deeper_than(entry) || !nester.looks_like(last, entry)
                });
        match entry.line.caption {
            _ if nester.label(entry).is_of_branch() => false,
            _ if entry.line.level > 0 => true,
            _ if entry.line.is_title() => has_room,
            Some(caption) if caption.mark == Mark::Colon => has_room && is_named(caption),
            _ => has_room && is_short(nester.text(entry)) && self.is_bare_heading(),
        }
    }

    /// "Open points" is one, and "The system sends a receipt" is not, with or without its stop.
    fn is_bare_heading(&self) -> bool {
        let (nester, entry) = (self.nester, self.entry);
        let heads_list = self.next().is_some_and(Entry::is_item);
        let follows_its_like = self.open.shape() != Shape::Prose
            && self.body().last().is_some_and(|last| {
                last.is_plain() && !crate::syntax::is_finished(nester.text(last))
            });
        let has_room = self.open.shape() == Shape::Prose || !self.open.is_empty();
        let has_subject = nester.lexer.opens_sentence(entry.line.text)
            || nester.lexer.is_about(entry.line.text, &nester.doers)
            || nester.text(entry).split(' ').nth(2).is_some() && !self.parts_two_lists();
        let is_sentence = nester.is_action(entry) && has_subject || nester.is_condition(entry);
        let is_value = |above: &Entry| nester.ends_in_colon(above) && entry.is_deeper_than(above);
        (entry.after_gap || entry.is_item())
            && !self.body().last().is_some_and(is_value)
            && has_room
            && !is_sentence
            && (heads_list || !follows_its_like)
    }

    fn parts_two_lists(&self) -> bool {
        let is_bullet = |it: &Entry| !it.line.bullet.is_empty();
        self.open.shape() == Shape::Branches
            && self.body().first().is_some_and(is_bullet)
            && self.next().is_some_and(is_bullet)
    }

    /// The `Author`, or the bold `Clerk`, right under `Actors`.
    pub fn is_first_value(&self) -> bool {
        let is_lesser =
            |head: Entry| head.line.rank() < self.entry.line.rank() || self.is_under_head();
        self.open.shape() == Shape::Values
            && self.open.is_empty()
            && self.open.head.is_some_and(is_lesser)
    }

    /// "Scenario 2" under "Exceptions" is one of them, and so is one that only repeats its heading.
    pub fn is_branch_title(&self, caption: &Caption) -> bool {
        let tag = |it: &Caption| self.nester.lexer.slice(it.tag);
        let head = self.open.head.and_then(|head| head.line.caption);
        self.open.shape() == Shape::Branches
            && head.is_some_and(|head| head.tag.is_empty() || tag(&head) == tag(caption))
    }

    /// `Failure:` after `Success:`, or one branch's title after another's.
    fn is_like_first_entry(&self) -> bool {
        let mark =
            |it: &Entry| it.line.caption.map(|it| it.mark).filter(|&mark| mark == Mark::Colon);
        let is_like = |first: &Entry| {
            self.nester.looks_like(first, self.entry) && mark(first) == mark(self.entry)
        };
        self.body().first().is_some_and(is_like)
    }

    /// A title over more steps is a phase of the flow, or another way through it.
    fn ends_main_flow(&self) -> bool {
        let (nester, line) = (self.nester, &self.entry.line);
        let caption = line.caption.unwrap_or_default();
        // `Error log:` and `Test steps:` only sound like conditions.
        let is_label = caption.mark == Mark::Colon
            && caption.tag.is_empty()
            && !line.is_title()
            && self.is_like_a_head()
            && !nester.lexer.opens_with(line.text, nester.lexer.language.clauses);
        let is_branch =
            !is_label && nester.is_condition(self.entry) && self.next().is_some_and(Entry::is_item);
        if self.is_turn(&caption) && line.level == 0
            || self.steps_go_on()
            || self.bullets_go_on(&caption)
            || is_branch
            || self.is_next_phase()
            || self.is_step_with_details()
        {
            return false;
        }
        let is_first = self.open.is_empty() && (line.level == 0 || self.is_before_step_one());
        !is_first
            && (line.level > 0 || self.is_like_a_head() || !self.next().is_some_and(Entry::is_item))
    }

    /// The flow opened with a lesser title like this one, and steps follow.
    fn is_next_phase(&self) -> bool {
        let is_lesser = |head: Entry| head.line.rank() < self.entry.line.rank();
        self.entry.line.is_title()
            && self.open.head.is_some_and(is_lesser)
            && self.is_like_first_entry()
            && self.next().is_some_and(Entry::is_item)
    }

    /// Among steps with no numbers, "Enter the address:" and its list are one more.
    fn is_step_with_details(&self) -> bool {
        self.entry.is_plain()
            && self.entry.line.rank() == Lexed::PLAIN
            && self.body().first().is_some_and(Entry::is_plain)
            && self.last_step().is_none_or(|it| it.line.step_label.is_empty())
            && self.nester.leads_details(&self.nester.entries[self.at..])
    }

    fn ends_branches(&self) -> bool {
        let (nester, line) = (self.nester, &self.entry.line);
        let has_steps =
            self.is_before_step_one() || self.ahead().take(2).any(|next| nester.is_action(next));
        let is_tagged = nester.tag_names_branch(self.entry)
            || has_steps && line.caption.is_some_and(|it| !it.tag.is_empty());
        let is_branch = is_tagged
            || nester.is_condition(self.entry)
            || self.open.is_empty() && (line.level == 0 || self.is_before_step_one())
            || self.is_like_first_entry() && (has_steps || !line.is_title());
        let goes_on = line.level == 0 && (self.branches_go_on() || self.steps_go_on());
        let is_in_branch = line.level == 0
            && (!self.is_like_a_head() || line.caption.is_some_and(|it| self.is_turn(&it)));
        !is_branch && !goes_on && !is_in_branch
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn a_note_between_steps_does_not_end_the_flow() {
        check(
            "MSS\n1. Ask\nNote: rarely\n2. Buy\nNote: often",
            "MainScenario[Ask | Buy] Note=often",
        );
        check("MSS\n- Ask\nNote: politely\n- Buy", "MainScenario[Ask | Buy]");
        check("MSS\nStep\tAction\n1\tAsk\n2\tBuy", "MainScenario[Ask | Buy]");
        check("## MSS\n### Start\n1. Ask\n### End\n2. Buy", "MainScenario[Ask | Buy]");
    }

    #[test]
    fn a_dialogue_may_be_flush_left() {
        check(
            "MSS:\nActor: asks.\nSystem: Answers.\nActor: Pays.\nOwner: Sales",
            "MainScenario[Actor: asks. | System: Answers. | Actor: Pays.] ?Owner",
        );
    }

    #[test]
    fn a_branch_may_have_fields_of_its_own() {
        check(
            "Errors:\nE1: X\nTrigger: t (step 2)\nFlow:\n\n1. One\nResult: no\nE2: Y\n1. Two\nResult: no",
            "Exceptions[X[t (step 2) | One] | Y[Two]]",
        );
        check(
            "Errors:\n1a. X\n1a1. One\nPostconditions:\nPOST-1. Paid",
            "Exceptions[X[One]] Postconditions[Paid]",
        );
    }

    #[test]
    fn a_few_words_after_a_blank_line_are_a_heading_unless_they_are_a_sentence() {
        check(
            "Preconditions\n\nUser is known\n\nRelated things\n- x",
            "Preconditions[User is known] ?Related things[x]",
        );
        check("MSS\n1. Ask\n\nThe system answers", "MainScenario[Ask | The system answers]");
        check("MSS\n1. Ask\n\nOpen points\nNone yet.", "MainScenario[Ask] ?Open points");
    }

    #[test]
    fn a_title_like_the_first_entry_of_a_list_is_another_entry() {
        check(
            "Guarantees:\nSuccess: paid\nFailure: not",
            "Postconditions[Success: paid | Failure: not]",
        );
        check(
            "**Errors**\n**Card**\n1. One\n**Line**\n1. Two\n**Risks**\n- x",
            "Exceptions[Card[One] | Line[Two]] ?Risks[x]",
        );
    }

    #[test]
    fn a_title_or_an_outcome_may_only_sound_like_a_field() {
        check(
            "## Extensions\n### System error\n1. Stop\n### Late\n1. Wait",
            "Extensions[System error[Stop] | Late[Wait]]",
        );
        check(
            "Guarantees:\nSuccess: paid\nAlternative success: lent",
            "Postconditions[Success: paid | Alternative success: lent]",
        );
    }

    #[test]
    fn notes_after_the_branches_are_none_of_them() {
        check(
            "Errors:\n1a. Late\nTechnology and data variations:\n2a. By card",
            "Exceptions[Late] Note[By card]",
        );
        check("Errors:\n- Late\nRelated use cases\n- Pay", "Exceptions[Late] Note[Pay]");
    }
}
