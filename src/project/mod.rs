//! A project's files, parsed and counted, with names resolved across them.
//!
//! A [`Project`] never changes. The next one is built from it, and shares every block whose text
//! and context are still the same.

mod build;
mod context;
mod index;
mod ledger;

use std::ffi::OsStr;
use std::sync::{Arc, OnceLock};

pub(crate) use context::Context;
pub(crate) use index::Keys;
pub(crate) use ledger::{Amount, Ledger, ListedActor, Posting};

use crate::size::Size;
use crate::spec::{Block, GlossaryEntry, NameKey, Planning, Settings, Vocabulary};
use crate::text::{Diagnostic, LineIndex, Position, Span, Unit};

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
    index: Arc<index::Index>,
}

#[derive(Debug)]
pub struct File {
    pub path: Arc<str>,
    pub text: Arc<str>,
    /// They cover the text.
    pub blocks: Vec<Placed>,
    lines: OnceLock<LineIndex>,
    ledger: OnceLock<Ledger>,
    /// A place for the lint layer to keep what its rules across blocks need from this file.
    pub digest: OnceLock<Box<dyn std::any::Any + Send + Sync>>,
}

/// A block, and where in its file it stands.
#[derive(Clone, Debug)]
pub struct Placed {
    /// Add it to the block's spans to get the file's.
    pub offset: u32,
    /// From 0.
    pub line: u32,
    pub counted: Arc<Counted>,
}

/// Everything that follows from a block's text and the project's [`Context`].
#[derive(Debug)]
pub struct Counted {
    pub block: Arc<Block>,
    /// Set for a sized item, such as a use case.
    pub size: Option<Size>,
    /// A place for the lint layer to keep what it found in this block alone.
    pub findings: OnceLock<Vec<Diagnostic>>,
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

    pub fn resolve_keys(&self, keys: Keys) -> Option<BlockId> {
        let ids = &self.index.ids;
        let titled = || self.index.titles(self).get(&keys.whole);
        ids.get(&keys.whole).or_else(titled).or_else(|| ids.get(&keys.first_word)).copied()
    }

    /// Each block whose id is taken, with the block that has it first.
    pub fn duplicate_ids(&self) -> &[(BlockId, BlockId)] {
        &self.index.duplicates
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

impl Placed {
    pub fn block(&self) -> &Block {
        &self.counted.block
    }

    pub fn size(&self) -> Option<&Size> {
        self.counted.size.as_ref()
    }

    /// The actors that it lists and the glossary lacks.
    pub fn undeclared_actors(&self) -> impl Iterator<Item = &str> {
        self.size().into_iter().flat_map(Size::undeclared_actors).map(|it| self.block().slice(it))
    }

    /// The line of the file, from 1, that a span of the block starts on.
    pub fn line_of(&self, span: Span) -> u32 {
        self.line + self.block().tree.line_at(span.start) as u32 + 1
    }
}
