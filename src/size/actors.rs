//! A use case's actors, and whose step each step is.

use crate::language::{ENGLISH, Language, Order, english, inflect};
use crate::spec::{Block, Meaning, Vocabulary};
use crate::text::Span;
use crate::text::words::{self, strip_phrase};

#[derive(Clone, Copy, Debug)]
pub struct Actor {
    /// Empty for the one person that a use case with no listed actor has.
    pub name: Span,
    /// Its index in the vocabulary, when the glossary has it.
    pub defined: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doer {
    System,
    /// An index into the use case's actors.
    Listed(u32),
    /// An actor that the use case does not list, with its index in the vocabulary if it has one.
    Unlisted(Option<u32>),
}

/// Who takes part in one use case.
pub struct Cast<'a> {
    source: &'a str,
    language: &'a Language,
    vocabulary: &'a Vocabulary,
    /// Never empty. The first is the primary actor.
    pub actors: Vec<Actor>,
}

/// Every step is compared with every actor, so a list longer than any real one is cut here.
pub const MOST_ACTORS: usize = 50;

impl<'a> Cast<'a> {
    pub fn new(
        block: &'a Block,
        listed: &[Span],
        language: &'a Language,
        vocabulary: &'a Vocabulary,
    ) -> Self {
        let mut cast = Self { source: &block.tree.text, language, vocabulary, actors: Vec::new() };
        for &name in listed {
            cast.list(name);
        }
        if cast.actors.is_empty() {
            cast.actors.push(Actor { name: Span::at(0), defined: None });
        }
        cast
    }

    /// "Member and Clerk" is two actors, unless the glossary has it as one name.
    fn list(&mut self, names: Span) {
        let text = names.of(self.source);
        if self.vocabulary.lookup(text).is_some() {
            return self.list_one(text);
        }
        let mut start = 0;
        for joint in words::find_phrases(text, self.language.conjunctions) {
            if let Some(name) = text.get(start..joint.start as usize) {
                self.list_each(name);
                start = joint.end as usize;
            }
        }
        self.list_each(&text[start..]);
    }

    fn list_each(&mut self, names: &str) {
        names.split('/').flat_map(|part| part.split(" & ")).for_each(|name| self.list_one(name));
    }

    fn list_one(&mut self, name: &str) {
        let mut name = words::trim(name);
        let mut meaning = self.vocabulary.lookup(name);
        if let Some(bare) = strip_phrase(name, self.language.articles)
            .filter(|bare| meaning.is_none() && !bare.is_empty())
        {
            (name, meaning) = (bare, self.vocabulary.lookup(bare));
        }
        let Meaning { actor: defined, system, .. } = meaning.unwrap_or_default();
        let name = Span::locate(name, self.source);
        let is_same = |other: &Actor| match defined {
            Some(_) => other.defined == defined,
            None => self.name_at(other, name).is_some_and(|found| found.end >= name.end),
        };
        if !system
            && !name.is_empty()
            && self.actors.len() < MOST_ACTORS
            && !self.actors.iter().any(is_same)
        {
            self.actors.push(Actor { name, defined });
        }
    }

    /// Where the actor's name, as listed, stands at the start of `text`.
    fn name_at(&self, actor: &Actor, text: Span) -> Option<Span> {
        let (name, prose) = (actor.name.of(self.source), text.of(self.source));
        let mut said = words::words(prose);
        let mut found: Option<Span> = None;
        for wanted in words::words(name) {
            let word = said
                .next()
                .filter(|word| self.language.same_word(word.of(prose), wanted.of(name)))?;
            found = Some(found.unwrap_or(word).to(word));
        }
        found.map(|found| found.shifted(text.start))
    }

    /// Whether a step names an actor that the glossary lacks.
    pub fn names_undefined(&self, actor: &Actor, text: Span) -> bool {
        let from = |word: Span| Span { start: text.start + word.start, end: text.end };
        words::words(text.of(self.source)).any(|word| self.name_at(actor, from(word)).is_some())
    }

    /// Whose step this is, and the words that say so. They are empty when nobody is named.
    pub fn doer(&self, step: Span) -> (Doer, Span) {
        let text = step.of(self.source);
        self.subject(text)
            .map(|found| self.unless_passive(found, step))
            .or_else(|| self.after_prefix(text))
            .or_else(|| self.implied(text))
            .unwrap_or((Doer::System, Span::at(step.start)))
    }

    /// "The Member is shown the list" is the system's step.
    fn unless_passive(&self, (doer, name): (Doer, Span), step: Span) -> (Doer, Span) {
        let rest = Span { start: name.end, end: step.end }.of(self.source);
        let is_passive = self.language == ENGLISH && english::is_done_to(rest);
        (if is_passive { Doer::System } else { doer }, name)
    }

    /// "Press Back" is the primary actor's step.
    fn implied(&self, text: &str) -> Option<(Doer, Span)> {
        let verb = english::input_verb(text).filter(|_| self.language == ENGLISH)?;
        Some((Doer::Listed(0), Span::locate(verb, self.source)))
    }

    /// `Clerk: stamps the form` names its doer, while `Pay: the Member pays` only has a title.
    fn after_prefix(&self, text: &str) -> Option<(Doer, Span)> {
        let (prefix, rest) = text
            .split_once([':', '：'])
            .filter(|(prefix, _)| words::words(prefix).nth(3).is_none())?;
        let rest = words::trim(rest);
        let opens_with_verb = rest.starts_with(char::is_lowercase)
            && strip_phrase(rest, self.language.articles).is_none();
        let is_name = strip_phrase(prefix, self.language.clauses).is_none()
            && !prefix.contains(|c: char| c.is_ascii_digit());
        self.subject(rest).or_else(|| {
            (opens_with_verb && is_name)
                .then(|| (Doer::Unlisted(None), Span::locate(prefix, self.source)))
        })
    }

    fn subject(&self, text: &str) -> Option<(Doer, Span)> {
        const MOST_SKIPS: usize = 8;
        let mut text = text;
        for _ in 0..MOST_SKIPS {
            text = &text[words::words(text).next()?.start as usize..];
            if let Some(found) = self.named(Span::locate(text, self.source)) {
                return Some(found);
            }
            text =
                strip_phrase(text, self.language.articles).or_else(|| self.after_lead_in(text))?;
        }
        None
    }

    /// Passes over an opener or a clause, and the verb that some languages put after it.
    fn after_lead_in<'t>(&self, text: &'t str) -> Option<&'t str> {
        let language = self.language;
        let rest = strip_phrase(text, language.openers).or_else(|| {
            strip_phrase(text, language.clauses).map(|clause| after_clause(clause, language))
        })?;
        let first = words::words(rest).next()?;
        let is_verb = language.order == Order::VerbSecond
            && first.of(rest).starts_with(char::is_lowercase)
            && [language.articles, language.openers, language.pronouns]
                .iter()
                .all(|phrases| strip_phrase(first.of(rest), phrases).is_none());
        Some(if is_verb { &rest[first.end as usize..] } else { rest })
    }

    /// The longest name at the start of `text` decides. Of equals, the first below does.
    fn named(&self, text: Span) -> Option<(Doer, Span)> {
        let first = words::words(text.of(self.source)).next()?.shifted(text.start);
        let known = self.vocabulary.opening(self.source, text);
        let system =
            known.filter(|known| known.meaning.system).map(|known| (Doer::System, known.span));
        let defined =
            known.and_then(|known| Some((self.defined(known.meaning.actor?), known.span)));
        let undefined = (0..)
            .zip(&self.actors)
            .filter(|(_, actor)| actor.defined.is_none())
            .filter_map(|(index, actor)| Some((Doer::Listed(index), self.name_at(actor, text)?)));
        let by_full_name = system.into_iter().chain(defined).chain(undefined).reduce(longer);
        let someone = by_full_name.or_else(|| self.named_in_short(text, first));
        let thing = known.map(|known| (Doer::System, known.span));
        let (doer, span) = someone.into_iter().chain(thing).reduce(longer)?;
        let after = &self.source[span.end as usize..text.end as usize];
        let only_owns = inflect::is_possessive(after, span.of(self.source));
        Some(if only_owns { (Doer::System, Span::at(text.start)) } else { (doer, span) })
    }

    /// By the last word of a listed actor's name, by a pronoun, or by that of another actor's.
    fn named_in_short(&self, text: Span, first: Span) -> Option<(Doer, Span)> {
        let listed = self.actors.iter().position(|actor| self.has_head(actor, first));
        let pronoun = || {
            let prose = text.of(self.source);
            let rest = strip_phrase(prose, self.language.pronouns)?;
            let pronoun = words::trim(&prose[..prose.len() - rest.len()]);
            Some((Doer::Listed(0), Span::locate(pronoun, self.source)))
        };
        let in_glossary = || {
            let id = self.vocabulary.actor_with_head(first.of(self.source))?;
            Some((self.defined(id), first))
        };
        listed
            .map(|index| (Doer::Listed(index as u32), first))
            .or_else(pronoun)
            .or_else(in_glossary)
    }

    fn defined(&self, id: u32) -> Doer {
        let index = self.actors.iter().position(|actor| actor.defined == Some(id));
        index.map_or(Doer::Unlisted(Some(id)), |index| Doer::Listed(index as u32))
    }

    fn has_head(&self, actor: &Actor, word: Span) -> bool {
        let (name, word) = (actor.name.of(self.source), word.of(self.source));
        self.language.head_word(name).is_some_and(|head| self.language.same_word(head, word))
    }
}

fn longer(best: (Doer, Span), other: (Doer, Span)) -> (Doer, Span) {
    if other.1.end > best.1.end { other } else { best }
}

/// What follows "If the card is valid,". With no comma, the clause's own subject acts.
fn after_clause<'a>(clause: &'a str, language: &Language) -> &'a str {
    let then = || {
        words::find_phrases(clause, language.value("then"))
            .next()
            .map(|word| &clause[word.end as usize..])
    };
    clause.split_once([',', '，']).map(|(_, rest)| rest).or_else(then).unwrap_or(clause)
}
