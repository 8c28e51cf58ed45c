//! Whether an entry opens the next branch or is a step of the open one, where no label or indent says.

use super::Entry;
use super::grouping::{DEEPEST, Group, Grouper};
use crate::language::Label;
use crate::syntax::StepLabel;

impl Grouper<'_> {
    /// `A1a.` under `A1.`, an indented `6a.` under `6.`, or `3a.` and `3b.` as the steps under a title.
    pub(super) fn is_labelled_step(&self, at: usize) -> bool {
        let (nester, entry, open) = (self.nester, &self.entries[at], self.open());
        let (own, head) = (nester.label(entry), nester.label(&open.head));
        if entry.line.is_title() {
            return false;
        }
        if StepLabel(own.stem()) == head && own.leaves_a_step() {
            return head.is_named() || entry.is_deeper_than(&open.head);
        }
        let has_steps = self.entries.get(at + 1).is_some_and(|next| {
            nester.label(next).after(own).is_some() || next.is_item() && next.is_deeper_than(entry)
        });
        match open.head.line.is_title() {
            true => !open.has_steps || !has_steps && nester.is_action(entry),
            false => !has_steps && self.runs_beside_main(entry),
        }
    }

    /// "2a. The user mistypes / 3a. The system shows a hint": one other way through steps 2 and 3.
    fn runs_beside_main(&self, entry: &Entry) -> bool {
        let (nester, open) = (self.nester, self.open());
        let lexer = &nester.lexer;
        let parts = |it: &Entry| {
            let label = nester.label(it);
            match label.leaves_a_step() {
                true => Some((label.stem().parse::<u32>().ok()?, &label.0[label.stem().len()..])),
                false => Some((label.position()?, label.stem())).filter(|_| label.is_named()),
            }
        };
        let is_next = parts(&open.last)
            .zip(parts(entry))
            .is_some_and(|(last, own)| last.0.checked_add(1) == Some(own.0) && last.1 == own.1);

        let is_whole = |it: &Entry| lexer.split_handling(it.line.text, false).is_some();
        // A first branch of step 8 would be 8a.
        let has_no_first = || {
            let is_sibling =
                |it: &Group| nester.label(&it.head).stem() == nester.label(entry).stem();
            nester.label(entry).leaves_a_step()
                && !nester.label(entry).0.ends_with(['a', 'A'])
                && !self.groups.iter().rev().take(DEEPEST).any(is_sibling)
        };
        let has_run = || {
            open.has_steps && (nester.label(entry).leaves_a_step() || nester.is_about_doer(entry))
        };
        let is_dialogue = || {
            (has_run()
                || nester.is_answer(entry)
                || nester.is_answer(&open.head) && nester.label(entry).leaves_a_step())
                && !nester.is_condition(entry)
                && !is_whole(entry)
                && !is_whole(&open.head)
        };
        is_next && (has_no_first() || is_dialogue() || lexer.control(entry.line.text).is_some())
    }

    /// A title opens a branch, unless it is a step in bold or a lesser heading inside one.
    pub(super) fn is_next_title(&self, entry: &Entry) -> bool {
        let head = &self.open().head;
        let names_sort = entry.line.label().is_some_and(Label::holds_branches);
        if names_sort && head.only_numbers_scenario() && !self.open().has_steps {
            return false;
        }
        let is_bold_step = entry.line.level == 0
            && entry.is_item()
            && !self.nester.looks_like(head, entry)
            && !self.nester.looks_like(&self.groups[0].head, entry);
        entry.line.rank() <= head.line.rank()
            && !is_bold_step
            && (entry.line.level > 0 || !entry.is_deeper_than(head))
    }

    /// For an entry that is level with the open branch's head, and has no label that decides.
    pub(super) fn is_next_head(&self, at: usize) -> bool {
        let (nester, entry, open) = (self.nester, &self.entries[at], self.open());
        let restarts = |it: &Entry| {
            nester.label(it).position() == Some(1)
                && open.first_step.is_some_and(|step| {
                    nester.label(&step).position().is_some() && !it.is_deeper_than(&step)
                })
        };
        let is_like = |head: &Entry| nester.looks_like(head, entry) && !head.line.is_title();
        if self.is_tagged_head(entry)
            || !entry.is_item()
                && open.head.line.level == 0
                && self.entries.get(at + 1).is_some_and(restarts)
        {
            return true;
        }
        if open.has_no_head {
            let is_all_ones = nester.label(&open.last).number() == Some(1);
            return (restarts(entry) || self.counts_back(entry)) && !is_all_ones
                || self.introduces_steps(at)
                || !entry.is_item()
                    && nester.is_condition(entry)
                    && nester.label(&open.head).number().is_some();
        }
        if is_like(&open.head) || is_like(&self.groups[0].head) && !open.head.line.is_title() {
            return !self.answers(at);
        }
        match (entry.line.bullet.is_empty(), entry.line.step_label.is_empty()) {
            // A bullet level with a bulleted `2a.` is its sibling, unless the steps are level too.
            (false, true) if !open.head.line.bullet.is_empty() => !nester.is_answer(entry),
            (false, false)
                if !open.head.line.bullet.is_empty()
                    && open.first_step.is_some_and(|step| step.is_deeper_than(entry)) =>
            {
                true
            }
            (false, true) => {
                open.head.is_plain() && !nester.is_condition(&open.head) && self.reads_as_head(at)
            }
            (true, true) => {
                open.has_steps
                    && entry.after_gap
                    && !open.head.line.is_title()
                    && nester.is_condition(entry)
                    && nester.label(&open.head).0.is_empty()
            }
            // A wrong label, such as `3a1.` under `2a.`, is still a step, unless it starts anew.
            _ => {
                restarts(entry)
                    && nester.label(entry).number().is_none()
                    && !nester.label(entry).stem().is_empty()
            }
        }
    }

    /// Steps that carry the numbers of those they replace: after 3, 4 and 5, a 3 opens another way.
    fn counts_back(&self, entry: &Entry) -> bool {
        let (nester, open) = (self.nester, self.open());
        let numbers = nester.label(entry).number().zip(nester.label(&open.last).number());
        let replaces_steps = nester.label(&open.head).number().is_some_and(|first| first > 1);
        replaces_steps && numbers.is_some_and(|(own, last)| own <= last)
    }

    fn is_tagged_head(&self, entry: &Entry) -> bool {
        let nester = self.nester;
        nester.is_tagged(entry)
            && (nester.tag_names_branch(entry) || nester.is_tagged(&self.groups[0].head))
    }

    /// Whether an entry that looks just like the head is a step of its branch all the same.
    fn answers(&self, at: usize) -> bool {
        let (nester, entry, open) = (self.nester, &self.entries[at], self.open());
        let (lexer, head) = (&nester.lexer, &open.head);
        let steps_differ = open
            .first_step
            .is_some_and(|step| !nester.looks_like(&step, head) || step.is_deeper_than(head));
        let number = nester.label(entry).position();
        let is_first_step = || {
            nester.label(head).position() != Some(1)
                || nester.is_action(entry) && !nester.is_action(head) && !self.reads_as_head(at)
        };
        // The `2.1` after `1.1` leaves from another step.
        let stem = StepLabel(nester.label(entry).stem());
        let has_own_stem = !stem.0.is_empty() && stem != nester.label(head);
        if number == Some(1) && !open.has_steps && !has_own_stem && is_first_step() {
            return true;
        }
        // Where each branch opens with "If", a plain sentence without one is more of the last.
        let has_clause = |it: &Entry| lexer.opens_with(it.line.text, lexer.language.clauses);
        if entry.is_plain()
            && has_clause(head)
            && !self.reads_as_head(at)
            && nester.is_about_doer(entry)
            && !entry.after_gap
        {
            return true;
        }
        let is_handled = |it: &Entry| lexer.split_handling(it.line.text, false).is_some();
        if steps_differ && entry.is_item()
            || self.reads_as_head(at)
            || !open.has_steps && is_handled(head)
        {
            return false;
        }
        let is_answer = lexer.is_about_system(entry.line.text) && nester.is_action(entry);
        match number {
            // After two branches in a row, each number is one.
            Some(_)
                if !open.has_steps
                    && self
                        .groups
                        .iter()
                        .rev()
                        .nth(1)
                        .is_some_and(|it| nester.follows(&it.head, head))
                    && has_clause(head) =>
            {
                false
            }
            Some(_) => {
                nester.follows(&open.last, entry)
                    && (open.has_steps
                        || is_answer
                        || lexer.opens_with(head.line.text, lexer.language.clauses)
                            && nester.is_action(entry))
            }
            None if entry.is_item() => nester.is_answer(entry),
            None if entry.after_gap && open.has_steps && !open.last.after_gap => false,
            None => {
                is_answer
                    || nester.is_action(entry)
                        && (open.has_steps
                            || nester.is_condition(head)
                            || nester.ends_in_colon(head))
            }
        }
    }

    fn reads_as_head(&self, at: usize) -> bool {
        let entry = &self.entries[at];
        // "[No card] The system asks for cash"
        let has_guard = self.nester.text(entry).starts_with('[')
            && self.nester.text(&self.groups.last().map_or(*entry, |it| it.head)).starts_with('[');
        has_guard || self.introduces_steps(at) || self.nester.is_condition(entry)
    }

    /// Whether the entry ends in a colon or has items indented under it.
    fn introduces_steps(&self, at: usize) -> bool {
        let (nester, entry) = (self.nester, &self.entries[at]);
        let is_under = |next: &Entry| {
            let is_lettered = nester.label(next).is_letter() && !nester.label(entry).is_letter();
            next.is_item() && (next.line.indent > entry.line.indent + 1 || is_lettered)
                || nester
                    .label(next)
                    .after(nester.label(entry))
                    .is_some_and(|mut added| added.next().is_some())
        };
        nester.ends_in_colon(entry) || self.entries.get(at + 1).is_some_and(is_under)
    }

    /// Numbered steps with no condition above them: "1. The user cancels. 2. The system stops."
    pub(super) fn starts_bare_steps(&self, at: usize) -> bool {
        let (nester, entry) = (self.nester, &self.entries[at]);
        let label = nester.label(entry);
        if label.position().is_none() || label.is_of_branch() || entry.line.is_title() {
            return false;
        }
        if label.0.contains(char::is_alphabetic) {
            return true;
        }
        // "3. The user mistypes / 1. The system warns" leaves from step 3.
        let restarts = |next: &Entry| nester.label(next).number() == Some(1);
        if label.position() != Some(1) && self.entries.get(at + 1).is_some_and(restarts) {
            return false;
        }
        let is_list = self
            .entries
            .get(at + 1)
            .is_some_and(|next| nester.looks_like(next, entry) && !self.reads_as_head(at + 1));
        let is_turn = entry.line.caption.is_some_and(|it| {
            nester.lexer.is_about(it.name, &nester.doers)
                && !nester.lexer.slice(it.name).contains(' ')
        });
        let is_one_line = !is_turn && nester.lexer.split_handling(entry.line.text, true).is_some();
        nester.is_action(entry)
            && !self.introduces_steps(at)
            && !is_one_line
            && (is_list || nester.lexer.is_about_system(entry.line.text))
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn a_number_that_goes_back_opens_another_branch() {
        check(
            "Errors:\n3. User taps twice\n4. System warns\n3. User leaves\n4. System locks",
            "Exceptions[[User taps twice | System warns] | [User leaves | System locks]]",
        );
    }

    #[test]
    fn what_the_system_reports_is_no_condition() {
        check(
            "Errors:\n2. The dock is full.\n3. System displays Dock is full.",
            "Exceptions[The dock is full.[System displays Dock is full.]]",
        );
    }

    #[test]
    fn numbered_steps_with_no_condition_are_one_branch() {
        check(
            "Alternatives:\n1. The user cancels.\n2. The system stops.",
            "Alternatives[[The user cancels. | The system stops.]]",
        );
        check(
            "Exceptions:\n1. The card is lost.\n2. Full row",
            "Exceptions[The card is lost. | Full row]",
        );
        check(
            "Exceptions:\n1. The card is lost.\n2. The system warns.",
            "Exceptions[The card is lost.[The system warns.]]",
        );
    }

    #[test]
    fn plain_lines_are_each_a_branch_unless_they_answer_the_one_above() {
        check(
            "Alternatives:\nUser pays cash\nUser leaves\nSystem stops",
            "Alternatives[User pays cash | User leaves[System stops]]",
        );
    }

    #[test]
    fn under_a_title_labels_may_number_the_steps() {
        check(
            "Errors:\n**1.0.E1 Dry**\n1. Warn\n2a. User quits\n**1.0.E2 Jam**",
            "Exceptions[Dry[Warn | User quits] | Jam]",
        );
    }

    #[test]
    fn labels_that_run_on_may_number_the_steps_of_one_branch() {
        check(
            "Errors:\n2a. The user mistypes\n3a. The system shows a hint",
            "Exceptions[The user mistypes[The system shows a hint]]",
        );
        check(
            "Errors:\nA1. The user mistypes\nA2. The system shows a hint",
            "Exceptions[The user mistypes[The system shows a hint]]",
        );
        check(
            "Errors:\n2a. Late\n3a. Bent\n3b. Lost\n4b. Ann calls",
            "Exceptions[Late | Bent | Lost[Ann calls]]",
        );
        check("Errors:\n3. The user mistypes\n1. Warn", "Exceptions[The user mistypes[Warn]]");
    }
}
