//! UCP counts each actor once a project.

use rustc_hash::FxHashMap;

use crate::language::Language;
use crate::project::ListedActor;
use crate::spec::{ActorKind, Vocabulary};
use crate::text::words;

#[derive(Clone, Debug, PartialEq)]
pub struct ProjectActor {
    pub name: String,
    pub kind: ActorKind,
    /// Whether one of its use cases still has hours to come.
    pub is_open: bool,
}

/// Gathers the actors that use cases list. The flags say whether each is open.
#[derive(Default)]
pub struct Gathered<'a> {
    defined: Vec<Option<bool>>,
    undefined: FxHashMap<&'a str, bool>,
    /// The one person of use cases that list no actor.
    unnamed: Option<bool>,
}

impl<'a> Gathered<'a> {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        Self { defined: vec![None; vocabulary.actors.len()], ..Self::default() }
    }

    pub fn add(&mut self, actor: &'a ListedActor, is_open: bool) {
        *match actor {
            ListedActor::Defined(id) => self.defined[*id as usize].get_or_insert(false),
            ListedActor::Unnamed => self.unnamed.get_or_insert(false),
            ListedActor::Undefined(name) => self.undefined.entry(name).or_default(),
        } |= is_open;
    }

    pub fn distinct(self, vocabulary: &Vocabulary, language: &Language) -> Vec<ProjectActor> {
        let defined = vocabulary.actors.iter().zip(self.defined);
        let mut actors: Vec<ProjectActor> = defined
            .filter_map(|((name, kind), is_open)| {
                Some(ProjectActor { name: name.clone(), kind: *kind, is_open: is_open? })
            })
            .collect();
        let mut names: Vec<(&str, bool)> = self.undefined.into_iter().collect();
        names.sort_unstable();
        let mut places: FxHashMap<String, usize> = FxHashMap::default();
        for (name, is_open) in names {
            let key = words::key(name);
            let known = places
                .get(&key)
                .or_else(|| language.other_forms(&key).find_map(|form| places.get(&form)));
            if let Some(&place) = known {
                actors[place].is_open |= is_open;
            } else {
                places.insert(key, actors.len());
                actors.push(person(name, is_open));
            }
        }
        // The unnamed person is one of the named people, where there are any.
        if let Some(is_open) =
            self.unnamed.filter(|_| actors.iter().all(|actor| actor.kind != ActorKind::Person))
        {
            actors.push(person("user", is_open));
        }
        actors
    }
}

fn person(name: &str, is_open: bool) -> ProjectActor {
    ProjectActor { name: name.to_owned(), kind: ActorKind::Person, is_open }
}
