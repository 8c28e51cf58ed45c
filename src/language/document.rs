//! The words that find the way through text as people paste it, and labels in free spellings.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{BlockKind, ENGLISH, LANGUAGES, Label, Language, Phrases};
use crate::text::{Span, words};

#[derive(Debug)]
pub struct DocumentWords {
    /// Spellings that are too loose for a `.req` file, such as `Name`.
    pub labels: &'static [(Label, &'static [&'static str])],
    /// Parts of words, without accents, that give away a label in a spelling that no table has.
    /// The first row that matches decides.
    pub cues: &'static [(Label, Phrases)],
    /// Words that such a label may hold, besides those of the known labels.
    pub fillers: Phrases,
    /// The letters of a use case's id.
    pub id_prefixes: Phrases,
    /// What may stand before "use case": the "System" of "System use case 3".
    pub qualifiers: Phrases,
    /// What may stand before an id: the "No." of "No. 3".
    pub number_words: Phrases,
    /// What follows a step's number: 第3步 is step 3.
    pub step_counters: Phrases,
    /// What shows that a number counts something else: 第3次 is the third time.
    pub other_counters: Phrases,
    /// Words that no sentence ends with, besides articles and conjunctions.
    pub dangling: Phrases,
    /// Verbs that state a rule or a possibility, and no step.
    pub modals: Phrases,
    /// Words whose full stop ends no sentence.
    pub short_forms: Phrases,
    /// "Use case diagram" is about use cases, and is not one.
    pub about: Phrases,
    /// What the title of a chapter opens with, and that of a use case does not.
    pub chapters: Phrases,
    /// What may follow "No exceptions" without adding to it.
    pub absence: Phrases,
    /// What the title of a chapter is about: "Class diagram". "View list" is a use case all the same.
    pub documents: Phrases,
    /// Parts of a title, without spaces or accents, that show it to be about tests.
    pub tests: Phrases,
    /// What the caption of a picture or a table opens with.
    pub figures: Phrases,
    /// What heads a column of steps.
    pub actions: Phrases,
    /// The label of one actor in a glossary.
    pub actor: &'static str,
    /// What may stand before a name in a list of actors.
    pub actor_leads: Phrases,
    /// The beginnings of verbs for what people do to a system.
    pub actor_verbs: Phrases,
    /// The beginnings of verbs for what a system does.
    pub system_verbs: Phrases,
    /// Other verbs that open a step with no subject: "Go to the till".
    pub commands: Phrases,
    /// What a step does to an actor: "is asked". The verbs of the system count too.
    pub passives: Phrases,
    /// The commonest words, which give the language away.
    pub common: Phrases,
    /// Nouns that every specification has, and that make poor entities.
    pub generic: Phrases,
}

/// What finds a label in a spelling that no table has.
struct Lexicon {
    labels: FxHashMap<String, Label>,
    /// Every word that a label may hold.
    words: FxHashSet<String>,
}

impl Language {
    /// What `written` means as a use case's label, in the spellings that templates use. One that
    /// `stands_out` may be put together freely from the words of labels: "Main success path".
    /// Templates are often in another language than the prose that fills them, so English is tried too.
    pub fn loose_label(&self, written: &str, stands_out: bool) -> Option<Label> {
        const LONGEST: usize = 80;
        let languages = || [self, ENGLISH].into_iter().take(if self == ENGLISH { 1 } else { 2 });
        let listed = |text: &str| {
            languages().find_map(|it| it.lexicon().labels.get(&it.label_key(text)).copied())
        };
        if written.len() > LONGEST || !stands_out {
            return (written.len() <= LONGEST).then(|| listed(written)).flatten();
        }
        // "Use case steps" are steps, and "Main flow / Basic flow" says the same twice.
        let keywords =
            self.headers.iter().chain(ENGLISH.headers).filter(|row| row.0 == BlockKind::UseCase);
        let after_keyword = || {
            keywords.clone().filter_map(|row| words::strip_phrase(written, row.1)).find_map(listed)
        };
        // "Goal of the use case" is its goal.
        let before_keyword = || {
            let (first, rest) = written.split_once(' ')?;
            let ends = |it: Span| {
                it.end as usize == rest.len() && rest[..it.start as usize].split(' ').count() <= 3
            };
            let mut names = keywords.clone().map(|row| row.1).chain([self.document.id_prefixes]);
            names.any(|it| words::find_phrases(rest, it).any(ends)).then(|| listed(first))?
        };
        let first = written.split(['/', ',']).next().unwrap_or(written);
        let by_cue = || languages().find_map(|it| it.label_by_cue(written));
        listed(written)
            .or_else(|| after_keyword().filter(|&it| it != Label::Note))
            .or_else(by_cue)
            .or_else(before_keyword)
            .or_else(|| listed(first))
    }

    /// The same for words that stand alone on a plain line. "Alternate course of action" is a label
    /// there, while "System error" may be the title of a branch.
    pub fn bare_label(&self, written: &str) -> Option<Label> {
        let label = self.loose_label(written, true).filter(|&it| it != Label::Flow)?;
        (label.holds_conditions() || label.holds_steps() && self.names_flow(written))
            .then_some(label)
    }

    /// Whether it holds a word such as "flow", "path" or "scenario".
    pub fn names_flow(&self, written: &str) -> bool {
        let key = words::plain_key(written);
        let cues = self.document.cues.iter().chain(ENGLISH.document.cues);
        cues.filter(|row| row.0 == Label::Flow).flat_map(|row| row.1).any(|it| key.contains(it))
    }

    /// The field that one word of a free label points to, whatever its other words: "Exceptions when
    /// paying". Only what stands under such a label can confirm it.
    pub fn hinted_label(&self, written: &str) -> Option<Label> {
        let key = words::plain_key(written);
        let mut cues = self.document.cues.iter().chain(ENGLISH.document.cues);
        cues.find(|row| row.1.iter().any(|cue| key.contains(cue))).map(|row| row.0)
    }

    /// The label that `Alt` or `Ext` is short for.
    pub fn shortened_label(&self, written: &str) -> Option<Label> {
        const LENGTH: usize = 3;
        let key = Some(self.label_key(written)).filter(|key| key.len() == LENGTH)?;
        self.document
            .cues
            .iter()
            .find(|row| row.1.iter().any(|cue| cue.starts_with(&key)))
            .map(|row| row.0)
    }

    /// What follows the "no" of "No alternative flows are defined for this use case."
    pub(super) fn only_names_field(&self, text: &str) -> bool {
        const LONGEST: usize = 60;
        let is_filler = |word: &str| {
            self.lexicon().words.contains(&self.label_key(word))
                || [self.document.absence, self.articles, self.states]
                    .into_iter()
                    .any(|it| words::strip_phrase(word, it) == Some(""))
        };
        let is_list = |label: Label| {
            matches!(
                label,
                Label::Extensions
                    | Label::Alternatives
                    | Label::Exceptions
                    | Label::Preconditions
                    | Label::Postconditions
            )
        };
        // "No errors" may well be a precondition, or a branch's.
        text.len() <= LONGEST
            && words::strip_phrase(text.trim_end_matches('.'), self.failures) != Some("")
            && words::words(text).all(|word| is_filler(word.of(text)))
            && self.hinted_label(text).is_some_and(is_list)
    }

    fn label_by_cue(&self, written: &str) -> Option<Label> {
        let cues = self.document.cues;
        let mut key = String::new();
        for word in words::words(written).map(|word| word.of(written)) {
            match self.label_word(word) {
                Some(word) => key += &word,
                // "Preconditions for members" are preconditions, whatever follows.
                None => return self.conditions_for(&key, written),
            }
        }
        let has = |label| {
            cues.iter().any(|row| row.0 == label && row.1.iter().any(|cue| key.contains(cue)))
        };
        let has_any = |phrases| words::find_phrases(written, phrases).next().is_some();
        // "Main" alone could be the main anything, "Failure" a postcondition, and "Actor steps" are steps.
        let fits = |label: &Label| match label {
            Label::MainScenario => has(Label::Flow),
            Label::Postconditions => !has_any(self.step_words),
            Label::Actors => !has_any(self.document.actions) && !has_any(self.step_words),
            Label::Exceptions => words::words(written).nth(1).is_some(),
            _ => true,
        };
        cues.iter().map(|row| row.0).filter(|&label| has(label)).find(fits)
    }

    /// `key` is that of the words before the first that no label has.
    fn conditions_for(&self, key: &str, written: &str) -> Option<Label> {
        const MOST_WORDS: usize = 5;
        let mut rows = self.document.cues.iter().filter(|row| row.0.holds_conditions());
        let row = rows.find(|row| key.starts_with(row.1[0]))?;
        let is_sentence = || {
            words::find_phrases(written, self.states)
                .chain(words::find_phrases(written, self.failures))
                .next()
                .is_some()
        };
        (words::words(written).nth(MOST_WORDS).is_none() && !is_sentence()).then_some(row.0)
    }

    /// A word that labels may hold, without accents. A long one may have a slip: "Alterative".
    fn label_word(&self, word: &str) -> Option<String> {
        const SHORTEST_MISSPELLED: usize = 7;
        let (key, known) = (self.label_key(word), &self.lexicon().words);
        if known.contains(&key) {
            return Some(words::plain_key(word));
        }
        let is_close = |other: &&String| {
            other.len().abs_diff(key.len()) <= 1
                && other.bytes().next() == key.bytes().next()
                && strsim::osa_distance(other, &key) <= 1
        };
        let meant =
            known.iter().filter(|_| key.len() >= SHORTEST_MISSPELLED).filter(is_close).min()?;
        Some(words::plain_key(word) + meant)
    }

    fn lexicon(&self) -> &'static Lexicon {
        static ALL: LazyLock<Vec<OnceLock<Lexicon>>> =
            LazyLock::new(|| LANGUAGES.iter().map(|_| OnceLock::new()).collect());
        ALL[LANGUAGES.iter().position(|&it| it == self).unwrap_or(0)].get_or_init(|| {
            let own = self.labels.iter().filter(|row| BlockKind::UseCase.labels().contains(&row.0));
            let rows = self.document.labels.iter().chain(own);
            let spellings = rows.flat_map(|&(label, all)| all.iter().map(move |&it| (it, label)));
            let phrases = spellings
                .clone()
                .filter(|(_, it)| it.holds_steps() || it.holds_conditions() || it.holds_actors())
                .map(|(it, _)| it)
                .chain(self.document.fillers.iter().copied());
            let words =
                phrases.flat_map(|it| words::words(it).map(|word| self.label_key(word.of(it))));
            let labels = spellings.map(|(spelling, label)| (self.label_key(spelling), label));
            Lexicon { labels: labels.collect(), words: words.collect() }
        })
    }

    /// Whether the stop after a word only shortens it, as in "e.g."
    pub fn is_short_form(&self, word: &str) -> bool {
        words::strip_phrase(word.trim_start_matches('('), self.document.short_forms) == Some("")
    }

    pub fn without_article<'a>(&self, text: &'a str) -> &'a str {
        words::strip_phrase(text, self.articles).filter(|rest| !rest.is_empty()).unwrap_or(text)
    }
}
