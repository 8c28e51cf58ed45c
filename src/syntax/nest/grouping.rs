//! Which entries open a branch, and which branch each of the others belongs to. Where labels do not
//! say, the first branch shows how the author introduces the rest.

use super::{Entry, Nester};
use crate::language::Label;
use crate::syntax::{Mark, Segment};

/// How many branches back one is looked for, which also bounds how deeply they nest.
pub const DEEPEST: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Head,
    /// In the branch with this index.
    Under(usize),
    Aside,
}

/// A branch's first entry, and what is known of those under it.
#[derive(Clone, Copy)]
pub struct Group {
    pub head: Entry,
    /// Whether the first entry is a step, and no condition.
    pub has_no_head: bool,
    pub has_steps: bool,
    /// The indexes of the first and last item under it, or 0.
    pub first_item: usize,
    pub last_item: usize,
    pub first_step: Option<Entry>,
    pub last: Entry,
}

pub struct Grouper<'a> {
    pub nester: &'a Nester<'a>,
    pub entries: &'a [Entry],
    pub groups: Vec<Group>,
    /// The branch's own `Postconditions:` or the like, while a list may follow it.
    own_field: Option<&'a Entry>,
}

impl Nester<'_> {
    pub(super) fn group(&self, entries: &[Entry]) -> (Vec<Group>, Vec<Place>) {
        let mut grouper = Grouper { nester: self, entries, groups: Vec::new(), own_field: None };
        let places = (0..entries.len()).map(|at| grouper.add(at)).collect();
        (grouper.groups, places)
    }

    /// `Alt 1: Lost`, `Scenario B - Late`
    pub(super) fn is_tagged(&self, entry: &Entry) -> bool {
        let is_set_off = |mark| matches!(mark, Mark::Colon | Mark::Dash | Mark::End);
        let caption = entry.line.caption.filter(|it| !it.tag.is_empty() && is_set_off(it.mark));
        caption.is_some_and(|it| self.lexer.slice(it.name).split(' ').nth(2).is_none())
            && !self.is_action(entry)
    }

    /// `Case 2: Late` and `Scenario 2` do, while `US 4.1` and `Version 1.0` after the last branch do not.
    pub(super) fn tag_names_branch(&self, entry: &Entry) -> bool {
        let is_hinted = |name| self.lexer.language.hinted_label(self.lexer.slice(name)).is_some();
        entry
            .line
            .caption
            .is_some_and(|it| !it.tag.is_empty() && (!it.value.is_empty() || is_hinted(it.name)))
    }

    /// A field inside a branch, such as its `Trigger:`, `Flow:` or `Result:`.
    pub(super) fn is_own_field(&self, entry: &Entry) -> bool {
        let is_field =
            |label: Label| label.holds_prose() || label.holds_conditions() || label == Label::Flow;
        let caption =
            entry.line.caption.filter(|it| it.tag.is_empty() && it.label.is_some_and(is_field));
        let is_bare = caption.is_some_and(|it| it.value.is_empty());
        caption.is_some()
            && (entry.line.step_label.is_empty() || is_bare && !self.label(entry).is_of_branch())
    }
}

impl Grouper<'_> {
    fn add(&mut self, at: usize) -> Place {
        let (nester, entry) = (self.nester, &self.entries[at]);
        let place = self.place(at);
        let is_field = nester.is_own_field(entry);
        match place {
            Place::Head => {
                let has_no_head = self.starts_bare_steps(at);
                let first_step = has_no_head.then_some(*entry);
                let (head, last, has_steps) = (*entry, *entry, has_no_head);
                self.groups.push(Group {
                    head,
                    has_no_head,
                    has_steps,
                    first_item: 0,
                    last_item: 0,
                    first_step,
                    last,
                });
            }
            Place::Under(index) if !is_field && nester.lexer.control(entry.line.text).is_none() => {
                let group = &mut self.groups[index];
                (group.has_steps, group.last) = (true, *entry);
                if entry.is_item() {
                    group.first_step.get_or_insert(*entry);
                    group.first_item = if group.first_item == 0 { at } else { group.first_item };
                    group.last_item = at;
                }
            }
            _ => {}
        }
        if place != Place::Aside {
            let holds_list =
                |label| !matches!(label, Label::Flow | Label::Trigger | Label::Description);
            let is_open = entry
                .line
                .caption
                .is_some_and(|it| it.value.is_empty() && it.label.is_some_and(holds_list));
            self.own_field = (is_field && is_open).then_some(entry);
        }
        place
    }

    fn place(&self, at: usize) -> Place {
        let (nester, entry) = (self.nester, &self.entries[at]);
        let has_label = nester.label(entry).is_of_branch();
        if nester.is_void(entry) && !(has_label && self.has_steps_below(at))
            || self.heads_nothing(at)
            || self.only_introduces(at)
            || self.is_told_again(at)
        {
            return Place::Aside;
        }
        let Some(last) = self.groups.len().checked_sub(1) else {
            let is_remark =
                nester.is_own_field(entry) && entry.line.label() != Some(Label::Trigger);
            return if is_remark { Place::Aside } else { Place::Head };
        };
        if let Some(owner) = self.owner_by_label(entry) {
            return Place::Under(owner);
        }
        let is_head = match () {
            _ if has_label => !self.is_labelled_step(at),
            _ if nester.is_own_field(entry) => {
                entry.line.label() == Some(Label::Trigger) && self.groups[last].has_steps
            }
            _ if nester.lexer.control(entry.line.text).is_some() => false,
            _ if self.is_in_own_field(entry) => return Place::Aside,
            _ if self.is_reply(entry) => false,
            _ if entry.line.is_title() => self.is_next_title(entry),
            _ => self.enclosing(entry).is_none() && self.is_next_head(at),
        };
        if is_head { Place::Head } else { Place::Under(self.enclosing(entry).unwrap_or(last)) }
    }

    /// Some templates mark the actor's steps with `→` and the system's replies with `←`.
    fn is_reply(&self, entry: &Entry) -> bool {
        matches!(self.nester.lexer.slice(entry.line.bullet), "←" | "<-")
    }

    pub fn open(&self) -> &Group {
        &self.groups[self.groups.len() - 1]
    }

    fn has_steps_below(&self, at: usize) -> bool {
        self.entries.get(at + 1).is_some_and(|next| !self.nester.label(next).is_of_branch())
    }

    /// `Alternative flow A:` over "None", or a "Scenario 1" that turns out to be the main one.
    fn heads_nothing(&self, at: usize) -> bool {
        let is_bare = |it: &Entry| it.line.text.is_empty() || it.only_numbers_scenario();
        match &self.entries[at..] {
            [head, only] if self.nester.is_void(only) => head.line.text.is_empty(),
            [head, only] => is_bare(head) && only.only_numbers_scenario(),
            rest => matches!(rest, [only] if only.only_numbers_scenario()),
        }
    }

    /// "These may happen at any time:", or a heading over the headings of several branches.
    fn only_introduces(&self, at: usize) -> bool {
        let (nester, entry) = (self.nester, &self.entries[at]);
        let Some(next) = self.entries.get(at + 1) else { return false };
        if nester.label(entry).is_of_branch() || nester.is_own_field(next) {
            return false;
        }
        // A template's instruction may be in bold.
        if self.groups.is_empty()
            && nester.label(next).is_of_branch()
            && nester.text(entry).contains('?')
        {
            return true;
        }
        if entry.line.is_title() {
            let is_step =
                next.line.level == 0 && next.is_item() && !nester.label(next).is_of_branch();
            return next.line.is_title()
                && next.line.rank() > entry.line.rank()
                && !is_step
                && !nester.is_tagged(entry);
        }
        let leads_list = nester.ends_in_colon(entry)
            && !nester.is_condition(entry)
            && next.is_item()
            && nester.is_condition(next);
        let is_summary = next.only_numbers_scenario() && !nester.ends_in_colon(entry);
        self.groups.is_empty()
            && entry.is_plain()
            && !is_summary
            && (nester.label(next).is_of_branch() || next.line.is_title() || leads_list)
    }

    /// A branch may be listed first, and given its steps under a heading further down.
    fn is_told_again(&self, at: usize) -> bool {
        const REACH: usize = 100;
        let (nester, entry) = (self.nester, &self.entries[at]);
        let label = nester.label(entry);
        let has_no_steps = || {
            self.entries
                .get(at + 1)
                .is_none_or(|next| next.line.is_title() || nester.label(next).is_of_branch())
        };
        let below = &nester.entries[nester.entries.partition_point(|it| it.first <= entry.first)..];
        let is_heading = |it: &Entry| it.line.level > 0 && nester.label(it) == label;
        let is_alone = at == 0 && self.entries.get(1).is_none_or(Entry::only_numbers_scenario);
        if is_alone && entry.is_plain() {
            let mut scenarios =
                below.iter().take(REACH).skip_while(|it| !it.only_numbers_scenario());
            return scenarios.any(|it| nester.text(it) == nester.text(entry));
        }
        !entry.line.is_title()
            && label.is_of_branch()
            && has_no_steps()
            && below.iter().take(REACH).any(is_heading)
    }

    /// `2a3` belongs to `2a`, also after a branch of its own.
    fn owner_by_label(&self, entry: &Entry) -> Option<usize> {
        let label = self.nester.label(entry);
        let owns = |group: &Group| {
            let mut added = label.after(self.nester.label(&group.head)).into_iter().flatten();
            matches!(added.next(), Some(Segment::Number(_))) && !label.is_of_branch()
        };
        let back = self.groups.iter().rev().take(DEEPEST).position(owns);
        back.filter(|_| entry.line.level == 0).map(|back| self.groups.len() - 1 - back)
    }

    /// The innermost branch that the entry is indented under.
    fn enclosing(&self, entry: &Entry) -> Option<usize> {
        let mut outermost = u32::MAX;
        let encloses = |group: &Group| {
            let is_open = group.head.line.indent < outermost;
            outermost = outermost.min(group.head.line.indent);
            let slack = u32::from(
                self.nester.looks_like(&group.head, entry) && !entry.line.step_label.is_empty(),
            );
            is_open && entry.line.indent > group.head.line.indent + slack
        };
        let back = self.groups.iter().rev().take(DEEPEST).position(encloses)?;
        Some(self.groups.len() - 1 - back)
    }

    /// The bullets under a branch's own `Postconditions:`.
    fn is_in_own_field(&self, entry: &Entry) -> bool {
        let is_like_head = self.nester.looks_like(entry, &self.open().head)
            && !entry.is_deeper_than(&self.open().head);
        self.own_field.is_some() && !is_like_head && !entry.line.is_title()
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn a_reply_opens_no_branch() {
        check("Errors:\n→ 1. Wrong key\n← 2. Lock beeps", "Exceptions[Wrong key[Lock beeps]]");
    }

    #[test]
    fn a_branch_above_a_scenario_does_not_just_introduce_it() {
        check(
            "MSS\n1. Ask\nErrors:\nNo card\n### Scenario 2\n1. Wait",
            "MainScenario[Ask] Exceptions[No card | Scenario 2[Wait]]",
        );
    }

    #[test]
    fn a_branch_that_a_scenario_spells_out_counts_once() {
        check(
            "MSS\n1. Ask\nVariations: By night\nErrors: None\n### Scenario 2\nBy night\n1. Wait",
            "MainScenario[Ask] Alternatives Exceptions[Scenario 2[By night | Wait]]",
        );
    }

    #[test]
    fn a_branch_takes_the_steps_that_extend_its_label() {
        check(
            "Extensions:\n2a. X\n2a1. One\n2a.2 Two\n2a2a. Y\n2a2a1. Deep\n2a3. Three\n*a. Z\n*a1. Any",
            "Extensions[X[One | Two | Three] | Y[Deep] | Z[Any]]",
        );
        check("Extensions:\n2a. X\n3a1. Mislabelled", "Extensions[X[Mislabelled]]");
    }

    #[test]
    fn a_branch_takes_indented_or_plainly_numbered_steps() {
        check(
            "Extensions:\n6. Alarm\n  a. One\n  b. Two\n7. Fire:\n  1. Three",
            "Extensions[Alarm[One | Two] | Fire:[Three]]",
        );
        check("Extensions:\n- X\n  - One\n- Y", "Extensions[X[One] | Y]");
        check(
            "Extensions:\n*a. X\n  1. One\n    1a. Y\n      1. Deep\n  2. Two",
            "Extensions[X[One | Two] | Y[Deep]]",
        );
        check(
            "Alternate flow 1: X\n1. One\nAlternate flow 2: Y\n1. Two",
            "Extensions[X[One]] Extensions[Y[Two]]",
        );
        check(
            "Extensions\n\nBad PIN\n1. One\n\nLost card\n1. Two",
            "Extensions[Bad PIN[One] | Lost card[Two]]",
        );
    }

    #[test]
    fn a_lead_in_and_a_heading_over_headings_are_no_branches() {
        check("Errors:\nThese may happen:\n- If X, stop.", "Exceptions[If X[stop.]]");
        check("## Errors\n### Cards\n#### Lost\n1. One", "Exceptions[Lost[One]]");
    }

    #[test]
    fn saying_that_there_is_none_makes_no_branch() {
        check("Errors: NA", "Exceptions");
        check("Errors: None (so far)", "Exceptions");
        check("Errors:\nThere are no error flows for this use case.", "Exceptions");
        check("Alternative flow A:\nN/A", "Extensions");
        check("Errors: None for this use case.", "Exceptions");
        check("Errors: This use case has no error flows.", "Exceptions");
        check("Errors: No exceptions have been identified", "Exceptions");
        check("Errors: No case exists", "Exceptions[No case exists]");
        check("Errors: No card", "Exceptions[No card]");
    }
}
