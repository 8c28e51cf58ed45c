//! A project's files, parsed and counted, with names resolved across them.
//!
//! A [`Project`] never changes. The next one is built from it, and shares every block whose text
//! and context are still the same.

mod build;
mod context;
mod index;
mod ledger;
mod placed;
mod plans;

use std::ffi::OsStr;
use std::sync::{Arc, OnceLock};

pub(crate) use context::Context;
pub(crate) use index::Keys;
pub(crate) use ledger::{Amount, Ledger, ListedActor, Posting};

pub use placed::Placed;

use crate::import::Document;
use crate::language::BlockKind;
use crate::size::Size;
use crate::spec::{Block, GlossaryEntry, NameKey, Planning, Settings, Vocabulary};
use crate::text::{Diagnostic, LineIndex, Position, Unit};

/// The file whose folder is a project.
pub const PROJECT_FILE: &str = "project.req";

/// `Project.req` is the same file on Windows and macOS, and so counts everywhere.
pub fn is_project_file(name: &(impl AsRef<OsStr> + ?Sized)) -> bool {
    name.as_ref().eq_ignore_ascii_case(PROJECT_FILE)
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// From the project's folder, with `/`.
    pub path: Arc<str>,
    pub text: Arc<str>,
    /// Set for a file that is no `.req` file.
    pub document: Option<Arc<Document>>,
}

impl SourceFile {
    /// A `.req` file.
    pub fn new(path: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Self {
        Self { path: path.into(), text: text.into(), document: None }
    }

    pub fn of_document(path: impl Into<Arc<str>>, document: Document) -> Self {
        Self { path: path.into(), text: document.text.clone(), document: Some(document.into()) }
    }
}

#[derive(Clone, Debug)]
pub struct Project {
    /// The title of the `Project:` block, or else the folder's name.
    pub name: String,
    /// In the order given.
    pub files: Vec<Arc<File>>,
    pub settings: Arc<Settings>,
    /// The `Project:` block that the settings come from.
    pub settings_block: Option<BlockId>,
    pub context: Arc<Context>,
    /// Every `Project:` and `Glossary:` block.
    pub definitions: Vec<BlockId>,
    /// Every `Plan for` block, with the item that it names.
    pub plans: Vec<(BlockId, Option<BlockId>)>,
    /// Whether it has only some of the project's files, so that a name may well match nothing.
    pub is_excerpt: bool,
    index: Arc<index::Index>,
}

#[derive(Debug)]
pub struct File {
    pub path: Arc<str>,
    pub text: Arc<str>,
    pub document: Option<Arc<Document>>,
    /// They cover a `.req` file's text. In a document the first stands for all that is in no item.
    pub blocks: Vec<Placed>,
    /// The blocks that are a plan or have one.
    planning: Vec<u32>,
    lines: OnceLock<LineIndex>,
    ledger: OnceLock<Ledger>,
    /// A place for the lint layer to keep what its rules across blocks need from this file.
    pub digest: OnceLock<Box<dyn std::any::Any + Send + Sync>>,
}

/// Everything that follows from a block's text and the project's [`Context`].
#[derive(Debug)]
pub struct Counted {
    pub block: Arc<Block>,
    /// Set for a sized item, such as a use case.
    pub size: Option<Size>,
    /// A place for the lint layer to keep what it found in this block alone.
    pub findings: OnceLock<Vec<Diagnostic>>,
    /// And the places in it that name a step.
    pub step_mentions: OnceLock<Box<dyn std::any::Any + Send + Sync>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId {
    pub file: u32,
    pub block: u32,
}

impl Project {
    pub fn placed(&self, id: BlockId) -> &Placed {
        &self.file(id).blocks[id.block as usize]
    }

    pub fn file(&self, id: BlockId) -> &File {
        &self.files[id.file as usize]
    }

    pub fn block(&self, id: BlockId) -> &Block {
        self.placed(id).block()
    }

    pub fn blocks(&self) -> impl Iterator<Item = (BlockId, &Placed)> {
        (0..self.files.len() as u32).flat_map(|file| self.blocks_of(file))
    }

    /// Each item that has a size and is not dropped.
    pub fn sized(&self) -> impl Iterator<Item = (&Size, &Planning)> {
        let all = self.blocks().filter_map(|(_, it)| it.size().zip(it.block().planning()));
        all.filter(|(_, planning)| !planning.is_dropped())
    }

    pub fn blocks_of(&self, file: u32) -> impl Iterator<Item = (BlockId, &Placed)> {
        (0..)
            .zip(&self.files[file as usize].blocks)
            .map(move |(block, placed)| (BlockId { file, block }, placed))
    }

    /// The block that holds an offset of a file.
    pub fn block_at(&self, file: u32, offset: u32) -> Option<BlockId> {
        let after =
            self.files[file as usize].blocks.partition_point(|placed| placed.offset <= offset);
        Some(BlockId { file, block: after.checked_sub(1)? as u32 })
    }

    /// Every entry of the glossary.
    pub fn entries(&self) -> impl Iterator<Item = (BlockId, &Block, &GlossaryEntry)> {
        let blocks = self.definitions.iter().map(|&id| (id, self.block(id)));
        blocks.flat_map(|(id, block)| block.entries().iter().map(move |entry| (id, block, entry)))
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.context.rules.vocabulary
    }

    /// The first use case or work with this id.
    pub fn with_id(&self, id: &str) -> Option<BlockId> {
        self.index.ids.get(&NameKey::of(id)).copied()
    }

    /// What an `Includes` entry or a command's argument names: an id, a title, or both.
    pub fn resolve(&self, name: &str) -> Option<BlockId> {
        self.resolve_keys(Keys::of(name))
    }

    /// The item with exactly this id or title, or both.
    fn named(&self, name: &str) -> Option<BlockId> {
        let (key, found) = (NameKey::of(name), self.resolve(name)?);
        let block = self.block(found);
        let names = [block.id().unwrap_or_default(), block.title(), &block.name()].map(NameKey::of);
        names.contains(&key).then_some(found)
    }

    pub fn resolve_keys(&self, keys: Keys) -> Option<BlockId> {
        let ids = &self.index.ids;
        let titled = || self.index.titles(self).firsts.get(&keys.whole);
        ids.get(&keys.whole).or_else(titled).or_else(|| ids.get(&keys.first_word)).copied()
    }

    /// Each block whose id is taken, with the block that has it first.
    pub fn duplicate_ids(&self) -> &[(BlockId, BlockId)] {
        &self.index.duplicates
    }

    /// Each item whose title is taken, with the item that has it first.
    pub fn repeated_titles(&self) -> &[(BlockId, BlockId)] {
        &self.index.titles(self).repeats
    }

    /// Whether some id is spelled like this word but for its numbers, as `UC-1` is like `UC-9`.
    pub fn has_id_like(&self, word: &str) -> bool {
        self.index.prefixes.contains(&index::prefix_key(word))
    }

    /// Whether a word is no id, though the project has one like it.
    pub fn lacks_id(&self, word: Keys) -> bool {
        self.index.prefixes.contains(&word.prefix) && !self.index.ids.contains_key(&word.whole)
    }
}

impl File {
    fn new(SourceFile { path, text, document }: SourceFile, blocks: Vec<Placed>) -> Self {
        let is_planning = |it: &Block| it.plan.is_some() || it.tree.kind == BlockKind::Plan;
        let planning = (0..).zip(&blocks).filter(|(_, it)| is_planning(it.block()));
        let planning = planning.map(|(at, _)| at).collect();
        let (lines, ledger, digest) = Default::default();
        Self { path, text, document, blocks, planning, lines, ledger, digest }
    }

    pub fn source(&self) -> SourceFile {
        let (path, text) = (self.path.clone(), self.text.clone());
        SourceFile { path, text, document: self.document.clone() }
    }

    /// False for Word and PDF.
    pub fn has_lines(&self) -> bool {
        self.document.as_ref().is_none_or(|document| document.lines.is_some())
    }

    /// Whether it has the same text, and its items the same plans.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        fn plans(file: &File) -> impl Iterator<Item = (u32, Option<&str>)> {
            file.planning.iter().map(|&at| (at, file.blocks[at as usize].block().plan_text()))
        }
        (Arc::ptr_eq(&self.text, &other.text) || self.text == other.text)
            && plans(self).eq(plans(other))
    }

    pub fn ledger(&self) -> &Ledger {
        self.ledger.get_or_init(|| Ledger::new(&self.blocks))
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    pub fn position(&self, offset: u32, unit: Unit) -> Position {
        self.lines().position(&self.text, offset, unit)
    }
}
