//! Makes branches of a field's entries, once `grouping` has said which belong together.

use super::grouping::{Group, Place};
use super::steps::Steps;
use super::{Entry, Nester};
use crate::language::Label;
use crate::syntax::{Lexed, NodeKind};
use crate::text::{Span, words};

impl Nester<'_> {
    pub(super) fn branches(&mut self, field: u32, entries: &[Entry]) {
        let (groups, places) = self.group(entries);
        let mut flows: Vec<Steps> = Vec::with_capacity(groups.len());
        for (at, (entry, place)) in entries.iter().zip(places).enumerate() {
            match place {
                Place::Head => flows.push(self.open_branch(field, entry, &groups[flows.len()])),
                Place::Under(group) => {
                    self.add_to_branch(&mut flows[group], entry, at, &groups[group])
                }
                Place::Aside => {}
            }
        }
    }

    fn open_branch(&mut self, field: u32, head: &Entry, group: &Group) -> Steps {
        let line = &head.line;
        if group.has_no_head {
            let stem = self.lexer.locate(self.label(head).stem());
            let label = if stem.is_empty() { Span::at(line.content.start) } else { stem };
            let mut steps = Steps::under(self.add(
                NodeKind::Branch,
                Some(field),
                label,
                Span::at(line.content.start),
            ));
            self.add_step(&mut steps, head);
            return steps;
        }
        // `Alternative: The card is lost` and `Condition: The card is lost` hold only a condition.
        let is_named = |label: Label| label.holds_branches() || label == Label::Trigger;
        let named = line.caption.filter(|it| {
            !it.value.is_empty()
                && (it.label.is_some_and(is_named) || !it.tag.is_empty() && self.is_tagged(head))
        });
        let text = named.map_or(line.text, |caption| caption.value.to(line.text));
        let is_whole = line.is_title() && group.has_steps;
        let parts = self.lexer.split_handling(text, group.has_steps).filter(|_| !is_whole);
        // `2a. System: shows a hint` names who acts, and no condition.
        let is_speaker = |name| {
            words::strip_phrase(self.lexer.without_article(name), self.lexer.language.system)
                == Some("")
        };
        let parts =
            parts.map(|it| if is_speaker(it.0) { (Span::at(text.start), text) } else { it });
        let label = line.step_label.or(named.map_or(line.step_label, |it| it.whole()));
        let condition = parts.map_or(text, |(condition, _)| condition);
        let mut steps = Steps::under(self.add(NodeKind::Branch, Some(field), label, condition));
        if let Some((_, handling)) = parts {
            self.add_handling(&mut steps, head, handling);
        }
        steps
    }

    /// What follows a condition on its own line. It has no indent, so the next item is a step beside it.
    fn add_handling(&mut self, steps: &mut Steps, head: &Entry, handling: Span) {
        let line = Lexed { text: handling, ..self.lexer.plain(handling) };
        let marked = Some(self.lexer.inner(&head.line, handling)).filter(|inner| inner.closed);
        let line = marked.map_or(line, |inner| Lexed { text: inner.text.to(handling), ..inner });
        self.add_step(steps, &Entry { line, ..*head });
        steps.last = None;
    }

    fn add_to_branch(&mut self, steps: &mut Steps, entry: &Entry, at: usize, group: &Group) {
        let is_first = self.tree.nodes.len() as u32 == steps.parent + 1;
        let caption =
            entry.line.caption.filter(|it| it.label.is_some() && entry.line.step_label.is_empty());
        match caption.map(|it| (it.label, it.whole(), it.value.to(entry.line.text))) {
            Some((Some(Label::Trigger | Label::Preconditions), name, value))
                if is_first && value.start < value.end =>
            {
                self.add(NodeKind::Trigger, Some(steps.parent), name, value);
            }
            Some((Some(Label::Flow), _, value)) if value.start < value.end => {
                self.add_handling(steps, entry, value)
            }
            Some((Some(Label::Description), _, value))
                if !group.has_steps && value.start < value.end =>
            {
                self.add_handling(steps, entry, value)
            }
            Some(_) if self.is_own_field(entry) => {}
            _ if is_first && self.spells_out_condition(entry, at, group) => {
                self.add_condition(steps, entry, group)
            }
            _ if self.is_note(steps, entry) => {}
            _ if steps.last.is_none() && self.is_listed_by(&group.head, entry) => {
                self.extend(entry)
            }
            _ if steps.last.is_none() && self.is_above_steps(entry, at, group) => {
                self.extend(entry)
            }
            _ => {
                steps.takes_unnumbered = at > group.last_item;
                self.add_step(steps, entry)
            }
        }
    }

    /// The `- Helmet` under "The clerk picks one of these:" is a detail, and no step.
    fn is_listed_by(&self, head: &Entry, entry: &Entry) -> bool {
        let is_name =
            entry.line.step_label.is_empty() && self.text(entry).split(' ').nth(2).is_none();
        self.ends_in_colon(head)
            && is_name
            && entry.is_item()
            && self.is_action(head)
            && !self.is_action(entry)
            && !self.lexer.has_verb(entry.line.text, self.lexer.language.document.system_verbs)
            && self.lexer.control(entry.line.text).is_none()
    }

    /// Plain text before the first item is more of the condition. Before mere bullets, an action is a step.
    fn is_above_steps(&self, entry: &Entry, at: usize, group: &Group) -> bool {
        let has_numbers = group.first_step.is_some_and(|step| !step.line.step_label.is_empty());
        entry.is_plain()
            && at < group.first_item
            && (has_numbers || !self.is_action(entry))
            && self.lexer.control(entry.line.text).is_none()
    }

    /// Under a title, the text above the steps says when the branch is taken.
    fn spells_out_condition(&self, entry: &Entry, at: usize, group: &Group) -> bool {
        let opens_with_clause = self.lexer.opens_with(entry.line.text, self.lexer.language.clauses);
        let is_labelled = self.label(entry).is_of_branch() && self.is_condition(entry);
        let is_above_steps = entry.is_plain() && at < group.first_item;
        group.head.line.is_title()
            && (is_above_steps || is_labelled || entry.is_plain() && opens_with_clause)
            && self.lexer.control(entry.line.text).is_none()
    }

    fn add_condition(&mut self, steps: &mut Steps, entry: &Entry, group: &Group) {
        let text = entry.line.text;
        let parts = self
            .lexer
            .split_handling(text, false)
            .filter(|_| group.first_item == 0 || entry.is_item());
        let condition = parts.map_or(text, |(condition, _)| condition);
        self.add(NodeKind::Trigger, Some(steps.parent), entry.line.step_label, condition);
        if let Some((_, handling)) = parts {
            self.add_handling(steps, entry, handling);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn names_that_a_branch_lists_are_no_steps() {
        check(
            "Variations:\n1a. The user picks an extra:\n  - Helmet\n  - Child seat",
            "Alternatives[The user picks an extra: - Helmet - Child seat]",
        );
    }

    #[test]
    fn a_branch_may_stand_on_one_line() {
        check("Errors:\n2-4b. Y: Handled", "Exceptions[Y[Handled]]");
        check(
            "Errors:\n2a. If it is old, Ann picks again. Use case ends.",
            "Exceptions[If it is old[Ann picks again. | Use case ends.]]",
        );
        check("Errors:\n2a. System: Beeps", "Exceptions[[System: Beeps]]");
        check("Errors:\nAlt 1: Lost\n1. Stop", "Exceptions[Lost[Stop]]");
    }

    #[test]
    fn text_above_the_steps_is_the_condition() {
        check(
            "## Errors\n### Lost\nIf it is lost, then\n1. Stop",
            "Exceptions[Lost[If it is lost, then | Stop]]",
        );
        check(
            "## Errors\n### Lost\nIf it is lost, Ann calls. It ends.",
            "Exceptions[Lost[If it is lost | Ann calls. | It ends.]]",
        );
        check(
            "Errors:\n1b. Slow\nThe user waits.\n1b1. Retry",
            "Exceptions[Slow The user waits.[Retry]]",
        );
    }

    #[test]
    fn a_labelled_branch_may_have_plain_steps() {
        check(
            "Errors:\n1a. Card refused\nThe system says so.\nClerk retries.",
            "Exceptions[Card refused[The system says so. | Clerk retries.]]",
        );
        check(
            "Extensions\n* 2a. Empty.\n\n  Use case ends.\n* 3a. Bad.",
            "Extensions[Empty.[Use case ends.] | Bad.]",
        );
    }
}
