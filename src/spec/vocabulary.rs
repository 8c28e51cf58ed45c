//! Finds the glossary's names in prose, with a trie of words.

use rustc_hash::FxHashMap;

use super::{ActorKind, Block, EntryKind};
use crate::language::Language;
use crate::text::{Span, words};

/// What the glossary and the settings define, without where. Sorted, so that moving entries
/// changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definitions {
    entries: Vec<Definition>,
    system: Vec<String>,
    guesses: Guesses,
}

/// What the steps of documents call their actors and the system. The glossary overrules it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guesses {
    pub actors: Vec<String>,
    pub system: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Definition {
    kind: EntryKind,
    name: String,
    aliases: Vec<String>,
    fields: Vec<String>,
    actor_kind: Option<ActorKind>,
}

impl Definitions {
    pub fn new<'a>(
        blocks: impl Iterator<Item = &'a Block>,
        system: &[String],
        guesses: &Guesses,
    ) -> Self {
        let mut entries = Vec::new();
        for block in blocks {
            let all = |spans: &[Span]| spans.iter().map(|&span| block.prose(span)).collect();
            entries.extend(block.entries().iter().map(|entry| Definition {
                kind: entry.kind,
                name: block.prose(entry.name),
                aliases: all(&entry.aliases),
                fields: all(&entry.fields),
                actor_kind: entry.actor_kind,
            }));
        }
        entries.sort();
        Self { entries, system: system.to_vec(), guesses: guesses.clone() }
    }

    pub fn guesses(&self) -> &Guesses {
        &self.guesses
    }
}

/// What a name stands for. One name may be an actor and an entity at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meaning {
    /// An index into [`Vocabulary::actors`], and so on.
    pub actor: Option<u32>,
    pub entity: Option<u32>,
    pub field: Option<u32>,
    pub system: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Debug, Default)]
pub struct Vocabulary {
    pub actors: Vec<(String, ActorKind)>,
    pub entities: Vec<String>,
    /// Each field's name, and the entities that have it.
    pub fields: Vec<(String, Vec<u32>)>,
    /// The fingerprint of every form of every word of a name. The forms of a word share a number.
    words: FxHashMap<u64, u32>,
    /// From a node and a word to the next node. The root is node 0.
    edges: FxHashMap<(u32, u32), u32>,
    meanings: Vec<Meaning>,
    /// From the head word of an actor's name to that actor.
    head_words: FxHashMap<u32, u32>,
}

/// Longer names are cut here, which bounds the work for each word of prose.
const MOST_WORDS: usize = 24;

impl Vocabulary {
    pub fn new(definitions: &Definitions, language: &Language) -> Self {
        let mut vocabulary = Self { meanings: vec![Meaning::default()], ..Self::default() };
        let system =
            definitions.system.iter().map(String::as_str).chain(language.system.iter().copied());
        for name in system {
            let bare = words::strip_phrase(name, language.articles).filter(|rest| !rest.is_empty());
            vocabulary.meaning_mut(bare.unwrap_or(name), language).system = true;
        }
        // Names go in before aliases, so that an alias never takes another entry's name.
        let ids: Vec<u32> =
            definitions.entries.iter().map(|entry| vocabulary.define(entry, language)).collect();
        for (entry, id) in definitions.entries.iter().zip(ids) {
            for alias in &entry.aliases {
                vocabulary.meaning_mut(alias, language).slot(entry.kind).get_or_insert(id);
            }
            for field in &entry.fields {
                vocabulary.define_field(field, id, language);
            }
        }
        vocabulary.add_guesses(&definitions.guesses, language);
        vocabulary
    }

    fn add_guesses(&mut self, guesses: &Guesses, language: &Language) {
        for name in &guesses.system {
            if self.lookup(name).is_none() {
                self.meaning_mut(name, language).system = true;
            }
        }
        for name in &guesses.actors {
            if self.lookup(name).is_none_or(|it| it.actor.is_none() && !it.system) {
                let (kind, name) = (EntryKind::Actor, name.clone());
                let (aliases, fields, actor_kind) = Default::default();
                self.define(&Definition { kind, name, aliases, fields, actor_kind }, language);
            }
        }
    }

    /// A name that is defined twice is one actor or entity.
    fn define(&mut self, entry: &Definition, language: &Language) -> u32 {
        let next =
            if entry.kind == EntryKind::Actor { self.actors.len() } else { self.entities.len() }
                as u32;
        let id = *self.meaning_mut(&entry.name, language).slot(entry.kind).get_or_insert(next);
        match entry.kind {
            EntryKind::Entity if id == next => self.entities.push(entry.name.clone()),
            EntryKind::Entity => {}
            EntryKind::Actor => {
                if id == next {
                    self.actors.push((entry.name.clone(), ActorKind::default()));
                }
                let kind = &mut self.actors[id as usize].1;
                *kind = entry.actor_kind.unwrap_or(*kind);
                if let Some(head) = language.head_word(&entry.name) {
                    let word = self.intern(head, language);
                    self.head_words.entry(word).or_insert(id);
                }
            }
        }
        id
    }

    fn define_field(&mut self, name: &str, entity: u32, language: &Language) {
        let next = self.fields.len() as u32;
        let id = *self.meaning_mut(name, language).field.get_or_insert(next);
        if id == next {
            self.fields.push((name.to_owned(), Vec::new()));
        }
        let owners = &mut self.fields[id as usize].1;
        if let Err(at) = owners.binary_search(&entity) {
            owners.insert(at, entity);
        }
    }

    fn intern(&mut self, word: &str, language: &Language) -> u32 {
        if let Some(id) = self.word(word) {
            return id;
        }
        let id = self.words.len() as u32;
        for form in language.other_forms(&word.to_lowercase()) {
            self.words.entry(words::fingerprint(&form)).or_insert(id);
        }
        self.words.insert(words::fingerprint(word), id);
        id
    }

    fn meaning_mut(&mut self, name: &str, language: &Language) -> &mut Meaning {
        let mut node = 0;
        for word in words::words(name).take(MOST_WORDS) {
            let word = self.intern(word.of(name), language);
            let next = self.meanings.len() as u32;
            node = *self.edges.entry((node, word)).or_insert(next);
            if node == next {
                self.meanings.push(Meaning::default());
            }
        }
        &mut self.meanings[node as usize]
    }

    /// The names in the text under `span`, from the left. The longest at each place wins.
    pub fn mentions<'a>(
        &'a self,
        source: &'a str,
        span: Span,
    ) -> impl Iterator<Item = Mention> + 'a {
        let mut rest = words::words(span.of(source)).map(move |word| word.shifted(span.start));
        let mut taken = 0;
        std::iter::from_fn(move || {
            let mention = rest.find_map(|word| {
                (word.start >= taken).then(|| self.longest(source, word, span.end))?
            })?;
            taken = mention.span.end;
            Some(mention)
        })
    }

    /// The longest name that the text under `span` opens with.
    pub fn opening(&self, source: &str, span: Span) -> Option<Mention> {
        let first = words::words(span.of(source)).next()?.shifted(span.start);
        self.longest(source, first, span.end)
    }

    /// What `name` means, when all of it is one name.
    pub fn lookup(&self, name: &str) -> Option<Meaning> {
        let mention = self.opening(name, Span::new(0, name.len()))?;
        words::words(&name[mention.span.end as usize..]).next().is_none().then_some(mention.meaning)
    }

    /// The actor whose name has this [head word](Language::head_word).
    pub fn actor_with_head(&self, word: &str) -> Option<u32> {
        self.head_words.get(&self.word(word)?).copied()
    }

    fn word(&self, word: &str) -> Option<u32> {
        self.words.get(&words::fingerprint(word)).copied()
    }

    fn longest(&self, source: &str, first: Span, end: u32) -> Option<Mention> {
        let mut node = *self.edges.get(&(0, self.word(first.of(source))?))?;
        let mut later = words::words(Span { start: first.end, end }.of(source))
            .map(|word| word.shifted(first.end));
        let (mut last, mut found) = (first, None);
        loop {
            let meaning = self.meanings[node as usize];
            if meaning != Meaning::default() {
                found = Some(Mention { span: first.to(last), meaning });
            }
            let Some(word) = later.next() else { return found };
            let next = self.word(word.of(source)).and_then(|word| self.edges.get(&(node, word)));
            match next {
                Some(&next) if !parts_words(&source[last.end as usize..word.start as usize]) => {
                    (node, last) = (next, word)
                }
                _ => return found,
            }
        }
    }
}

/// "the book, list and fine" does not name a book list.
fn parts_words(gap: &str) -> bool {
    gap != " " && (gap.contains([',', ';', ':', '(', ')', '，', '。', '、']) || gap.contains(". "))
}

impl Meaning {
    fn slot(&mut self, kind: EntryKind) -> &mut Option<u32> {
        match kind {
            EntryKind::Actor => &mut self.actor,
            EntryKind::Entity => &mut self.entity,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::ENGLISH;

    fn found<'a>(glossary: &str, prose: &'a str) -> Vec<&'a str> {
        let block = Block::parse(&format!("Glossary:\n{glossary}"), ENGLISH);
        let vocabulary = Vocabulary::new(
            &Definitions::new([&block].into_iter(), &[], &Guesses::default()),
            ENGLISH,
        );
        vocabulary
            .mentions(prose, Span::new(0, prose.len()))
            .map(|mention| mention.span.of(prose))
            .collect()
    }

    #[test]
    fn the_longest_name_of_whole_words_wins() {
        let prose = "Book lists, a book listing, the book, list, bookings and BOOKS' covers";
        assert_eq!(
            found("Entity: Book\nEntity: Book list", prose),
            ["Book lists", "book", "book", "BOOKS"]
        );
    }

    #[test]
    fn names_match_whatever_their_number_or_script() {
        assert_eq!(
            found("Entity: Copies\nAliases: Étagère", "a copy on the étagères"),
            ["copy", "étagères"]
        );
        assert_eq!(found("Entity: 图书", "读者借图书。"), ["图书"]);
    }
}
