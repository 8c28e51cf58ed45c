use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{BlockId, File, Placed, Project};
use crate::spec::NameKey;

/// Finds use cases and work by name.
#[derive(Debug, Default)]
pub struct Index {
    pub ids: FxHashMap<NameKey, BlockId>,
    pub duplicates: Vec<(BlockId, BlockId)>,
    pub prefixes: FxHashSet<NameKey>,
    /// Few projects refer to a use case by its title, so this waits until one does.
    titles: OnceLock<Titles>,
}

#[derive(Debug, Default)]
pub struct Titles {
    pub firsts: FxHashMap<NameKey, BlockId>,
    pub repeats: Vec<(BlockId, BlockId)>,
}

/// A name as the index looks it up, for those who look the same one up on every keystroke.
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    pub whole: NameKey,
    pub first_word: NameKey,
    pub(super) prefix: NameKey,
}

impl Keys {
    pub fn of(name: &str) -> Self {
        let first_word = NameKey::of(name.split([' ', ':', '\u{a0}']).next().unwrap_or(name));
        Self { whole: NameKey::of(name), first_word, prefix: prefix_key(name) }
    }
}

/// What stands before an id's first digit.
pub fn prefix_key(id: &str) -> NameKey {
    NameKey::of(id.split(|c: char| c.is_ascii_digit()).next().unwrap_or(id))
}

impl Index {
    pub fn new(files: &[Arc<File>]) -> Self {
        let mut index = Self::default();
        index.ids.reserve(files.iter().map(|file| file.blocks.len()).sum());
        for (file, blocks) in (0..).zip(files.iter().map(|file| &file.blocks)) {
            for (block, placed) in (0..).zip(blocks) {
                let (Some(key), Some(id)) = (placed.block().id_key, placed.block().id()) else {
                    continue;
                };
                index.prefixes.insert(prefix_key(id));
                match index.ids.entry(key) {
                    Entry::Occupied(first) => {
                        index.duplicates.push((BlockId { file, block }, *first.get()))
                    }
                    Entry::Vacant(free) => drop(free.insert(BlockId { file, block })),
                }
            }
        }
        index
    }

    /// Whether two versions of a project have the same names in the same places.
    pub fn is_same_for(before: &[Arc<File>], after: &[Arc<File>]) -> bool {
        let same_block = |(one, other): (&Placed, &Placed)| {
            let (one, other) = (one.block(), other.block());
            std::ptr::eq(one, other)
                || (one.tree.kind, one.id(), one.title())
                    == (other.tree.kind, other.id(), other.title())
        };
        let same_file = |(one, other): (&Arc<File>, &Arc<File>)| {
            Arc::ptr_eq(one, other)
                || one.blocks.len() == other.blocks.len()
                    && one.blocks.iter().zip(&other.blocks).all(same_block)
        };
        before.len() == after.len() && before.iter().zip(after).all(same_file)
    }

    pub fn titles(&self, project: &Project) -> &Titles {
        self.titles.get_or_init(|| {
            let mut titles = Titles::default();
            for (id, placed) in
                project.blocks().filter(|(_, placed)| placed.block().planning().is_some())
            {
                let title = placed.block().title();
                let first = *titles.firsts.entry(NameKey::of(title)).or_insert(id);
                titles.repeats.extend((first != id && !title.is_empty()).then_some((id, first)));
            }
            titles
        })
    }
}
