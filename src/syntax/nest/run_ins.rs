//! Parts the steps or branches that were run into one line.

use super::{Entry, Nester};
use crate::syntax::grammar::{Rule, parts};
use crate::syntax::{Lexed, StepLabel, is_finished};
use crate::text::{Span, words};

impl Nester<'_> {
    /// Parts "1. Ask. 2. Pay." at each number that is due.
    pub(super) fn part_run_ins(&self, entries: Vec<Entry>) -> Vec<Entry> {
        let has_digit = |entry: &Entry| self.text(entry).bytes().any(|byte| byte.is_ascii_digit());
        if !entries.iter().any(has_digit) {
            return entries;
        }
        let mut parted = Vec::with_capacity(entries.len());
        for (at, entry) in entries.iter().enumerate() {
            let start = parted.len();
            parted.push(*entry);
            while let Some((own, next)) = parted.last().and_then(|last| self.run_in(last)) {
                parted.pop();
                parted.extend([own, next]);
            }
            if !self.are_sure_parts(&parted[start..], entries.get(at + 1), entries.len()) {
                parted.splice(start.., [*entry]);
            }
        }
        parted
    }

    /// The 2 of "The user picks option 2. It is shown." is due, but a step 2 follows on its own line.
    fn are_sure_parts(&self, parts: &[Entry], next: Option<&Entry>, entries: usize) -> bool {
        let [first, second, more @ ..] = parts else { return true };
        let is_repeated = next.is_some_and(|next| self.label(next) == self.label(second));
        let is_set_off = is_finished(self.text(first)) || self.ends_in_colon(first) || entries == 1;
        !is_repeated && (!more.is_empty() || first.is_item() && is_set_off)
    }

    fn run_in(&self, entry: &Entry) -> Option<(Entry, Entry)> {
        let (lexer, text) = (&self.lexer, self.text(entry));
        // The next label of `E1: Lost. E2: Late.` opens with the same letters.
        let letters =
            Some(self.label(entry)).filter(|it| it.is_named()).map_or("", StepLabel::stem);
        let start = |at: usize| if text[..at].ends_with(letters) { at - letters.len() } else { at };
        let starts = text
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| text.split_at(start(at)));
        let mut apart = starts.filter(|(before, _)| {
            before.ends_with([' ', '\t', '。', '；']) && !entry.line.is_title()
        });
        apart.find_map(|(before, rest)| {
            let (before, rest) = (lexer.locate(before), lexer.locate(rest));
            let last_word = lexer.slice(before).rsplit(words::is_space).next()?;
            if lexer.breaks_off(before) && !last_word.ends_with(',')
                || words::strip_phrase(last_word, lexer.language.step_words) == Some("")
            {
                return None;
            }
            let next = self.numbered(entry, rest)?;
            let (own, due) = (self.label(entry), self.label(&next));
            let starts_list = due.position() == Some(1) && (own.0.is_empty() || own.is_of_branch());
            let is_branch = own.0.contains(char::is_alphabetic) && due.leaves_a_step();
            let caption = entry.line.caption.filter(|it| it.value.start <= before.end);
            let line = Lexed { text: before, caption, ..entry.line };
            (self.follows(entry, &next) || starts_list || is_branch)
                .then_some((Entry { line, ..*entry }, next))
        })
    }

    /// The part of an entry from a label such as `2.` or `2a)` on.
    fn numbered(&self, entry: &Entry, rest: Span) -> Option<Entry> {
        let mut found = parts(Rule::numbered, self.lexer.source, rest);
        let ((_, step_label), (_, closer)) = (found.next()?, found.next()?);
        let text = self.lexer.trimmed(Span { start: closer.end, end: rest.end });
        let is_step = (self.lexer.slice(closer).starts_with(['.', ')', '、'])
            || self.lexer.label(step_label).is_named())
            && self.lexer.slice(text).starts_with(char::is_alphabetic);
        let line = Lexed {
            indent: entry.line.indent,
            step_label,
            closed: true,
            text,
            ..self.lexer.plain(rest)
        };
        let line = Lexed { bullet: entry.line.bullet, ..line };
        is_step.then(|| Entry {
            line,
            first: self.tree.line_at(rest.start) as u32,
            after_gap: false,
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::testing::check;

    #[test]
    fn steps_on_one_line_are_parted_at_each_number_that_is_due() {
        check("MSS: 1. Ask for 2. 2. Buy; 3) Go.", "MainScenario[Ask for 2. | Buy; | Go.]");
        check("MSS:\n1. Ask 2. Buy", "MainScenario[Ask | Buy]");
        check(
            "MSS:\n1. Pick tab 2. It opens.\n2. Buy",
            "MainScenario[Pick tab 2. It opens. | Buy]",
        );
        check("Errors: 1a. Lost 1a1. Say so 2a. Bent", "Exceptions[Lost[Say so] | Bent]");
    }
}
