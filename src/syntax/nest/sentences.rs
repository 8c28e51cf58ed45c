//! Tells the next entry of a list with no bullets or numbers from a line that is only wrapped.

use super::{Nester, Open, Shape};
use crate::syntax::NodeKind;
use crate::syntax::lexer::{self, Lexed};
use crate::text::{Span, words};

impl Nester<'_> {
    /// In a list written without bullets, whether a line is its next entry.
    pub(super) fn starts_new_sentence(&self, previous: Open, line: &Lexed) -> bool {
        if previous.marked {
            return false;
        }
        let above = self.node(previous.node);
        let has_capital = !self.slice(line.content).starts_with(char::is_lowercase);
        let is_level = line.indent <= previous.indent;
        let follows_inline_value =
            self.section.is_some_and(|it| self.node(it.node).line == above.line);
        let stands_alone = || !self.breaks_off(above.text) && self.is_whole_entry(line);
        self.after_blank()
            || has_capital && self.is_finished(above.text)
            || has_capital && is_level && (follows_inline_value || stands_alone())
    }

    pub(super) fn is_finished(&self, text: Span) -> bool {
        lexer::is_finished(self.slice(text))
    }

    /// Whether the text stops where no sentence can: at a comma, or after "the" or "to".
    pub(super) fn breaks_off(&self, text: Span) -> bool {
        let (text, language) = (self.slice(text), self.language);
        let last = text.rsplit(words::is_space).next().unwrap_or_default();
        let is_last = |phrases| words::strip_phrase(last, phrases).is_some_and(str::is_empty);
        text.ends_with([',', ':', '(', '-', '，', '：', '、'])
            || [language.articles, language.conjunctions, PREPOSITIONS].into_iter().any(is_last)
    }

    /// The end of a wrapped sentence has its stop, and opens with no subject.
    fn is_whole_entry(&self, line: &Lexed) -> bool {
        self.slice(line.content).starts_with(char::is_uppercase) && !self.is_finished(line.content)
            || self.opens_with_subject(line)
    }

    /// "The", "System" or "User", with a capital that is not only that of upper-case text.
    pub(super) fn opens_with_subject(&self, line: &Lexed) -> bool {
        let (text, language) = (self.slice(line.content), self.language);
        let openings = [language.articles, language.system, language.pronouns];
        text.starts_with(char::is_uppercase)
            && text.contains(char::is_lowercase)
            && openings.iter().any(|phrases| words::strip_phrase(text, phrases).is_some())
    }

    /// Among entries that are each a paragraph with no stop, one more of them is no heading.
    pub(super) fn is_next_paragraph(&self, line: &Lexed) -> bool {
        let in_list =
            self.section.is_some_and(|it| matches!(it.shape, Shape::Main | Shape::Conditions));
        let follows_its_like = self
            .open
            .is_some_and(|open| !open.marked && !self.is_finished(self.node(open.node).text));
        let is_paragraph = self.lexed.get(self.at + 1).is_none_or(|next| self.is_blank(next));
        in_list
            && follows_its_like
            && is_paragraph
            && self.slice(line.content).contains(words::is_space)
            && !self.next_line().is_some_and(Lexed::is_item)
    }

    /// Flush left, the `errors` of "The system lists the / errors" is no label.
    pub(super) fn is_wrapped_word(&self, line: &Lexed) -> bool {
        let awaits_more = |open: Open| {
            let above = self.node(open.node);
            matches!(above.kind, NodeKind::Step | NodeKind::Branch | NodeKind::Item)
                && !self.is_finished(above.text)
                && (self.breaks_off(above.text) || self.main_flow_goes_on())
        };
        self.slice(line.content).starts_with(char::is_lowercase)
            && !self.slice(line.content).ends_with(':')
            && !self.after_blank()
            && self.open.is_some_and(awaits_more)
    }

    /// The `3.` of "Resume at step / 3.", or the `step 3.` of "Resume at / step 3."
    pub(super) fn is_wrapped_reference(&self, line: &Lexed) -> bool {
        let Some(open) = self.open.filter(|_| line.text.is_empty()) else { return false };
        let above = self.node(open.node).text;
        let last = self.slice(above).rsplit(words::is_space).next().unwrap_or_default();
        !self.is_finished(above)
            && (self.slice(line.content).starts_with("step")
                || words::strip_phrase(last, self.language.step_words).is_some())
    }
}

/// English ones that seldom end a step, as "in" and "on" do.
const PREPOSITIONS: &[&str] =
    &["of", "to", "with", "from", "by", "for", "into", "at", "their", "its"];
