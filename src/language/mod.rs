//! The words of each human language that a project may be written in. One data table a language.

mod de;
mod document;
mod en;
#[rustfmt::skip]
pub(crate) mod english;
mod es;
mod fr;
pub(crate) mod history;
pub(crate) mod inflect;
mod it;
mod label;
mod nouns;
pub mod planning;
mod pt;
pub(crate) mod shape;
mod zh;

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) use document::DocumentWords;
pub use label::{BlockKind, Label};

use crate::text::words;

/// Phrases in lower case, as [`words::strip_phrase`] takes them.
pub type Phrases = &'static [&'static str];

pub static ENGLISH: &Language = &en::LANGUAGE;
pub static LANGUAGES: &[&Language] = &[
    ENGLISH,
    &de::LANGUAGE,
    &es::LANGUAGE,
    &fr::LANGUAGE,
    &it::LANGUAGE,
    &pt::LANGUAGE,
    &zh::LANGUAGE,
];

/// How word order differs from that of English, where it matters for finding a step's subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Plain,
    /// After an opener or a clause the verb comes first: "Dann zahlt das Mitglied".
    VerbSecond,
    /// A name opens with its noun: "agent de guichet" is an agent.
    NounFirst,
}

#[derive(Debug)]
pub struct Language {
    pub code: &'static str,
    /// Other values of `Language:` that pick it.
    pub names: Phrases,
    /// The words that open each sort of block. These work in every project, because blocks are
    /// found before the `Language` setting is read.
    pub headers: &'static [(BlockKind, Phrases)],
    /// Each label's spellings, the usual one first. They add to the English ones.
    pub labels: &'static [(Label, &'static [&'static str])],
    /// Letters that inflect the words of a label, and are ignored at their ends.
    pub label_endings: &'static [char],
    /// Units and the words of values, each under its English name. These work in every project.
    pub values: &'static [(&'static str, Phrases)],
    /// COCOMO's ratings, from very low to extra high. These too work in every project.
    pub levels: [Phrases; 6],
    /// Values that stand for an empty list.
    pub nothing: Phrases,
    pub articles: Phrases,
    /// Passed over on the way to a step's subject.
    pub openers: Phrases,
    /// Words that open a clause which ends at a comma.
    pub clauses: Phrases,
    /// Words for the primary actor.
    pub pronouns: Phrases,
    /// Words for the system.
    pub system: Phrases,
    pub conjunctions: Phrases,
    pub failures: Phrases,
    /// Words that mark a sentence as a state of affairs rather than an action.
    pub states: Phrases,
    /// What a control phrase calls the use case.
    pub flow_subjects: Phrases,
    pub end_verbs: Phrases,
    pub resume_verbs: Phrases,
    /// The word before a step's number.
    pub step_words: Phrases,
    /// Endings of a singular and of its plural.
    pub plurals: &'static [(&'static str, &'static str)],
    /// Endings that look plural and are not.
    pub not_plural: Phrases,
    pub order: Order,
    pub thousands_mark: char,
    pub document: DocumentWords,
    /// Starts empty, and is filled on first use.
    pub index: OnceLock<FxHashMap<String, Vec<Label>>>,
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Language {
    /// Finds a language by its code (`de`, `pt-BR`) or name.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is = |language: &&Self| {
            words::strip_phrase(name, &[language.code]).is_some()
                || words::strip_phrase(name, language.names).is_some()
        };
        LANGUAGES.iter().copied().find(is)
    }

    fn tables(&self) -> impl Iterator<Item = &'static (Label, &'static [&'static str])> + use<> {
        let english = if self == ENGLISH { &[] } else { ENGLISH.labels };
        self.labels.iter().chain(english)
    }

    /// What `written` means as a label in a block of this kind.
    pub fn label(&self, written: &str, kind: BlockKind) -> Option<Label> {
        const LONGEST: usize = 64;
        if written.len() > LONGEST {
            return None;
        }
        let index = self.index.get_or_init(|| {
            let mut index: FxHashMap<String, Vec<Label>> = FxHashMap::default();
            for (label, spellings) in self.tables() {
                for spelling in *spellings {
                    index.entry(self.label_key(spelling)).or_default().push(*label);
                }
            }
            index
        });
        index
            .get(&self.label_key(written))?
            .iter()
            .copied()
            .find(|label| kind.labels().contains(label))
    }

    /// Labels ignore case, accents, spaces, hyphens, a plural and `(s)`.
    pub fn label_key(&self, written: &str) -> String {
        const SHORTEST_INFLECTED: usize = 5;
        let mut written = Cow::Borrowed(written);
        if written.contains('(') {
            let plurals = ["(s)", "(es)", "(e)", "(en)", "(n)", "(i)", "(x)"];
            let without = |text: String, plural: &&str| text.replace(plural, "");
            written = Cow::Owned(plurals.iter().fold(written.to_lowercase(), without));
        }
        if self.label_endings.is_empty() {
            let mut key = words::plain_key(&written);
            key.truncate(key.strip_suffix('s').unwrap_or(&key).len());
            return key;
        }
        let mut key = String::new();
        for word in words::words(&written).map(|word| words::plain_key(word.of(&written))) {
            let inflected = word.len() >= SHORTEST_INFLECTED;
            key += if inflected { word.trim_end_matches(self.label_endings) } else { &word };
        }
        key
    }

    /// The word of a name that may stand for all of it: the "clerk" of "desk clerk".
    pub fn head_word<'a>(&self, name: &'a str) -> Option<&'a str> {
        let mut all = words::words(name).map(|word| word.of(name));
        let head = if self.order == Order::NounFirst { all.next() } else { all.last() };
        head.filter(|head| !head.starts_with(words::is_unspaced))
    }

    /// This language's words for a unit or a value, by its English name.
    pub fn value(&self, english: &str) -> Phrases {
        self.values.iter().find(|row| row.0 == english).map_or(&[], |row| row.1)
    }

    /// Every spelling of a label, this language's usual one first.
    pub fn spellings(&self, label: Label) -> impl Iterator<Item = &'static str> + use<> {
        self.tables().filter(move |row| row.0 == label).flat_map(|row| row.1.iter().copied())
    }

    pub fn spelling(&self, label: Label) -> &'static str {
        self.spellings(label).next().unwrap_or_default()
    }

    /// Whether a value says that there is nothing: `None`, `N/A`, `-`, `No alternative flows`.
    pub fn is_nothing(&self, value: &str) -> bool {
        let is_empty = |text: &str| !text.chars().any(char::is_alphanumeric);
        let value = value.trim_start_matches(['(', '*', '_']);
        // "This use case has no exceptions"
        let value = self.after_use_case(self.without_article(value)).unwrap_or(value);
        let after = |nothing| words::strip_phrase(value, nothing);
        match after(self.nothing).or_else(|| (self != ENGLISH).then(|| after(ENGLISH.nothing))?) {
            // "None (for now)", but not "No: go on".
            Some(rest) if rest.starts_with(['(', '/', '–', '—']) || rest.starts_with("- ") => {
                value.len() - rest.len() > "no ".len() || is_empty(rest)
            }
            // "no-flow: error" gives a value.
            Some(rest) => {
                self.adds_nothing(rest) || !rest.contains(':') && self.only_names_field(rest)
            }
            None => is_empty(value),
        }
    }

    fn after_use_case<'a>(&self, text: &'a str) -> Option<&'a str> {
        let mut keywords = self.headers.iter().filter(|row| row.0 == BlockKind::UseCase);
        let rest = keywords.find_map(|row| words::strip_phrase(text, row.1));
        rest.filter(|it| it.contains(char::is_alphabetic))
    }

    /// What follows the "None" of "None for this use case".
    fn adds_nothing(&self, mut rest: &str) -> bool {
        let keywords = self.headers.iter().filter(|row| row.0 == BlockKind::UseCase);
        let idle = keywords.map(|row| row.1).chain([self.document.absence, self.articles]);
        while let Some(after) = idle.clone().find_map(|it| words::strip_phrase(rest, it)) {
            rest = after;
        }
        !rest.contains(char::is_alphanumeric)
    }

    /// The plurals and singulars that a word in lower case may have. Some are not real words,
    /// which does no harm, since prose never holds them.
    pub fn other_forms<'a>(&'a self, word: &'a str) -> impl Iterator<Item = String> + 'a {
        self.stems_and_endings(word).map(|(stem, ending)| [stem, ending].concat())
    }

    fn stems_and_endings<'a>(&'a self, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let may_be_plural = !self.not_plural.iter().any(|ending| word.ends_with(ending));
        let is_word =
            |stem: &str, ending: &str| stem.chars().chain(ending.chars()).nth(1).is_some();
        let swap = move |from: &str, to: &'a str| {
            word.strip_suffix(from)
                .filter(|stem| is_word(stem, from) && is_word(stem, to))
                .map(|stem| (stem, to))
        };
        self.plurals.iter().flat_map(move |&(one, many)| {
            swap(one, many).into_iter().chain(swap(many, one).filter(|_| may_be_plural))
        })
    }

    /// Whether two words are the same but for case and number.
    pub fn same_word(&self, one: &str, other: &str) -> bool {
        let lower = |word| str::chars(word).flat_map(char::to_lowercase);
        if lower(one).next() != lower(other).next() {
            return false;
        }
        if lower(one).eq(lower(other)) {
            return true;
        }
        // Every word of every step is compared with every listed actor, so most must end here.
        const MOST_ADDED: usize = 4;
        one.len().abs_diff(other.len()) <= MOST_ADDED && {
            let (one, other) = (one.to_lowercase(), other.to_lowercase());
            self.stems_and_endings(&one)
                .any(|(stem, ending)| other.strip_prefix(stem) == Some(ending))
        }
    }
}

/// Whether `written` is this English word or a word for it in any language, whatever its case and
/// punctuation.
pub fn is_value(written: &str, english: &str) -> bool {
    let key = words::key(written);
    let mut others = LANGUAGES.iter().flat_map(|language| language.value(english));
    words::has_key(english, &key) || others.any(|word| words::has_key(word, &key))
}

/// What follows a unit or a value, in any language, at the start of `text`.
pub fn strip_value<'a>(text: &'a str, english: &str) -> Option<&'a str> {
    let rests = LANGUAGES.iter().filter_map(|it| words::strip_phrase(text, it.value(english)));
    rests.min_by_key(|rest| rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_ignore_case_spacing_and_number() {
        for written in ["PRE-CONDITION(S)", "Pre conditions", "precondition"] {
            assert_eq!(ENGLISH.label(written, BlockKind::UseCase), Some(Label::Preconditions));
        }
        assert_eq!(ENGLISH.label("Preconditions", BlockKind::Project), None);
    }

    #[test]
    fn every_spelling_means_its_own_label_in_every_language() {
        use BlockKind::*;
        for language in LANGUAGES {
            for kind in [UseCase, Work, Plan, Glossary, Project] {
                for &label in kind.labels() {
                    for spelling in language.spellings(label) {
                        let found = language.label(spelling, kind);
                        assert_eq!(found, Some(label), "{} {spelling}", language.code);
                    }
                }
            }
        }
    }

    #[test]
    fn labels_ignore_accents_and_inflection() {
        for (code, written, label) in [
            ("fr", "SCENARIO ALTERNATIF", Label::Extensions),
            ("fr", "Pre\u{301}-condition(s)", Label::Preconditions),
            ("de", "Vorbedingung(en)", Label::Preconditions),
            ("es", "Flujo alternativo", Label::Extensions),
            ("pt", "Pos-condicao", Label::Postconditions),
            ("it", "Attore secondario", Label::SecondaryActors),
        ] {
            let found = Language::named(code).unwrap().label(written, BlockKind::UseCase);
            assert_eq!(found, Some(label), "{written}");
        }
    }

    #[test]
    fn words_match_across_number() {
        for (one, many) in
            [("Copy", "copies"), ("status", "Statuses"), ("cache", "caches"), ("person", "people")]
        {
            assert!(ENGLISH.same_word(one, many) && ENGLISH.same_word(many, one), "{one}");
        }
        assert!(!ENGLISH.same_word("news", "new") && !ENGLISH.same_word("book", "booking"));
    }

    #[test]
    fn none_is_nothing_only_on_its_own() {
        assert!(["None.", "N/A", "-", ""].iter().all(|value| ENGLISH.is_nothing(value)));
        for value in ["None of the books is lent", "No errors.", "no-flow: error"] {
            assert!(!ENGLISH.is_nothing(value), "{value}");
        }
    }
}
