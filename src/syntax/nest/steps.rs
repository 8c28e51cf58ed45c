//! What all lists of steps share: telling the next step from a detail of the last.

use super::{Entry, Nester};
use crate::language::Label;
use crate::syntax::{Mark, NodeKind, is_finished, step_references};
use crate::text::Span;

/// Where a list of steps has got to.
#[derive(Clone, Copy, Default)]
pub struct Steps {
    /// The main scenario or the branch.
    pub parent: u32,
    pub last: Option<Entry>,
    /// The number of the last numbered detail under that step.
    detail: Option<u32>,
    /// Whether a sentence with no number is a step, though it follows a numbered one.
    pub takes_unnumbered: bool,
}

impl Steps {
    pub fn under(parent: u32) -> Self {
        Self { parent, takes_unnumbered: true, ..Self::default() }
    }
}

impl Nester<'_> {
    /// Adds an entry to a list of steps: as one or more steps, or as more of the last.
    pub(super) fn add_step(&mut self, steps: &mut Steps, entry: &Entry) {
        let is_step = self.is_next_step(steps, entry);
        let is_control =
            (!is_step || !entry.is_item()) && self.lexer.control(entry.line.text).is_some();
        if !is_step && !is_control {
            steps.detail = self.label(entry).position().or(steps.detail);
            return self.extend(entry);
        }
        if entry.is_item() {
            self.add(NodeKind::Step, Some(steps.parent), entry.line.step_label, entry.line.text);
        } else {
            self.add_sentences(steps.parent, entry.line.text);
        }
        if !is_control {
            (steps.last, steps.detail) = (Some(*entry), None);
        }
    }

    /// A paragraph has a step a sentence.
    pub(super) fn add_sentences(&mut self, parent: u32, paragraph: Span) {
        for sentence in self.lexer.sentences(paragraph) {
            self.add(NodeKind::Step, Some(parent), Span::at(sentence.start), sentence);
        }
    }

    pub(super) fn is_next_step(&self, steps: &Steps, entry: &Entry) -> bool {
        let Some(last) = &steps.last else { return true };
        let (own, above) = (self.label(entry), self.label(last));
        if last.line.level > 0 {
            return entry.line.level == last.line.level;
        }
        // The number that is due is a step even when it is indented by a slip.
        if self.follows(last, entry) && steps.detail != above.position() {
            return true;
        }
        if self.is_listed_under(steps, last, entry) {
            return false;
        }
        if !last.is_item() {
            let spells_out =
                entry.is_deeper_than(last) || self.ends_in_colon(last) || !self.is_action(entry);
            return !entry.is_item() && !self.follows_control()
                || own.number().is_some() && !self.ends_in_colon(last)
                || !spells_out;
        }
        let slack = u32::from(self.looks_like(last, entry) && !own.0.is_empty());
        if entry.line.indent > last.line.indent + slack {
            return false;
        }
        let is_sub_item = own.is_letter() && !above.is_letter() && !above.0.is_empty()
            || own.after(above).is_some_and(|mut added| added.next().is_some());
        match (entry.line.bullet.is_empty(), own.0.is_empty()) {
            (false, _) if !last.line.bullet.is_empty() => true,
            (_, false) => !is_sub_item,
            (false, true) => {
                !self.ends_in_colon(last)
                    && (steps.takes_unnumbered
                        && self.is_action(entry)
                        && entry.line.label().is_none()
                        || last.is_deeper_than(entry) && above.0.is_empty())
            }
            (true, true) => steps.takes_unnumbered && self.is_unnumbered_step(last, entry),
        }
    }

    /// "2. It asks for: / 1. Name / 2. Age", where the list has lost its indent.
    fn is_listed_under(&self, steps: &Steps, last: &Entry, entry: &Entry) -> bool {
        let (Some(own), Some(above)) = (self.label(entry).number(), self.label(last).number())
        else {
            return false;
        };
        let is_due = own == steps.detail.map_or(1, |it| it.saturating_add(1));
        is_due
            && self.ends_in_colon(last)
            && (own <= above && above > 1 || !self.is_action(entry) && steps.detail.is_some())
    }

    /// No step follows "Use case ends", so what does is a remark on it.
    fn follows_control(&self) -> bool {
        self.tree.nodes.last().is_some_and(|node| {
            node.kind == NodeKind::Step && self.lexer.control(node.text).is_some()
        })
    }

    /// A whole sentence of its own, level with the numbers; but not "Ann repeats steps 2-3".
    fn is_unnumbered_step(&self, last: &Entry, entry: &Entry) -> bool {
        let is_apart =
            entry.after_gap || is_finished(self.text(last)) || !is_finished(self.text(entry));
        let names_step = step_references(self.lexer.source, entry.line.text, self.lexer.language)
            .next()
            .is_some();
        is_apart
            && self.is_action(entry)
            && !names_step
            && !self.ends_in_colon(last)
            && !self.follows_control()
    }

    /// `Note: rarely`, on a line of its own among steps.
    pub(super) fn is_note(&self, steps: &Steps, entry: &Entry) -> bool {
        let Some(caption) = entry.line.caption.filter(|it| it.mark != Mark::Gap) else {
            return false;
        };
        let is_level = steps.last.is_none_or(|last| !entry.is_deeper_than(&last));
        let is_remark = match caption.label {
            Some(label) => label != Label::Actors || caption.value.is_empty(),
            None => {
                caption.mark == Mark::Colon
                    && steps.last.is_some_and(|last| last.is_item())
                    && !self.is_action(entry)
                    && caption.is_short(self.lexer.source)
            }
        };
        is_remark && is_level && !entry.is_item() && self.lexer.control(entry.line.text).is_none()
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn steps_are_found_in_every_usual_numbering() {
        for steps in [
            "1. Ask\n1. Buy",
            "(1) Ask\n(2) Buy",
            "Step 1: Ask\nStep 2: Buy",
            "1 Ask\n2 Buy",
            "- Ask\n• Buy",
            "→ 1. Ask\n← 2. Buy",
            "-> 1. Ask\n<- 2. Buy",
            "1.Ask\n2.Buy",
            "1- Ask\n2- Buy",
            "i. Ask\nii. Buy",
            "\u{f0b7}\tAsk\n➢ Buy",
            "o\tAsk\no\tBuy",
            "1. 1. Ask\n2. 2. Buy",
            "1.1 Ask\n2.1 Buy",
            "Ask\nBuy",
            "Ask\n\nBuy",
        ] {
            check(&format!("Main flow:\n{steps}"), "MainScenario[Ask | Buy]");
        }
        check("Anwendungsfall: T\nAblauf:\nSchritt 1: Frag\nSchritt 2: Kauf", "Flow[Frag | Kauf]");
    }

    #[test]
    fn details_belong_to_their_step_even_flush_left() {
        check(
            "MSS\n1. One\na. detail\n1.1 Finer\n- more\n2) Two\n 3. Three",
            "MainScenario[One a. detail 1.1 Finer - more | Two | Three]",
        );
        check("MSS\n1. One\n   1. x\n   2. y\n2. Two", "MainScenario[One 1. x 2. y | Two]");
    }

    #[test]
    fn a_paragraph_has_a_step_a_sentence() {
        check(
            "MSS:\nAnn asks. It lists these:\n- Name\n- Role",
            "MainScenario[Ann asks. | It lists these: - Name - Role]",
        );
    }

    #[test]
    fn a_sentence_with_no_number_is_a_step_unless_the_numbers_enclose_it() {
        check(
            "MSS\n1. Greet.\n- The user asks.\n- The user pays.",
            "MainScenario[Greet. | The user asks. | The user pays.]",
        );
        check(
            "MSS\n1. Greet.\nThe user nods.\n2. Ask.",
            "MainScenario[Greet. The user nods. | Ask.]",
        );
    }

    #[test]
    fn a_control_phrase_never_continues_the_text_above() {
        check("MSS\n1. Ask\n   Use case ends.", "MainScenario[Ask | Use case ends.]");
    }

    #[test]
    fn a_list_after_a_colon_is_a_detail_without_its_indent() {
        check(
            "MSS\n1. Ask\n2. It needs:\n1. Name\n2. Age\n3. The user pays",
            "MainScenario[Ask | It needs: 1. Name 2. Age | The user pays]",
        );
        check(
            "MSS:\nStart\nEntry of details:\n- Name\nFinish",
            "MainScenario[Start | Entry of details: - Name | Finish]",
        );
    }
}
