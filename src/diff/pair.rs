//! Which use case of the base is which of the head.

use rustc_hash::{FxHashMap, FxHashSet};

use super::matching::Matching;
use super::reasons;
use crate::project::{BlockId, File, Project};
use crate::spec::{Block, NameKey};

/// A use case or work in the base and in the head. One side is missing where it was added or removed.
pub type Pair = [Option<BlockId>; 2];

#[derive(Clone, Copy)]
struct Candidate<'a> {
    id: BlockId,
    block: &'a Block,
    /// Whether another block of its side has the same id.
    is_duplicate: bool,
}

/// The pairs of every file that differs, in the head's order after those that were removed.
pub fn pairs(before: &Project, after: &Project) -> Vec<Pair> {
    let mut matching = Matching::new(candidates(before, after), candidates(after, before));
    let kind = |it: Candidate| it.block.tree.kind;
    let id = |it: Candidate| Some((kind(it), it.block.id_key?));
    let title = |it: Candidate| {
        Some(it.block.title())
            .filter(|title| !title.is_empty())
            .map(|title| (kind(it), NameKey::of(title)))
    };
    let body = |it: Candidate| (kind(it), reasons::body(it.block));
    let mut paired =
        matching.by(|it| Some((id(it).filter(|_| !it.is_duplicate)?, it.block.title())));
    // A use case that only got another number, or has a twin, is not its old number's new owner.
    paired.extend(matching.by(|it| Some((id(it), title(it), body(it)))));
    paired.extend(matching.by(|it| Some((title(it)?, body(it)))));
    // A new version of a document often numbers its use cases anew, and seldom swaps their titles.
    paired.extend(matching.by(title));
    paired.extend(matching.by(id));
    paired.extend(matching.by(|it| Some(body(it)).filter(|(_, text)| !text.is_empty())));
    let mut pairs: Vec<Pair> =
        paired.iter().map(|(old, new)| [Some(old.id), Some(new.id)]).collect();
    pairs.extend(matching.before.iter().map(|old| [Some(old.id), None]));
    pairs.extend(matching.after.iter().map(|new| [None, Some(new.id)]));
    pairs.sort_by_key(|[_, new]| *new);
    pairs
}

/// The use cases and work of the files that `other` does not have as they are.
fn candidates<'a>(project: &'a Project, other: &Project) -> Vec<Candidate<'a>> {
    let files: FxHashMap<&str, &File> = other.files.iter().map(|it| (&*it.path, &**it)).collect();
    let differs = |index: &u32| {
        let file = &project.files[*index as usize];
        files.get(&*file.path).is_none_or(|other| !other.says_the_same_as(file))
    };
    let duplicates: FxHashSet<BlockId> =
        project.duplicate_ids().iter().flat_map(|&(later, first)| [later, first]).collect();
    (0..project.files.len() as u32)
        .filter(differs)
        .flat_map(|file| project.blocks_of(file))
        .filter(|(_, placed)| placed.block().planning().is_some())
        .map(|(id, placed)| Candidate {
            id,
            block: placed.block(),
            is_duplicate: duplicates.contains(&id),
        })
        .collect()
}

/// Which of these projects is `project` in another folder: the one that shares the most titles
/// with it, or else its stated name.
pub fn most_alike<'a>(
    project: &Project,
    others: impl Iterator<Item = &'a Project>,
) -> Option<usize> {
    let titles = |project: &Project| -> FxHashSet<NameKey> {
        let blocks = project.blocks().map(|(_, placed)| placed.block());
        let titled = blocks.filter(|block| block.planning().is_some() && !block.title().is_empty());
        titled.map(|block| NameKey::of(block.title())).collect()
    };
    let (own, name) = (titles(project), &project.settings.name);
    let likeness = |other: &Project| {
        let theirs = titles(other);
        let shared = theirs.intersection(&own).count();
        let is_namesake = !name.is_empty() && *name == other.settings.name;
        // Unrelated projects share a "Log in", so half of the smaller one must match.
        let is_alike = is_namesake || shared > 0 && 2 * shared >= own.len().min(theirs.len());
        is_alike.then_some((shared, is_namesake))
    };
    let scored = others.enumerate().filter_map(|(at, other)| Some((likeness(other)?, at)));
    scored.max().map(|(_, at)| at)
}
