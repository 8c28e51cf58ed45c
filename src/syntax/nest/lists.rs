//! The fields that hold no steps: prose, values, conditions and pairs.

use super::{Entry, Nester, Section};
use crate::language::shape;
use crate::syntax::{NodeKind, is_finished};
use crate::text::Span;

impl Nester<'_> {
    fn add_item(&mut self, field: u32, entry: &Entry) {
        // In `- BR-4`, the id is all that the item says.
        let is_only_id =
            entry.line.text.is_empty() && (!entry.line.closed || self.label(entry).is_named());
        let line = if is_only_id { entry.line.unlabelled() } else { entry.line };
        self.add(NodeKind::Item, Some(field), line.step_label, line.text);
    }

    fn set_value(&mut self, field: u32, section: &Section) {
        if let Some(value) = section.value() {
            self.tree.nodes[field as usize].text = value;
        }
    }

    pub(super) fn prose(&mut self, field: u32, section: &Section) {
        self.set_value(field, section);
        for entry in &self.entries[section.body.clone()] {
            let is_item = entry.line.closed || !entry.line.bullet.is_empty();
            if is_item { self.add_item(field, entry) } else { self.extend(entry) }
        }
    }

    pub(super) fn values(&mut self, field: u32, section: &Section) {
        self.set_value(field, section);
        let body = &self.entries[section.body.clone()];
        // Where each actor is a heading, the text under it describes that actor.
        let has_headings = body.iter().any(|entry| entry.line.level > 0);
        let mut goes_on = section.value().is_some();
        for entry in body.iter().filter(|entry| entry.line.level > 0 || !has_headings) {
            // "1. Member" is an entry of a list, while in "UC-3: Pay" and "1.0" the label is the value.
            let is_counted_off = entry.line.closed
                && self.label(entry).number().is_some()
                && !entry.line.text.is_empty();
            let line =
                if is_counted_off || has_headings { entry.line } else { entry.line.unlabelled() };
            let entry = Entry { line, ..*entry };
            if goes_on && entry.is_plain() {
                self.extend(&entry);
            } else {
                self.add_item(field, &entry);
                goes_on = entry.is_item();
            }
        }
    }

    /// `security: 5`, `T1 = 4`, `security 5`, or several of them with commas between.
    pub(super) fn pairs(&mut self, field: u32, section: &Section) {
        let listed = self.entries[section.body.clone()].iter().map(|entry| {
            let is_counted_off = entry.line.closed && self.label(entry).number().is_some();
            if is_counted_off { entry.line.text } else { entry.line.written }
        });
        let lines: Vec<Span> = section.value().into_iter().chain(listed).collect();
        for line in lines {
            if self.lexer.language.is_nothing(self.lexer.slice(line)) {
                continue;
            }
            for (name, value) in shape::pairs(self.lexer.slice(line)) {
                self.add(
                    NodeKind::Pair,
                    Some(field),
                    name.shifted(line.start),
                    value.shifted(line.start),
                );
            }
        }
    }

    /// One item a condition.
    pub(super) fn conditions(&mut self, field: u32, entries: &[Entry]) {
        let mut last: Option<&Entry> = None;
        for (at, entry) in entries.iter().enumerate() {
            let heads_list =
                entries.get(at + 1).is_some_and(|next| next.is_item() && !next.line.is_title());
            let only_introduces = !entry.is_item()
                && heads_list
                && (entry.line.is_title() || self.ends_in_colon(entry));
            if last.is_some_and(|last| self.is_part_of(last, entry)) {
                self.extend(entry);
            } else if !only_introduces && !self.is_void(entry) {
                self.add_item(field, entry);
                last = Some(entry);
            }
        }
    }

    /// A deeper item is part of a condition, and so is the text under a name such as `BR-1: Limit`.
    fn is_part_of(&self, last: &Entry, entry: &Entry) -> bool {
        let is_name =
            last.line.is_title() || self.label(last).is_named() && !is_finished(self.text(last));
        match entry.is_item() {
            _ if entry.line.is_title() => entry.is_deeper_than(last),
            true => {
                last.is_item() && entry.is_deeper_than(last)
                    || last.line.is_title()
                        && !self.looks_like(last, entry)
                        && !self.label(entry).is_named()
            }
            false => is_name || last.is_item() && entry.is_deeper_than(last),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn conditions_are_one_an_item_and_commas_do_not_split_them() {
        check("Preconditions: a, b and c", "Preconditions[a, b and c]");
        check("Preconditions: None\nTrigger: A call", "Preconditions Trigger=A call");
        check(
            "Preconditions:\n- It is open.\nThe user is in.\n- Paid:\n  - fully",
            "Preconditions[It is open. | The user is in. | Paid: - fully]",
        );
    }

    #[test]
    fn a_name_goes_with_the_text_under_it_and_a_lead_in_with_nothing() {
        check(
            "Business rules\nBR-1: Limit\n\nFive at most.\n\nBR-2: Age",
            "BusinessRules[Limit Five at most. | Age]",
        );
        check("Guarantees:\nOn success:\n- Paid", "Postconditions[Paid]");
    }

    #[test]
    fn an_actor_may_be_a_heading() {
        check("## Actors\n### 2.1 Clerk\nWorks the till.\n### 2.2 Bank", "Actors[Clerk | Bank]");
    }
}
