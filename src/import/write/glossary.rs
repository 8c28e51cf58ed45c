//! Proposes a project's settings and glossary from the words of its use cases.

use super::{clean, comment, keyword};
use crate::import::Document;
use crate::import::doers::{Doers, Tally};
use crate::language::{BlockKind, Label, Language, Order, Phrases};
use crate::spec::{Flow, Guesses, Vocabulary};
use crate::text::words::{self, strip_phrase};

const MOST_ENTITIES: usize = 30;
const LONGEST_PHRASE: usize = 200;

pub struct Proposal<'a> {
    language: &'a Language,
    /// What the steps call the product.
    pub system: Vec<String>,
    pub actors: Vec<String>,
    pub entities: Vec<String>,
}

impl<'a> Proposal<'a> {
    /// Leaves out the names that a project's own vocabulary has.
    pub fn new(
        documents: &[&Document],
        known: Option<&Vocabulary>,
        language: &'a Language,
    ) -> Self {
        let doers = Doers::joined(documents.iter().map(|it| &it.doers), language);
        let mut nouns = Tally::default();
        for item in documents.iter().flat_map(|it| &it.items) {
            for step in item.use_case().flows().flat_map(Flow::steps) {
                let step = item.block.prose(step.text);
                objects(&step, language).iter().for_each(|noun| nouns.add(noun, 1, language));
            }
        }
        let is_new = |name: &String| known.is_none_or(|known| known.lookup(name).is_none());
        let is_thing = |name: &String| {
            let others = [language.system, language.failures, language.states];
            !others.iter().any(|it| strip_phrase(name, it) == Some(""))
                && !doers.has(name, language)
        };
        let new = |names: Vec<String>| names.into_iter().filter(is_new).map(|it| clean(&it));
        let Guesses { actors, system } = doers.guesses(language);
        let things = nouns.at_least(2).filter(is_thing).collect();
        Self {
            language,
            system: new(system).collect(),
            actors: new(actors).collect(),
            entities: new(things).take(MOST_ENTITIES).collect(),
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
        // A step may be very long, and a noun is among the next few words.
        let rest = &rest[..rest.floor_char_boundary(LONGEST_PHRASE)];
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
