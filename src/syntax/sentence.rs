//! What the words of a line say about it: whether it is finished, an action or a condition.

use super::caption::starts_small;
use super::{Control, Lexer};
use crate::language::{Order, Phrases};
use crate::text::Span;
use crate::text::words::{self, strip_phrase};

/// How far into a sentence its verb is looked for, in words.
const VERB_WITHIN: usize = 4;

/// Whether the text ends as a sentence does.
pub fn is_finished(text: &str) -> bool {
    text.trim_end_matches(['"', '”', ')', '*']).ends_with(['.', '!', '?', ';', '。', '；'])
}

/// `<step 1>` or `[Describe the flow]`, left over from a template.
pub fn is_placeholder(text: &str) -> bool {
    let text = text.trim_end_matches(['.', '…', ' ']);
    let is_within =
        |(open, close)| text.starts_with(open) && text.find(close) == Some(text.len() - 1);
    [('<', '>'), ('[', ']'), ('{', '}')].into_iter().any(is_within)
}

impl<'a> Lexer<'a> {
    pub fn control(&self, text: Span) -> Option<Control> {
        Control::parse(self.source, text, self.language)
    }

    /// Whether the text stops where no sentence can: at a comma, or after "the" or "to".
    pub fn breaks_off(&self, text: Span) -> bool {
        let (text, language) = (self.slice(text), self.language);
        let last = text.rsplit(words::is_space).next().unwrap_or_default();
        let is_last = |phrases| strip_phrase(last, phrases).is_some_and(str::is_empty);
        text.ends_with([',', '(', '-', '，', '、'])
            || [language.articles, language.conjunctions, language.document.dangling]
                .into_iter()
                .any(is_last)
    }

    /// The sentences of a paragraph. A stop inside brackets or quotes, or after "e.g", ends none.
    pub fn sentences(&self, paragraph: Span) -> impl Iterator<Item = Span> + use<'a> {
        let (lexer, mut rest) = (*self, self.slice(paragraph));
        std::iter::from_fn(move || {
            let sentence;
            (sentence, rest) = rest.split_at(lexer.first_sentence(rest));
            (!sentence.is_empty()).then(|| lexer.locate(sentence))
        })
    }

    /// The length of the sentence that `text` opens with.
    pub fn first_sentence(&self, text: &str) -> usize {
        let (mut depth, mut is_quoted) = (0_u32, false);
        for (at, character) in text.char_indices() {
            let end = at + character.len_utf8();
            match character {
                '(' | '[' | '“' | '（' => depth += 1,
                ')' | ']' | '”' | '）' => depth = depth.saturating_sub(1),
                '"' => is_quoted = !is_quoted,
                '。' if depth == 0 && text[end..].contains(char::is_alphanumeric) => return end,
                '.' if depth == 0
                    && !is_quoted
                    && self.ends_sentence(&text[..at], &text[end..]) =>
                {
                    return end;
                }
                _ => {}
            }
        }
        text.len()
    }

    fn ends_sentence(&self, before: &str, after: &str) -> bool {
        let last = before.rsplit(words::is_space).next().unwrap_or(before);
        // "J. Smith", "9 a.m. Monday", and the German "3. Mai".
        let may_be_short = last.chars().nth(1).is_none()
            || last.contains('.')
            || self.language.order == Order::VerbSecond && last.parse::<u32>().is_ok();
        after.starts_with(words::is_space)
            && after.trim_start().starts_with(char::is_uppercase)
            && !self.language.is_short_form(last)
            && (!may_be_short || self.opens_sentence(self.locate(after)))
    }

    pub fn without_article(&self, text: Span) -> &'a str {
        self.language.without_article(self.slice(text))
    }

    pub fn opens_with(&self, text: Span, phrases: Phrases) -> bool {
        strip_phrase(self.slice(text), phrases).is_some()
    }

    /// "The", "System", "User" or "If", where the case of its first letter allows a new sentence.
    pub fn opens_sentence(&self, text: Span) -> bool {
        let language = self.language;
        let openings = [language.articles, language.system, language.pronouns, language.clauses];
        // In upper-case text a capital says nothing.
        self.slice(text).contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
            && openings.into_iter().any(|phrases| self.opens_with(text, phrases))
    }

    /// The text from each of its first words on, after any article.
    fn early_words(&self, text: Span) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.without_article(text);
        words::words(text).take(VERB_WITHIN).map(|word| &text[word.start as usize..])
    }

    fn has_early(&self, text: Span, phrases: Phrases) -> bool {
        self.early_words(text).any(|from| strip_phrase(from, phrases).is_some())
    }

    /// Whether one of its first words opens like one of these verbs.
    pub fn has_verb(&self, text: Span, stems: Phrases) -> bool {
        let is_it = |from: &str, stem: &str| {
            from.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem))
        };
        self.early_words(text).any(|from| stems.iter().any(|stem| is_it(from, stem)))
    }

    /// Whether it says what must or may be, and not what happens.
    pub fn has_modal(&self, text: Span) -> bool {
        self.has_early(text, self.language.document.modals)
    }

    /// "If the card is lost", "Wrong PIN", "The card has expired", "At step 3 it rains"; but not
    /// "The system says so" or "A warning is shown".
    pub fn is_condition(&self, text: Span) -> bool {
        let language = self.language;
        let words = &language.document;
        let is_shown = |verb: &str| {
            words.system_verbs.iter().chain(words.passives).any(|stem| verb.starts_with(stem))
        };
        let mut states =
            self.early_words(text).filter_map(|from| strip_phrase(from, language.states));
        let is_marked = match states.next() {
            _ if self.opens_with(text, language.clauses) => true,
            Some(verb) => !is_shown(verb) && !self.is_report(text),
            None => {
                self.opens_with(text, language.failures)
                    || self.has_early(text, language.step_words)
            }
        };
        is_marked && self.control(text).is_none()
    }

    /// "The system shows: dock is full", but not "The system display is dark".
    fn is_report(&self, text: Span) -> bool {
        let language = self.language;
        let rest = strip_phrase(self.without_article(text), language.system);
        rest.and_then(|it| it.trim_start().split_once(' ')).is_some_and(|(verb, told)| {
            language.document.system_verbs.iter().any(|stem| verb.starts_with(stem))
                && verb.ends_with('s')
                && strip_phrase(told, language.states).is_none()
        })
    }

    pub fn is_about_system(&self, text: Span) -> bool {
        strip_phrase(self.without_article(text), self.language.system).is_some()
    }

    /// Whether it opens with "the user" or a word of one of these names.
    pub fn is_about(&self, text: Span, names: &[Span]) -> bool {
        const MOST_NAMES: usize = 64;
        let text = self.without_article(text);
        let first = words::words(text).next().map_or("", |word| word.of(text));
        let mut names = names.iter().take(MOST_NAMES).map(|&name| self.slice(name));
        strip_phrase(text, self.language.pronouns).is_some()
            || names.any(|name| self.language.same_word(name, first))
    }

    /// Whether somebody does something in it: "The system warns", "Clerk retries", "Click Save".
    pub fn is_action(&self, text: Span, names: &[Span]) -> bool {
        let words = &self.language.document;
        let is_sentence = words::words(self.slice(text)).nth(1).is_some();
        let has_doer = self.is_about_system(text)
            || self.is_about(text, names)
            || self.opens_with(text, self.language.articles) && !starts_small(self.slice(text))
            || self.has_verb(text, words.actor_verbs)
            || self.has_verb(text, words.system_verbs);
        is_sentence && has_doer && !self.has_modal(text) && !self.is_condition(text)
    }

    /// Parts a branch that stands on one line into its condition and its handling. Where other
    /// steps follow, the rest of the line is a step only after a colon, or if it is an action.
    pub fn split_handling(&self, text: Span, has_steps: bool) -> Option<(Span, Span)> {
        let whole = self.slice(text);
        let sentence = self.first_sentence(whole);
        let has_clause = self.opens_with(text, self.language.clauses)
            || self.has_early(text, self.language.step_words);
        let is_cut = |&(at, mark): &(usize, &str)| {
            let (before, after) = (&whole[..at], &whole[at + mark.len()..]);
            let is_apart = !mark.is_ascii() || after.starts_with(words::is_space);
            let is_mark = match mark {
                ":" | "：" | "→" | "⇒" => true,
                ">" => before.ends_with(['-', '=']),
                "," | "，" => {
                    has_clause && !has_steps && !self.is_condition(self.locate(after))
                        || has_clause && self.is_about_system(self.locate(after))
                }
                _ => before.ends_with(' ') && !has_steps,
            };
            let is_quoted =
                before.matches('"').count() % 2 == 1 || before.rfind('(') > before.rfind(')');
            is_apart && is_mark && !is_quoted && !self.only_names_step(before)
        };
        const MOST_TRIED: usize = 16;
        let mut cuts = whole[..sentence]
            .match_indices([':', '：', '→', '⇒', '>', ',', '，', '-', '–', '—'])
            .take(MOST_TRIED);
        let (condition, handling) = match cuts.find(is_cut) {
            Some((at, mark)) => {
                (whole[..at].trim_end_matches(['-', '=', '*']), &whole[at + mark.len()..])
            }
            None => whole.split_at(sentence),
        };
        let (condition, handling) =
            (self.locate(condition), self.locate(handling.trim_start_matches('*')));
        let is_remark = has_steps && condition.len() == sentence && !self.is_action(handling, &[]);
        (!is_remark && self.slice(handling).contains(char::is_alphanumeric))
            .then_some((condition, handling))
    }

    /// "At step 2", which is not yet a condition.
    fn only_names_step(&self, text: &str) -> bool {
        let text = self.locate(text);
        self.slice(text).contains(|c: char| c.is_ascii_digit())
            && words::words(self.slice(text)).nth(VERB_WITHIN).is_none()
            && self.has_early(text, self.language.step_words)
            && !self.has_early(text, self.language.failures)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{BlockKind, ENGLISH};

    fn lexer(source: &str) -> (Lexer<'_>, Span) {
        (Lexer { source, kind: BlockKind::UseCase, language: ENGLISH }, Span::new(0, source.len()))
    }

    #[test]
    fn a_stop_in_brackets_or_after_a_short_form_ends_no_sentence() {
        let (lexer, all) = lexer("Ask (not Dr. No. Never). Pay, e.g. Visa. Go.");
        let found: Vec<&str> = lexer.sentences(all).map(|it| lexer.slice(it)).collect();
        assert_eq!(found, ["Ask (not Dr. No. Never).", "Pay, e.g. Visa.", "Go."]);
    }

    #[test]
    fn actions_are_told_from_conditions_and_rules() {
        for (text, action, condition) in [
            ("The system says so", true, false),
            ("Click Save", true, false),
            ("A warning is shown", true, false),
            ("The card has expired", false, true),
            ("Wrong PIN", false, true),
            ("At step 3 it rains", false, true),
            ("The user may pay later", false, false),
            ("Full row", false, false),
        ] {
            let (lexer, all) = lexer(text);
            assert_eq!(
                (lexer.is_action(all, &[]), lexer.is_condition(all)),
                (action, condition),
                "{text}"
            );
        }
    }

    #[test]
    fn a_branch_on_one_line_has_its_handling() {
        for (text, has_steps, handling) in [
            ("Lost: say so", true, "say so"),
            ("Lost -> say so", false, "say so"),
            ("At step 1, if it is lost, the system refuses.", false, "the system refuses."),
            ("It is lost. The system refuses.", true, "The system refuses."),
            ("It is lost. That is rare.", true, ""),
            ("Lost - rare", true, ""),
            ("Late (after 10:30, say: noon)", false, ""),
        ] {
            let (lexer, all) = lexer(text);
            let found = lexer.split_handling(all, has_steps).map_or("", |it| lexer.slice(it.1));
            assert_eq!(found, handling, "{text}");
        }
    }
}
