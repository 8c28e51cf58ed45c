//! What the rules across blocks need from one file. It is gathered once and kept with the file, so
//! that a keystroke walks a few flat lists and not every block of the project.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::mentions;
use super::misreading::Misreading;
use crate::project::{BlockId, File, Keys, Project};
use crate::size::{Doer, Rules, Size};
use crate::spec::{Block, EntryKind, NameKey, Vocabulary};
use crate::syntax::NodeKind;
use crate::text::{Span, merge_conflicts};

#[derive(Default)]
pub struct Digest {
    pub references: Vec<Reference>,
    /// Each name and alias that its glossaries define.
    pub names: Vec<Name>,
    pub used: Used,
    /// Each "step 4 of UC-2": its block, its label, and the name of the other use case.
    pub steps_elsewhere: Vec<(u32, Span, Span)>,
    conflicts: Vec<Span>,
    /// The highest number that follows each prefix in its ids.
    last_ids: FxHashMap<NameKey, u64>,
    lost: OnceLock<Lost>,
}

#[derive(Default)]
pub struct Lost {
    /// Those in headers that start no block.
    pub ids: Vec<NameKey>,
    /// Whether any header or label is misspelt, or steps stand under an unknown one.
    pub has_text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Includes,
    Extends,
    InStep,
}

pub struct Reference {
    pub block: u32,
    pub span: Span,
    pub link: Link,
    pub keys: Keys,
}

pub struct Name {
    pub block: u32,
    pub span: Span,
    pub kind: EntryKind,
    pub is_alias: bool,
    /// The vocabulary's index of the entry that it is written in.
    pub entry: u32,
    /// That of the entry that it is taken to mean, or `None` for the system.
    pub means: Option<u32>,
}

/// A set of glossary entries, one bit each.
#[derive(Default)]
pub struct Used(Vec<u64>);

/// Numbers actors and entities together.
pub fn entry_slot(kind: EntryKind, index: u32) -> usize {
    index as usize * 2 + usize::from(kind == EntryKind::Entity)
}

impl Used {
    fn insert(&mut self, kind: EntryKind, index: u32) {
        let slot = entry_slot(kind, index);
        self.0.resize(self.0.len().max(slot / 64 + 1), 0);
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    pub fn contains(&self, kind: EntryKind, index: u32) -> bool {
        let slot = entry_slot(kind, index);
        self.0.get(slot / 64).is_some_and(|word| word & 1 << (slot % 64) != 0)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

/// Each file's index and digest.
pub fn digests(project: &Project) -> impl Iterator<Item = (u32, &Digest)> {
    (0..).zip(&project.files).filter_map(|(index, file)| Some((index, digest(project, file)?)))
}

pub fn digest<'a>(project: &Project, file: &'a File) -> Option<&'a Digest> {
    file.digest.get_or_init(|| Box::new(Digest::of(file, &project.context.rules))).downcast_ref()
}

/// The first marker of each merge conflict in a file.
pub fn conflicts(project: &Project, file: u32) -> &[Span] {
    digest(project, &project.files[file as usize]).map_or(&[], |digest| &digest.conflicts)
}

/// Every name and alias of the glossary, with its block.
pub fn names(project: &Project) -> impl Iterator<Item = (BlockId, &Name)> {
    digests(project).flat_map(|(file, digest)| {
        digest.names.iter().map(move |name| (BlockId { file, block: name.block }, name))
    })
}

/// What each file has lost to misread lines. Few projects ask, so it waits until one does.
pub fn losses(project: &Project) -> impl Iterator<Item = &Lost> {
    digests(project).map(|(file, digest)| {
        digest.lost.get_or_init(|| {
            let mut lost = Lost::default();
            for (_, placed) in project.blocks_of(file) {
                let misreading = Misreading::of(placed.block(), placed.block().language);
                lost.has_text |= !misreading.headers.is_empty() || !misreading.labels.is_empty();
                let nodes = &placed.block().tree.nodes;
                let is_unknown =
                    |parent: u32| nodes[parent as usize].kind == NodeKind::UnknownField;
                lost.has_text |= nodes.iter().any(|it| {
                    !it.label.is_empty()
                        && it.kind == NodeKind::Item
                        && it.parent.is_some_and(is_unknown)
                });
                lost.ids.extend(misreading.headers.iter().filter_map(|header| header.id));
            }
            lost
        })
    })
}

/// An id's text before its last number, that number's digits, and their value.
fn split_id(id: &str) -> Option<(&str, &str, u64)> {
    let numbered = id.trim_end_matches(|c: char| !c.is_ascii_digit());
    let prefix = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &numbered[prefix.len()..];
    Some((prefix, digits, digits.parse().ok()?))
}

/// The id after the highest that is spelled like this one. A gap is never filled: a diff would take
/// the new use case for the one that was removed.
pub fn next_free_id(project: &Project, like: &str) -> Option<String> {
    let (prefix, digits, _) = split_id(like)?;
    let key = NameKey::of(prefix);
    let last = digests(project).filter_map(|(_, digest)| digest.last_ids.get(&key)).max();
    let width = if digits.starts_with('0') { digits.len().min(20) } else { 0 };
    Some(format!("{prefix}{:0width$}", last.unwrap_or(&0).checked_add(1)?))
}

impl Digest {
    fn of(file: &File, rules: &Rules) -> Self {
        let mut digest = Self { conflicts: merge_conflicts(&file.text), ..Self::default() };
        for (index, placed) in (0..).zip(&file.blocks) {
            let block = placed.block();
            digest.add_references(index, block);
            digest.add_names(index, block, rules);
            let elsewhere = mentions::elsewhere(&placed.counted);
            digest.steps_elsewhere.extend(elsewhere.map(|(label, name)| (index, label, name)));
            if let Some(size) = placed.size() {
                digest.add_uses(size, &rules.vocabulary);
            }
            if let Some((prefix, _, number)) = block.id().and_then(split_id) {
                let last = digest.last_ids.entry(NameKey::of(prefix)).or_default();
                *last = number.max(*last);
            }
        }
        digest
    }

    fn add_references(&mut self, index: u32, block: &Block) {
        let Some(use_case) = block.use_case() else { return };
        for (link, spans) in [
            (Link::Includes, &use_case.includes),
            (Link::Extends, &use_case.extends),
            (Link::InStep, &use_case.ids_in_steps),
        ] {
            let reference =
                |&span| Reference { block: index, span, link, keys: Keys::of(block.slice(span)) };
            self.references.extend(spans.iter().map(reference));
        }
    }

    fn add_names(&mut self, index: u32, block: &Block, rules: &Rules) {
        if block.entries().is_empty() {
            return;
        }
        // Below a misspelt header, `Actors:` is a use case's field.
        let lost = Misreading::of(block, rules.language).headers;
        let end = lost.first().map_or(u32::MAX, |header| header.span.start);
        for entry in block.entries().iter().take_while(|entry| entry.name.start < end) {
            let kind = entry.kind;
            let look_up = |span| {
                let meaning = rules.vocabulary.lookup(block.slice(span))?;
                let is_actor = kind == EntryKind::Actor;
                let id = if is_actor { meaning.actor } else { meaning.entity }?;
                Some((id, Some(id).filter(|_| !(is_actor && meaning.system))))
            };
            let Some((own, _)) = look_up(entry.name) else { continue };
            self.names.extend([&entry.name].into_iter().chain(&entry.aliases).filter_map(
                |&span| {
                    let (is_alias, means) = (span != entry.name, look_up(span)?.1);
                    Some(Name { block: index, span, kind, is_alias, entry: own, means })
                },
            ));
        }
    }

    fn add_uses(&mut self, size: &Size, vocabulary: &Vocabulary) {
        let acting = size.steps.iter().filter_map(|step| match step.doer {
            Doer::Unlisted(actor) => actor,
            _ => None,
        });
        for actor in size.actors.iter().filter_map(|actor| actor.defined).chain(acting) {
            self.used.insert(EntryKind::Actor, actor);
        }
        for meaning in size.mentions.iter().map(|mention| mention.meaning) {
            let owners = meaning.field.map_or(&[][..], |it| &vocabulary.fields[it as usize].1);
            for &entity in meaning.entity.iter().chain(owners) {
                self.used.insert(EntryKind::Entity, entity);
            }
            if let Some(actor) = meaning.actor {
                self.used.insert(EntryKind::Actor, actor);
            }
        }
    }
}
