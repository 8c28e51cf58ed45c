//! Proposes a project's settings and glossary from the words of its use cases.

use std::collections::BTreeMap;

use super::{capitalised, clean, comment, keyword};
use crate::import::Item;
use crate::language::{BlockKind, Label, Language, Order, Phrases};
use crate::spec::{Flow, Vocabulary};
use crate::text::words::{self, strip_phrase};

const MOST_ENTITIES: usize = 30;

pub struct Proposal<'a> {
    language: &'a Language,
    /// What the steps call the product.
    pub system: Vec<String>,
    pub actors: Vec<String>,
    pub entities: Vec<String>,
}

/// Counts names, whatever their case and number, under the spelling that came first.
#[derive(Default)]
struct Tally(BTreeMap<String, (String, usize)>);

impl Tally {
    fn key(&self, name: &str, language: &Language) -> String {
        let key = name.to_lowercase();
        let known = language.other_forms(&key).find(|form| self.0.contains_key(form));
        known.filter(|_| !self.0.contains_key(&key)).unwrap_or(key)
    }

    fn add(&mut self, name: &str, language: &Language) {
        let entry =
            self.0.entry(self.key(name, language)).or_insert_with(|| (capitalised(name), 0));
        entry.1 += 1;
    }

    fn count(&self, name: &str, language: &Language) -> usize {
        self.0.get(&self.key(name, language)).map_or(0, |entry| entry.1)
    }

    /// The commonest first.
    fn at_least(&self, times: usize) -> Vec<String> {
        let mut found: Vec<_> = self.0.values().filter(|entry| entry.1 >= times).collect();
        found.sort_by_key(|entry| std::cmp::Reverse(entry.1));
        found.into_iter().map(|entry| clean(&entry.0)).collect()
    }
}

impl<'a> Proposal<'a> {
    /// Leaves out the names that a project's own vocabulary has.
    pub fn new(items: &[&Item], known: Option<&Vocabulary>, language: &'a Language) -> Self {
        let (mut listed, mut heads) = (Tally::default(), Tally::default());
        let actors = items
            .iter()
            .flat_map(|it| it.use_case().actors.iter().map(|&name| it.block.prose(name)));
        for name in actors {
            let name = language.without_article(&name);
            listed.add(name, language);
            heads.add(language.head_word(name).unwrap_or(name), language);
        }
        let (mut acting, mut answering, mut nouns) =
            (Tally::default(), Tally::default(), Tally::default());
        let steps = items.iter().flat_map(|it| {
            it.use_case().flows().flat_map(Flow::steps).map(|step| it.block.prose(step.text))
        });
        for step in steps {
            subject_of(&step, language.document.actor_verbs, language)
                .inspect(|name| acting.add(name, language));
            subject_of(&step, language.document.system_verbs, language)
                .inspect(|name| answering.add(name, language));
            objects(&step, language).iter().for_each(|noun| nouns.add(noun, language));
        }
        let is_any = |name: &str, phrases| strip_phrase(name, phrases) == Some("");
        let is_new = |name: &String| {
            !is_any(name, language.system) && known.is_none_or(|known| known.lookup(name).is_none())
        };
        let is_unlisted = |name: &String| {
            listed.count(name, language) + heads.count(name, language) == 0
                && !is_any(name, language.pronouns)
        };
        let acts = |name: &String| acting.count(name, language) >= answering.count(name, language);
        let system = answering
            .at_least(2)
            .into_iter()
            .filter(|name| is_new(name) && is_unlisted(name) && !acts(name));
        let unlisted =
            acting.at_least(2).into_iter().filter(|name| is_unlisted(name) && acts(name));
        let is_thing = |name: &String| {
            !is_any(name, language.failures)
                && !is_any(name, language.states)
                && is_unlisted(name)
                && acting.count(name, language) + answering.count(name, language) < 2
        };
        Self {
            language,
            system: system.take(3).collect(),
            actors: listed.at_least(1).into_iter().chain(unlisted).filter(is_new).collect(),
            entities: nouns
                .at_least(2)
                .into_iter()
                .filter(is_new)
                .filter(is_thing)
                .take(MOST_ENTITIES)
                .collect(),
        }
    }

    pub fn project(&self, name: &str) -> String {
        let language = self.language;
        let mut text = format!("{}: {}\n", keyword(BlockKind::Project, language), clean(name));
        text += &format!("  {}: {}\n", language.spelling(Label::Language), language.code);
        if !self.system.is_empty() {
            text +=
                &format!("  {}: {}\n", language.spelling(Label::System), self.system.join(", "));
        }
        text
    }

    pub fn glossary(&self) -> Option<String> {
        let language = self.language;
        let actor = language.document.actor;
        let mut text = format!("{}:\n", keyword(BlockKind::Glossary, language));
        text.extend(self.actors.iter().map(|name| format!("  {actor}: {name}\n")));
        if !self.entities.is_empty() {
            text.extend(["  ", &comment("These nouns recur. Uncomment those that the product stores, since they add to its size.")]);
        }
        let entity = language.spelling(Label::Entity);
        text.extend(
            self.entities.iter().map(|name| format!("  {}", comment(&format!("{entity}: {name}")))),
        );
        (self.actors.len() + self.entities.len() > 0).then_some(text)
    }
}

/// The one or two words before one of `verbs`, at the start of a step.
fn subject_of<'a>(step: &'a str, verbs: Phrases, language: &Language) -> Option<&'a str> {
    let text = language.without_article(step);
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

/// The nouns that follow an article or, in a language with none, a verb.
fn objects<'a>(text: &'a str, language: &Language) -> Vec<&'a str> {
    let document = &language.document;
    let is_in = |word: &str, phrases: Phrases| {
        phrases.iter().any(|phrase| language.same_word(phrase, word))
    };
    let is_unspaced = text.contains(words::is_unspaced);
    let leads = if is_unspaced {
        [document.actor_verbs, document.system_verbs]
    } else {
        [language.articles, &[]]
    };
    let after_lead = words::words(text).skip(1).filter_map(|word| {
        leads.iter().find_map(|lead| strip_phrase(&text[word.start as usize..], lead))
    });
    let noun = |rest: &'a str| {
        let phrase = rest.split(|c: char| !c.is_alphabetic() && c != ' ').next()?;
        if is_unspaced {
            let phrase = document
                .generic
                .iter()
                .find_map(|ending| phrase.strip_suffix(ending))
                .unwrap_or(phrase);
            let phrase = phrase.rsplit('的').next()?;
            return (2..=4).contains(&phrase.chars().count()).then_some(phrase);
        }
        let mut run = phrase.split(' ').take(4).take_while(|word| {
            !word.is_empty() && !is_in(word, document.common) && !is_in(word, language.articles)
        });
        let noun = match language.order {
            Order::NounFirst => run.next(),
            Order::VerbSecond => run.find(|word| word.starts_with(char::is_uppercase)),
            Order::Plain => run
                .filter(|word| {
                    !is_in(word, document.generic) && !word.ends_with("ed") && !word.ends_with("ly")
                })
                .take(2)
                .last(),
        };
        noun.filter(|noun| noun.len() > 2 && !is_in(noun, document.generic))
    };
    after_lead.filter_map(noun).collect()
}
