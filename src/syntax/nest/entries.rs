//! Turns a field's lines into the entries that its author meant: wrapped lines are joined, and
//! steps that were run into one line are parted.

use super::{Nester, Section, Shape};
use crate::language::{Label, Order};
use crate::syntax::caption::starts_small;

use crate::syntax::{Caption, Lexed, StepLabel, is_finished};
use crate::text::Span;
use crate::text::words::{self, COLONS};

/// An item or a paragraph.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The marks of its first line, with the text of all.
    pub line: Lexed,
    /// The index of its first line.
    pub first: u32,
    /// Whether a blank line stands above it.
    pub after_gap: bool,
}

impl Entry {
    pub fn is_item(&self) -> bool {
        self.line.is_item()
    }

    /// Neither an item nor a title.
    pub fn is_plain(&self) -> bool {
        !self.line.is_item() && !self.line.is_title()
    }

    /// "Scenario 2.1", and no more.
    pub fn only_numbers_scenario(&self) -> bool {
        let is_bare = |it: Caption| !it.tag.is_empty() && it.value.is_empty();
        self.line.label() == Some(Label::Flow) && self.line.caption.is_some_and(is_bare)
    }

    pub fn is_deeper_than(&self, other: &Self) -> bool {
        self.line.indent > other.line.indent
    }
}

impl<'a> Nester<'a> {
    pub(super) fn label(&self, entry: &Entry) -> StepLabel<'a> {
        self.lexer.step_label(&entry.line)
    }

    pub(super) fn looks_like(&self, one: &Entry, other: &Entry) -> bool {
        self.lexer.look(&one.line) == self.lexer.look(&other.line)
    }

    pub(super) fn ends_in_colon(&self, entry: &Entry) -> bool {
        self.text(entry).trim_end_matches('*').ends_with(COLONS)
    }

    /// Whether `entry` has the number after that of `above`, as `2a3` has after `2a2`.
    pub(super) fn follows(&self, above: &Entry, entry: &Entry) -> bool {
        let (above, own) = (self.label(above), self.label(entry));
        let is_next =
            above.position().is_some_and(|number| number.checked_add(1) == own.position());
        is_next && StepLabel(above.stem()) == StepLabel(own.stem())
    }

    /// The entries of a field that holds a list.
    pub(super) fn joined(&self, section: &Section) -> Vec<Entry> {
        let body = &self.entries[section.body.clone()];
        let mut entries: Vec<Entry> = Vec::with_capacity(body.len() + 1);
        entries.extend(self.inline_entry(section, body.first()));
        for entry in body {
            let entry = self.with_sure_label(entry, &entries, section.shape());
            match entries.last_mut() {
                Some(above) if self.is_wrapped(above, &entry) => {
                    above.line.text = above.line.text.or(entry.line.content).to(entry.line.text);
                    above.line.written.end = above.line.text.end;
                }
                _ => entries.push(entry),
            }
        }
        self.part_run_ins(entries)
    }

    /// What follows a label's colon is the field's first entry.
    fn inline_entry(&self, section: &Section, next: Option<&Entry>) -> Option<Entry> {
        let head = section.head?;
        let heads_flow = section.shape() == Shape::Branches
            && head.line.label().is_none()
            && next.is_some_and(|it| it.line.label() == Some(Label::Flow));
        if heads_flow {
            return Some(Entry { line: self.as_title(head.line.text, &head), ..head });
        }
        let caption = head.line.caption?;
        let line = match section.shape() == Shape::Branches && !caption.tag.is_empty() {
            // `Alternative flow 2: Wrong PIN` is a field and the title of its one branch.
            true => Lexed {
                step_label: caption.tag,
                closed: true,
                ..self.as_title(caption.value, &head)
            },
            // A second `Main flow (by card)` is one more way through.
            false
                if caption.value.is_empty()
                    && section.shape() == Shape::Branches
                    && caption.label.is_some_and(Label::is_main) =>
            {
                self.as_title(caption.remark.or(caption.name), &head)
            }
            false if caption.value.is_empty() => {
                self.as_title(self.naming_remark(section, next)?, &head)
            }
            false if head.line.is_title() && section.shape() == Shape::Branches => {
                self.as_title(caption.value, &head)
            }
            false => self.lexer.inner(&head.line, caption.value),
        };
        // The `1.a` of "Normal flow - 1.a" names the flow, and is no step.
        let is_name = line.text.is_empty() && !line.closed && next.is_some_and(Entry::is_item);
        let line = if is_name { line.unlabelled() } else { line };
        let entry = self.with_sure_label(&Entry { line, ..head }, &[], section.shape());
        let level = next.filter(|next| self.looks_like(next, &entry)).unwrap_or(&entry).line.indent;
        Some(Entry { line: Lexed { indent: level, ..entry.line }, ..entry })
    }

    /// `Alternative flow (the card is lost):` is one branch, and `Extensions (if any):` is not.
    fn naming_remark(&self, section: &Section, next: Option<&Entry>) -> Option<Span> {
        let remark = section.head?.line.caption?.remark;
        if remark.is_empty()
            || section.shape() != Shape::Branches
            || self.label(next?).is_of_branch()
        {
            return None;
        }
        let text = self
            .lexer
            .locate(self.lexer.slice(remark).trim_matches(['(', ')', '[', ']', '（', '）']));
        let is_sentence = words::words(self.lexer.slice(text)).nth(2).is_some()
            && !starts_small(self.lexer.slice(text))
            && !self.lexer.language.names_flow(self.lexer.slice(text));
        (is_sentence && !self.is_condition(next?)).then_some(text)
    }

    fn as_title(&self, text: Span, head: &Entry) -> Lexed {
        let level = head.line.level.max(Lexed::BOLD * u8::from(head.line.level == 0));
        Lexed { indent: head.line.indent, level, ..self.lexer.plain(text) }
    }

    /// Takes off a label that is only the first word of a line of prose.
    fn with_sure_label(&self, entry: &Entry, above: &[Entry], shape: Shape) -> Entry {
        let is_prose = match (entry.line.step_label.is_empty(), entry.line.closed) {
            (true, _) => false,
            (false, true) => above.last().is_some_and(|above| self.is_wrapped_number(above, entry)),
            (false, false) => !entry.line.is_title() && !self.is_bare_label(entry, above, shape),
        };
        if is_prose { Entry { line: entry.line.unlabelled(), ..*entry } } else { *entry }
    }

    /// With no punctuation after it, "3 The user pays" is a step only where a 3 is due, and "2a the
    /// card is lost" a branch only where the line above has ended.
    fn is_bare_label(&self, entry: &Entry, above: &[Entry], shape: Shape) -> bool {
        const REACH: usize = 16;
        let (label, is_small) = (self.label(entry), starts_small(self.text(entry)));
        let mut items =
            above.iter().rev().take(REACH).filter(|it| self.label(it).number().is_some());
        let is_cut_off = || {
            let is_open = |above: &Entry| {
                !is_finished(self.text(above))
                    && (is_small || self.lexer.breaks_off(above.line.text))
            };
            !entry.after_gap && entry.line.bullet.is_empty() && above.last().is_some_and(is_open)
        };
        match label.number() {
            _ if shape == Shape::Conditions => {
                !is_small && (label.is_named() || label.0.contains('.'))
            }
            Some(1) if !is_small || above.is_empty() => !is_cut_off(),
            Some(_) => {
                items.any(|last| self.follows(last, entry) && (!last.line.closed || !is_small))
            }
            // The "A4" of "A4 paper" is a word.
            None if is_small && label.0.starts_with(char::is_alphabetic) => false,
            None => !is_cut_off() || above.last().is_some_and(|last| self.follows(last, entry)),
        }
    }

    /// The `(5)` of "up to five / (5) tries", the `404.` of "with status / 404. Nothing is stored",
    /// or the `3.` of "Resume at step / 3."
    fn is_wrapped_number(&self, above: &Entry, entry: &Entry) -> bool {
        const FAR: u32 = 50;
        let (text, language) = (self.text(entry), self.lexer.language);
        if entry.after_gap
            || !entry.line.bullet.is_empty()
            || is_finished(self.text(above))
            || self.text(above).is_empty()
        {
            return false;
        }
        let last_word = self.text(above).rsplit(words::is_space).next().unwrap_or_default();
        let ends_reference = text.is_empty()
            && (words::strip_phrase(last_word, language.step_words).is_some()
                || starts_small(self.lexer.slice(entry.line.content))
                || self.label(entry).is_named() && self.label(entry).0.len() > 3);
        let is_bracketed = |it: &Entry| self.lexer.slice(it.line.written).starts_with('(');
        let is_odd = self.label(entry).number().is_some_and(|number| {
            let due = self.label(above).position().unwrap_or(0).saturating_add(1);
            let is_unlike =
                number != 1 && is_bracketed(entry) && !is_bracketed(above) && starts_small(text);
            is_unlike || number > due.saturating_add(FAR) && number > 2 * FAR
        });
        ends_reference || is_odd
    }

    /// Whether a plain line is the rest of the sentence above it.
    fn is_wrapped(&self, above: &Entry, entry: &Entry) -> bool {
        let (lexer, text) = (&self.lexer, entry.line.text);
        let is_note = entry
            .line
            .caption
            .is_some_and(|it| it.label.is_some() && !starts_small(lexer.slice(text)));
        if !entry.is_plain() || is_note {
            return false;
        }
        let awaits_text = above.line.text.is_empty() && !above.line.is_title()
            || above.line.caption.is_some_and(|it| {
                it.label == Some(Label::Trigger)
                    && it.value.is_empty()
                    && it.value.end >= above.line.text.end
            });
        if awaits_text || above.line.is_title() {
            return awaits_text;
        }
        if entry.after_gap {
            return self.is_cut_in_two(above, entry);
        }
        if lexer.breaks_off(above.line.text) || lexer.control(text).is_some() {
            return lexer.control(text).is_none()
                || !is_finished(self.text(above)) && starts_small(self.text(entry));
        }
        match starts_small(self.text(entry)) {
            true => !self.is_next_in_small_letters(above, entry),
            false => {
                !is_finished(self.text(above))
                    && !self.ends_in_colon(above)
                    && !self.is_whole_sentence(entry)
            }
        }
    }

    /// Text that was pasted from a page has a paragraph a line, and its sentences run across them.
    fn is_cut_in_two(&self, above: &Entry, entry: &Entry) -> bool {
        const FULL_LINE: usize = 40;
        let start = self.text(above);
        let is_open = !is_finished(start) && !self.ends_in_colon(above) && !starts_small(start);
        is_open
            && (start.len() > FULL_LINE || self.lexer.breaks_off(above.line.text))
            && starts_small(self.text(entry))
            && self.lexer.control(entry.line.text).is_none()
    }

    /// "user asks / system answers"
    fn is_next_in_small_letters(&self, above: &Entry, entry: &Entry) -> bool {
        let (lexer, text) = (&self.lexer, entry.line.text);
        let is_subject = lexer.opens_with(text, lexer.language.system)
            || lexer.opens_with(text, lexer.language.pronouns);
        above.is_plain() && starts_small(self.text(above)) && is_subject
    }

    /// For a line with a capital, after one with no stop. The end of a wrapped sentence, such as
    /// "Head Office.", has its stop and no subject.
    fn is_whole_sentence(&self, entry: &Entry) -> bool {
        let text = self.text(entry);
        let has_subject = self.lexer.opens_sentence(entry.line.text)
            || self.lexer.is_about(entry.line.text, &self.doers)
                && text.contains(' ')
                && text.contains(char::is_lowercase);
        // German gives every noun a capital, so that a capital alone starts nothing.
        let opens_anew = match self.lexer.language.order {
            Order::VerbSecond => self.is_condition(entry),
            _ => {
                text.starts_with(|c: char| c.is_uppercase() || words::is_unspaced(c))
                    && !is_finished(text)
            }
        };
        has_subject
            || opens_anew
            || entry.line.caption.is_some_and(|it| it.mark == crate::syntax::Mark::Colon)
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn a_line_with_no_stop_is_wrapped_unless_a_sentence_opens_below_it() {
        check(
            "MSS:\nUser asks the\nClerk\nThe Clerk calls\nHead Office.",
            "MainScenario[User asks the Clerk | The Clerk calls Head Office.]",
        );
        check(
            "MSS:\nuser asks\nsystem answers\nin full",
            "MainScenario[user asks | system answers in full]",
        );
        check(
            "Guarantees:\nOrder is stored\nMail is sent",
            "Postconditions[Order is stored | Mail is sent]",
        );
    }

    #[test]
    fn a_german_noun_starts_no_step() {
        check(
            "Anwendungsfall: T\nAblauf:\nDer Kunde wählt das neue\nBeet\nDas System zeigt es",
            "Flow[Der Kunde wählt das neue Beet | Das System zeigt es]",
        );
    }

    #[test]
    fn a_number_that_ends_a_wrapped_sentence_is_no_step() {
        check(
            "MSS:\n1. Do as in\nstep 2.\n2. Do as in step\n1.",
            "MainScenario[Do as in step 2. | Do as in step 1.]",
        );
        check(
            "MSS:\n1. Allow five\n(5) tries.\n2. Say\n404. Stop.",
            "MainScenario[Allow five (5) tries. | Say 404. Stop.]",
        );
        check("MSS:\n1. Wait\n2- 3 days", "MainScenario[Wait 2- 3 days]");
    }

    #[test]
    fn a_number_with_no_punctuation_is_a_step_where_it_is_due() {
        check(
            "MSS:\n1 user asks\n2 system lends\n5 books",
            "MainScenario[user asks | system lends 5 books]",
        );
        check("MSS:\n1\nAsk\n2\nBuy", "MainScenario[Ask | Buy]");
        check("Preconditions:\n5 Books are lent", "Preconditions[5 Books are lent]");
    }

    #[test]
    fn a_sentence_may_run_on_over_a_blank_line() {
        check("MSS:\n1. Ask the\n\nclerk.\n2. Buy", "MainScenario[Ask the clerk. | Buy]");
    }

    #[test]
    fn a_remark_may_name_a_branch_and_names_may_share_a_line() {
        check(
            "Alternative flow (The dock jams):\n- Ann pulls\n- Ann calls",
            "Extensions[The dock jams[Ann pulls | Ann calls]]",
        );
        check("Errors: E1: Lost. E2: Late.", "Exceptions[Lost. | Late.]");
    }
}
