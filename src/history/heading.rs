//! What a column's name, a title or a row's label says.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;

use super::EffortUnit;
use crate::language::LANGUAGES;
use crate::language::history::{TERMS, Term};
use crate::text::words;

pub const CURRENCY_SIGNS: [char; 6] = ['$', '€', '£', '¥', '￥', '₹'];

static MEANINGS: LazyLock<FxHashMap<String, &[Term]>> = LazyLock::new(|| {
    let units: [(&str, &[Term]); 3] =
        [("hours", &[Term::Hours]), ("days", &[Term::Days]), ("months", &[Term::Months])];
    let of_values = units.into_iter().flat_map(|(name, terms)| {
        LANGUAGES.iter().flat_map(move |it| it.value(name)).map(move |&word| (word, terms))
    });
    let of_tables =
        TERMS.iter().flat_map(|&(terms, all)| all.split(' ').map(move |word| (word, terms)));
    let single = of_values.chain(of_tables).filter(|(word, _)| !word.contains(' '));
    single.map(|(word, terms)| (words::plain_key(word), terms)).collect()
});

/// Finds the words that are long enough to be trusted inside others.
static LONG_WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let long = MEANINGS.keys().filter(|word| word.len() >= 5 || word.contains(words::is_unspaced));
    let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(long);
    finder.expect("a few hundred words are within the limits")
});

#[derive(Debug)]
struct Word {
    key: String,
    term: Term,
    in_brackets: bool,
}

#[derive(Debug, Default)]
pub struct Heading(Vec<Word>);

impl Heading {
    pub fn read(text: &str) -> Self {
        let letters: Vec<char> = words::composed(text).chars().chain([' ']).collect();
        let is_letter = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphabetic());
        let (mut heading, mut word, mut in_brackets) = (Self::default(), String::new(), false);
        for (at, &letter) in letters.iter().enumerate() {
            // Single letters around a sign are one abbreviation: `j/h`, `R&D`.
            let follows_single = word.len() == 1 && is_letter(at - 1);
            if "/&.-".contains(letter) && follows_single && is_letter(at + 1) && !is_letter(at + 2)
            {
                continue;
            }
            // `EffortMM` and `8h` are two words each.
            let starts_word = letter.is_uppercase() && word.ends_with(char::is_lowercase)
                || letter.is_alphabetic() && word.ends_with(char::is_numeric);
            if starts_word || !letter.is_alphanumeric() {
                heading.add_word(&words::plain_key(&std::mem::take(&mut word)), in_brackets);
            }
            match letter {
                '(' | '[' | '（' => in_brackets = true,
                ')' | ']' | '）' => in_brackets = false,
                '/' => heading.add("", &[Term::Per], in_brackets),
                '%' => heading.add("", &[Term::OtherFigure], in_brackets),
                '∑' | '⌀' => heading.add("", &[Term::Total], in_brackets),
                _ if CURRENCY_SIGNS.contains(&letter) => heading.add("", &[Term::Money], false),
                _ if letter.is_alphanumeric() => word.push(letter),
                _ => {}
            }
        }
        heading
    }

    /// Splits a compound such as `istaufwand` at the long words in it.
    fn add_word(&mut self, key: &str, in_brackets: bool) {
        let cuts = LONG_WORDS.find_iter(key).flat_map(|found| [found.start(), found.end()]);
        let mut start = 0;
        for end in cuts.chain([key.len()]) {
            let part = &key[std::mem::replace(&mut start, end)..end];
            let terms: &[Term] = match part.parse::<u64>() {
                _ if part.is_empty() => &[],
                // A year says nothing in `Total 2024`, but shows that `Year 2024` names no unit.
                Ok(1990..2100) if self.before(self.0.len()) != Some(Term::Years) => &[],
                Ok(_) => &[Term::Number],
                Err(_) => MEANINGS.get(part).copied().unwrap_or(&[Term::Unknown]),
            };
            self.add(part, terms, in_brackets);
        }
    }

    fn add(&mut self, key: &str, terms: &[Term], in_brackets: bool) {
        let meant = terms.iter().filter(|&&term| term != Term::Filler);
        self.0.extend(meant.map(|&term| Word { key: key.to_owned(), term, in_brackets }));
    }

    pub fn has(&self, terms: &[Term]) -> bool {
        self.0.iter().any(|word| terms.contains(&word.term))
    }

    /// Whether no word narrows it: `Total effort (h)`, but not `Testing effort`.
    pub fn is_plain(&self) -> bool {
        !self.has(&[Term::Unknown, Term::Number])
    }

    /// As in `Effort (sprints)`.
    pub fn has_unknown_in_brackets(&self) -> bool {
        let is_unknown = |word: &Word| matches!(word.term, Term::Unknown | Term::Number);
        self.0.iter().any(|word| word.in_brackets && is_unknown(word))
    }

    /// Its other words, run together.
    pub fn without(&self, terms: &[Term]) -> String {
        self.0.iter().filter(|word| !terms.contains(&word.term)).map(|word| &*word.key).collect()
    }

    /// Whether it is about something other than work done: a plan, money, a duration, or a rate
    /// such as `hours per point`.
    pub fn rules_out_effort(&self) -> bool {
        let is_unit = |word: &Word| EffortUnit::of(word.term).is_some();
        let is_rate = |words: &[Word]| {
            // The slash of `Effort / days` only sets off the unit.
            let is_unit_after_slash = words[1].key.is_empty() && is_unit(&words[2]);
            (is_unit(&words[0]) || words[0].term == Term::Effort && !is_unit_after_slash)
                && words[1].term == Term::Per
                && (is_unit(&words[2]) || matches!(words[2].term, Term::Points | Term::Size))
        };
        self.has(&[Term::Planned, Term::Money, Term::OtherFigure]) || self.0.windows(3).any(is_rate)
    }

    /// The term before a word, passing over the "person" of "in person-days".
    fn before(&self, at: usize) -> Option<Term> {
        self.0[..at].iter().map(|word| word.term).rfind(|&term| term != Term::Person)
    }

    /// Of several units, the one after "in" wins, then a short one (`Hours (last year)`), then one
    /// in brackets, then one that is spelt out. One after a number is a remark (`days of 8 h`).
    fn unit_word(&self) -> Option<usize> {
        let is_unit = |&at: &usize| {
            let word = &self.0[at];
            let earlier = self.0[..at].iter().rfind(|word| word.term != Term::Person);
            let opens_bracket = word.in_brackets && earlier.is_some_and(|word| !word.in_brackets);
            // In `Effort incl. PM` and `PM effort`, those letters are project management.
            let is_qualifier = word.term == Term::Months
                && word.key.len() <= 2
                && (self.before(at) == Some(Term::Unknown) && !opens_bracket
                    || self.0.get(at + 1).is_some_and(|next| next.term == Term::Effort));
            EffortUnit::of(word.term).is_some()
                && !is_qualifier
                && (self.before(at) != Some(Term::Number) || opens_bracket)
        };
        let units = (0..self.0.len()).filter(is_unit);
        units.min_by_key(|&at| {
            let Word { key, term, in_brackets } = &self.0[at];
            let is_period = matches!(term, Term::Weeks | Term::Months | Term::Years);
            (self.before(at) != Some(Term::In), is_period, !in_brackets, key.len() <= 2)
        })
    }

    pub fn unit(&self) -> Option<EffortUnit> {
        EffortUnit::of(self.0[self.unit_word()?].term)
    }

    /// The unit, if it says nothing else: `person-days`, `in h`.
    pub fn only_unit(&self) -> Option<Term> {
        let belongs = |word: &Word| {
            EffortUnit::of(word.term).is_some()
                || matches!(word.term, Term::Person | Term::In | Term::Per)
        };
        Some(self.0[self.unit_word()?].term).filter(|_| self.0.iter().all(belongs))
    }

    /// The unit that a title gives the effort. `All figures in days` and `Projects (days)` give
    /// one. `Duration in months`, `Projects by month` and `Lisbon (PT)` do not.
    pub fn unit_of_effort(&self) -> Option<EffortUnit> {
        use Term::*;
        let at = self.unit_word().filter(|&at| self.before(at) != Some(Per))?;
        let word = &self.0[at];
        let subjects = [Effort, Actual, Planned, Money, OtherFigure];
        let subject = self.0[..at].iter().rfind(|word| subjects.contains(&word.term));
        let is_of_effort = subject.is_some_and(|word| matches!(word.term, Effort | Actual));
        let is_announced = matches!(self.before(at), Some(In | Unit));
        if is_of_effort && is_announced {
            return self.unit();
        }
        // Prose mentions units in passing, and initials look like their abbreviations.
        let is_brief = self.0.iter().filter(|word| word.term == Unknown).count() <= 3;
        let is_clear = word.key.len() > 2 || is_of_effort;
        let is_work = word.term == Hours || at > 0 && self.0[at - 1].term == Person;
        let stands_out = self.is_plain() || word.in_brackets || is_work;
        let is_meant = is_announced || is_clear && stands_out;
        self.unit().filter(|_| is_brief && is_meant && !self.rules_out_effort())
    }
}
