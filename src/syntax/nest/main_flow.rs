//! The main scenario, and the branches that are written among its steps.

use super::candidate::REACH;
use super::steps::Steps;
use super::{Entry, Nester};
use crate::syntax::{Mark, NodeKind, StepLabel};

impl Nester<'_> {
    pub(super) fn main_flow(&mut self, field: u32, entries: &[Entry]) {
        let last_numbered = self.end_of_numbering(entries);
        let mut steps = Steps::under(field);
        let mut at = self.first_step(entries);
        while let Some(entry) = entries.get(at) {
            steps.takes_unnumbered = at > last_numbered;
            let branch = self.branch_length(&steps, &entries[at..]);
            if branch > 0 {
                self.branches(field, &entries[at..at + branch]);
            } else if !self.is_aside(&steps, entry) {
                self.add_step(&mut steps, entry);
            }
            at += branch.max(1);
        }
        self.note_doers(field);
    }

    /// Where the last numbered step is, or 0 where most steps have no number.
    fn end_of_numbering(&self, entries: &[Entry]) -> usize {
        let is_numbered = |entry: &Entry| self.label(entry).position().is_some();
        let Some(last) = entries.iter().rposition(is_numbered) else { return 0 };
        let level = entries[..last].iter().filter(|entry| !entry.is_deeper_than(&entries[last]));
        let (numbered, others) =
            level.fold((1, 0), |(numbered, others), entry| match is_numbered(entry) {
                true => (numbered + 1, others),
                false => (numbered, others + u32::from(self.is_action(entry))),
            });
        if entries.first().is_some_and(is_numbered) && numbered <= 2 && others > numbered {
            0
        } else {
            last
        }
    }

    /// What stands above a list introduces it, unless it is a flow with a list of details.
    fn first_step(&self, entries: &[Entry]) -> usize {
        let is_numbered_heading =
            |entry: &&Entry| entry.line.level > 0 && self.label(entry).number().is_some();
        let has_heading_steps = entries.iter().filter(is_numbered_heading).nth(1).is_some()
            && self.are_heading_steps(entries);
        let is_start =
            |entry: &Entry| entry.is_item() && (entry.line.level > 0) == has_heading_steps;
        let Some(item) = entries.iter().position(is_start) else { return 0 };
        let (first, above) = (&entries[item], &entries[..item]);
        // The flow may have a numbered title of its own: "4.0 Hire one bicycle".
        let is_title = self.label(first).number().is_none()
            && (first.line.is_title() || self.label(first).0.ends_with(".0"));
        if is_title
            && entries.get(item + 1).is_some_and(|next| self.label(next).number() == Some(1))
        {
            return item + 1;
        }
        let is_flow = |entry: &Entry| {
            let leads_steps = self.ends_in_colon(entry)
                && self.is_action(first)
                && self.lexer.sentences(entry.line.text).count() == 1;
            entry.is_plain() && !leads_steps && self.is_action(entry)
        };
        if item > 0 && self.leads_details(&entries[item - 1..]) && above.iter().all(Entry::is_plain)
        {
            return 0;
        }
        let starts_at_one = self.label(first).position() == Some(1) && above.len() < 3;
        if starts_at_one { item } else { above.iter().position(is_flow).unwrap_or(item) }
    }

    /// Whether these open with a line and its colon, bullets that are no steps, and more plain text.
    pub(super) fn leads_details(&self, entries: &[Entry]) -> bool {
        let [lead, below @ ..] = entries else { return false };
        let is_detail = |it: &&Entry| it.is_item() && it.line.step_label.is_empty();
        let details = below.iter().take(REACH).take_while(is_detail).count();
        let goes_on = |it: &Entry| {
            it.is_plain()
                && it.line.caption.is_none_or(|it| it.label.is_none() && it.mark != Mark::Colon)
        };
        self.ends_in_colon(lead)
            && details > 0
            && !self.is_action(&below[0])
            && below.get(details).is_some_and(goes_on)
    }

    /// Numbered headings are the steps, unless each has a list of numbered steps under it.
    fn are_heading_steps(&self, entries: &[Entry]) -> bool {
        let numbered = || entries.iter().filter(|entry| self.label(entry).number().is_some());
        2 * numbered().filter(|entry| entry.line.level > 0).count() >= numbered().count()
    }

    /// A phase's title, a note, or the rest of a template.
    fn is_aside(&self, steps: &Steps, entry: &Entry) -> bool {
        let is_phase = match steps.last {
            Some(last) if last.line.level > 0 => false,
            _ if entry.line.level > 0 => steps.last.is_some() || !entry.is_item(),
            _ => {
                entry.line.is_title()
                    && !entry.is_item()
                    && self.lexer.control(entry.line.text).is_none()
            }
        };
        // A paragraph to the left of the steps has left their list.
        let is_outside = entry.is_plain()
            && steps
                .last
                .is_some_and(|last| last.is_item() && last.line.indent > entry.line.indent + 4)
            && entry.after_gap
            && self.lexer.control(entry.line.text).is_none();
        is_phase || is_outside || self.is_note(steps, entry) || self.is_void(entry)
    }

    /// How many of these entries are branches, where the first opens one.
    fn branch_length(&self, steps: &Steps, rest: &[Entry]) -> usize {
        let (Some(last), [entry, below @ ..]) = (&steps.last, rest) else { return 0 };
        if self.looks_like(last, entry) && !entry.is_deeper_than(last) && entry.is_item() {
            return 0;
        }
        if self.starts_second_list(last, entry, below.first()) {
            return rest.len();
        }
        // The branch's steps may be numbered and indented just as the main ones are.
        let mut inner: Option<&Entry> = None;
        let mut is_main_step = |it| {
            if !self.looks_like(last, it) || it.is_deeper_than(last) {
                return false;
            }
            let restarts =
                self.label(it).number() == Some(1) && self.label(last).number() != Some(1);
            let goes_on =
                inner.is_some_and(|inner| self.follows(inner, it)) && !self.follows(last, it);
            inner = Some(it);
            !restarts && !goes_on
        };
        match self.opens_branch(last, entry, below.first())
            && !self.replaces_step(last, entry, below)
        {
            true => 1 + below.iter().take_while(|it| !is_main_step(it)).count(),
            false => 0,
        }
    }

    /// A title with a new step 1 under it is another way through; "System actions:" is not.
    fn starts_second_list(&self, last: &Entry, entry: &Entry, next: Option<&Entry>) -> bool {
        let restarts = |next: &Entry| {
            self.label(next).number() == Some(1)
                && self.label(last).number().is_some()
                && !next.is_deeper_than(last)
        };
        let names_side = self.lexer.is_about_system(entry.line.text)
            && entry.line.caption.is_some_and(|it| {
                it.mark == Mark::Colon
                    || it.mark == Mark::End && self.text(entry).split(' ').nth(2).is_none()
            });
        (entry.line.level > last.line.level && last.line.level == 0
            || !entry.is_deeper_than(last) && !self.label(entry).is_of_branch())
            && !names_side
            && next.is_some_and(restarts)
    }

    /// The `2a.` of "1., 2a., 2b., 3." is all the step 2 that there is.
    fn replaces_step(&self, last: &Entry, entry: &Entry, below: &[Entry]) -> bool {
        let own = StepLabel(self.label(entry).stem()).number();
        let is_due = self.label(last).number().is_some_and(|it| it.checked_add(1) == own);
        is_due
            && !self.is_condition(entry)
            && !below.iter().take(REACH).any(|it| self.label(it).number() == own)
    }

    /// `3a.` is a branch unless it only spells out step 3. So is a condition with steps of its own.
    fn opens_branch(&self, last: &Entry, entry: &Entry, next: Option<&Entry>) -> bool {
        let label = self.label(entry);
        let is_level = !entry.is_deeper_than(last);
        let has_steps = next.is_some_and(|next| {
            self.label(next).after(label).is_some() || next.is_item() && next.is_deeper_than(entry)
        });
        if label.leaves_a_step() && !self.label(last).leaves_a_step() {
            let looks_back = StepLabel(label.stem()) != self.label(last);
            return is_level
                || has_steps
                || looks_back
                || self.is_condition(entry)
                || self.text(entry).contains(": ");
        }
        if entry.line.label().is_some_and(|label| label.holds_branches()) {
            return is_level && entry.line.bullet.is_empty();
        }
        // Nested under step 2: "1. The code is wrong. 2. The system says so."
        let is_failure = || {
            crate::text::words::find_phrases(self.text(entry), self.lexer.language.failures)
                .next()
                .is_some()
        };
        let is_handled = next.is_some_and(|next| self.follows(entry, next) && self.is_action(next));
        label.position() == Some(1)
            && !is_level
            && is_handled
            && self.is_condition(entry)
            && is_failure()
            && self.lexer.split_handling(entry.line.text, false).is_none()
    }

    /// Whoever a main step opens with may act in a branch too.
    fn note_doers(&mut self, field: u32) {
        const MOST: usize = 12;
        let steps =
            self.tree.children(field).filter(|(_, node)| node.kind == NodeKind::Step).take(MOST);
        let lexer = self.lexer;
        let opening =
            |text| lexer.without_article(text).split(' ').next().map(|word| lexer.locate(word));
        self.doers.extend(steps.filter_map(|(_, step)| opening(step.text)));
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn what_stands_above_the_first_step_introduces_it() {
        check("MSS\nIt goes like this.\n1. Ask\n2. Buy", "MainScenario[Ask | Buy]");
        check("MSS\n**4.0 Hire one**\n1. Ask", "MainScenario[Ask]");
        check(
            "MSS\nThe user asks.\n- The system answers.",
            "MainScenario[The user asks. | The system answers.]",
        );
    }

    #[test]
    fn steps_may_be_headings() {
        check(
            "## MSS\n### Step 1: Ask\n- politely\n### Step 2: Buy",
            "MainScenario[Ask - politely | Buy]",
        );
    }

    #[test]
    fn a_branch_written_among_the_steps_is_still_a_branch() {
        check("MSS\n1. One\n1a. X\n1a1. Handled\n2. Two", "MainScenario[One | X[Handled] | Two]");
        check(
            "MSS\n1. One\n   1a. Name\n   1b. Age\n2. Two",
            "MainScenario[One 1a. Name 1b. Age | Two]",
        );
        check(
            "MSS\n1. One\n   1. It is wrong.\n   2. The system warns.\n2. Two",
            "MainScenario[One | It is wrong.[The system warns.] | Two]",
        );
    }

    #[test]
    fn a_second_list_is_another_way_through_unless_it_is_the_system_s_side() {
        check(
            "## MSS\n### By card\n1. Tap\n### By cash\n1. Pay",
            "MainScenario[Tap | By cash[Pay]]",
        );
        check(
            "## MSS\n**Actor actions:**\n1. Tap\n**System actions:**\n1. Opens",
            "MainScenario[Tap | Opens]",
        );
    }

    #[test]
    fn lettered_steps_may_stand_for_a_number_and_a_branch_may_count_from_one() {
        check("MSS\n1. One\n2a. Tap\n2b. Swipe", "MainScenario[One | Tap | Swipe]");
        check(
            "MSS\n1. A\n2. B\n3. C\n3a. Late\n1. X\n2. Y\n4. D",
            "MainScenario[A | B | C | Late[X | Y] | D]",
        );
    }
}
