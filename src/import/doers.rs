//! Guesses what the steps of documents call their actors and the system.

use std::collections::BTreeMap;

use super::Item;
use crate::language::{Language, Phrases};
use crate::spec::{Flow, Guesses};
use crate::text::words::{self, capitalised, strip_phrase};

/// Counts names, whatever their case and number, under the spelling that came first.
#[derive(Debug, Default, PartialEq)]
pub struct Tally(BTreeMap<String, (String, usize)>);

impl Tally {
    fn key(&self, name: &str, language: &Language) -> String {
        let key = name.to_lowercase();
        if self.0.contains_key(&key) {
            return key;
        }
        let known = language.other_forms(&key).find(|form| self.0.contains_key(form));
        known.unwrap_or(key)
    }

    pub fn add(&mut self, name: &str, times: usize, language: &Language) {
        let entry = self.0.entry(self.key(name, language));
        entry.or_insert_with(|| (capitalised(&words::one_line(name)), 0)).1 += times;
    }

    fn count(&self, name: &str, language: &Language) -> usize {
        self.0.get(&self.key(name, language)).map_or(0, |entry| entry.1)
    }

    /// The commonest first.
    pub fn at_least(&self, times: usize) -> impl Iterator<Item = String> {
        let mut found: Vec<_> = self.0.values().filter(|entry| entry.1 >= times).collect();
        found.sort_by_key(|entry| std::cmp::Reverse(entry.1));
        found.into_iter().map(|entry| entry.0.clone())
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Doers {
    /// The names under `Actors`, and their head words.
    listed: Tally,
    heads: Tally,
    /// The subjects of a user's verbs, such as "enters", and of a system's, such as "displays".
    acting: Tally,
    answering: Tally,
}

impl Doers {
    pub fn of(items: &[Item], language: &Language) -> Self {
        let mut doers = Self::default();
        for item in items {
            for &name in &item.use_case().actors {
                let name = language.without_article(item.block.slice(name));
                doers.listed.add(name, 1, language);
                doers.heads.add(language.head_word(name).unwrap_or(name), 1, language);
            }
            for step in item.use_case().flows().flat_map(Flow::steps) {
                doers.add_step(item.block.slice(step.text), language);
            }
        }
        doers
    }

    fn add_step(&mut self, step: &str, language: &Language) {
        let text = language.without_article(step);
        if strip_phrase(text, language.system).is_some() {
            return;
        }
        let verbs = &language.document;
        for (tally, verbs) in
            [(&mut self.acting, verbs.actor_verbs), (&mut self.answering, verbs.system_verbs)]
        {
            subject_of(text, verbs, language).inspect(|name| tally.add(name, 1, language));
        }
    }

    /// Those of several documents together.
    pub fn joined<'a>(all: impl Iterator<Item = &'a Self>, language: &Language) -> Self {
        let mut sum = Self::default();
        for Self { listed, heads, acting, answering } in all {
            let own = [&mut sum.listed, &mut sum.heads, &mut sum.acting, &mut sum.answering];
            for (own, other) in own.into_iter().zip([listed, heads, acting, answering]) {
                other.0.values().for_each(|(name, times)| own.add(name, *times, language));
            }
        }
        sum
    }

    /// A name must be a subject twice to count, unless a use case lists it.
    pub fn guesses(&self, language: &Language) -> Guesses {
        const MOST_SYSTEM_NAMES: usize = 3;
        let acts = |it: &str| self.acting.count(it, language) >= self.answering.count(it, language);
        let is_unlisted = |name: &String| !self.is_listed(name, language);
        let system = self.answering.at_least(2).filter(is_unlisted).filter(|name| !acts(name));
        let unlisted = self.acting.at_least(2).filter(is_unlisted).filter(|name| acts(name));
        let is_actor = |name: &String| strip_phrase(name, language.system) != Some("");
        Guesses {
            actors: self.listed.at_least(1).chain(unlisted).filter(is_actor).collect(),
            system: system.take(MOST_SYSTEM_NAMES).collect(),
        }
    }

    fn is_listed(&self, name: &str, language: &Language) -> bool {
        self.listed.count(name, language) + self.heads.count(name, language) > 0
            || strip_phrase(name, language.pronouns) == Some("")
    }

    /// Whether a noun names someone who does something.
    pub fn has(&self, name: &str, language: &Language) -> bool {
        self.is_listed(name, language)
            || self.acting.count(name, language) + self.answering.count(name, language) >= 2
    }
}

/// The one or two words before one of `verbs`, at the start of a step.
fn subject_of<'a>(text: &'a str, verbs: Phrases, language: &Language) -> Option<&'a str> {
    let most_words = if text.starts_with(words::is_unspaced) { 5 } else { 3 };
    let is_verb = |from: &str| verbs.iter().any(|verb| from.starts_with(verb));
    let verb = words::words(text)
        .take(most_words)
        .skip(1)
        .find(|word| is_verb(&text[word.start as usize..]))?;
    let name = text[..verb.start as usize].trim_end();
    let mut parts = name.split(' ');
    let is_name =
        parts.clone().count() == 1 || parts.all(|part| part.starts_with(char::is_uppercase));
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-'));
    let is_word = |phrases| strip_phrase(name, phrases).is_some();
    (is_name
        && is_plain
        && !is_word(language.system)
        && !is_word(language.document.generic)
        && !is_word(language.clauses)
        && !is_word(language.openers)
        && !language.document.common.contains(&name.to_lowercase().as_str()))
    .then_some(name)
}
