//! Other people's documents to use cases: bytes -> lines and tables -> lines -> sections -> items.
//!
//! Nothing here reads a step or a branch. Each item is the text of a block, which `syntax` reads as
//! it reads a `.req` file.

mod body;
mod detect;
mod doers;
mod evidence;
mod item;
mod line;
mod names;
mod narrative;
pub mod outline;
mod passed_over;
mod read;
mod rows;
mod sections;
mod siblings;
mod tables;
mod withdrawn;
mod write;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use item::Item;
pub use read::{Format, Refusal};
pub use write::Proposal;

use crate::language::{ENGLISH, LANGUAGES, Language};
use crate::spec::Guesses;
use crate::text::{LineIndex, Span, Traced, decode_legacy};
use doers::Doers;

#[derive(Debug)]
pub struct Document {
    pub language: &'static Language,
    /// What its items' spans lead back to: the file's own text or, for Word and PDF, their words.
    pub text: Arc<str>,
    /// `None` for Word and PDF, which have no lines that a reader could look up.
    pub lines: Option<LineIndex>,
    pub items: Vec<Item>,
    /// The lines outside any item that look like a requirement.
    pub passed_over: Vec<Traced>,
    /// The pages of a PDF that seem to show text and hold none.
    unread_pages: Vec<u32>,
    doers: Doers,
}

/// A document as the text of a `.req` file.
pub struct Imported {
    pub text: String,
    /// The use cases with lines that had no place but a comment, and how many.
    pub commented: Vec<(String, usize)>,
    /// The labels of the fields that are kept and not counted.
    pub uncounted: BTreeSet<String>,
}

impl Document {
    /// `name` is the title of a use case that has none of its own.
    pub fn read(bytes: &[u8], format: Format, name: &str) -> Result<Self, Refusal> {
        if format.is_text() {
            return Self::of_text(decode_legacy(bytes).into(), format, name);
        }
        let mut document = Self::recognise(&format.read(bytes)?, name);
        let mut text = String::new();
        let parts = document.items.iter_mut().map(|item| &mut item.text);
        for part in parts.chain(&mut document.passed_over) {
            *part = Traced::new(part, Span::new(text.len(), text.len() + part.len()));
            text.extend([part, "\n"]);
        }
        Ok(Self { text: text.into(), ..document })
    }

    /// Reads Markdown, HTML or text that is decoded already, such as an editor's.
    pub fn of_text(text: Arc<str>, format: Format, name: &str) -> Result<Self, Refusal> {
        let document = Self::recognise(&format.read_text(&text)?, name);
        Ok(Self { lines: Some(LineIndex::new(&text)), text, ..document })
    }

    fn recognise(blocks: &[outline::Block], name: &str) -> Self {
        let language = detect::language(blocks);
        let lines = withdrawn::set_aside(tables::unroll(blocks, language), language);
        let sections = sections::find(&lines, name, language);
        let mut found = Item::all(&sections, &lines, language);
        if found.is_empty() {
            let whole = sections::whole(&lines, name, language);
            found.extend(whole.and_then(|it| Item::unjudged(&it, &lines, language)));
        }
        let (mut items, taken): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let mut passed_over = passed_over::find(&lines, &taken, language);
        passed_over::add_named(&mut passed_over, &sections, &items, &taken, &lines);
        passed_over::add_chapters(&mut passed_over, &items, &taken, &lines);
        let is_alone = items.len() == 1;
        if let Some(only) =
            items.pop_if(|it| is_alone && it.block.id().is_none() && it.block.title().is_empty())
        {
            let name = Traced::ours(name);
            items.push(only.named(&names::Name::of_title(&name, &name), language));
        }
        let items = item::merge_summaries(items, language);
        let doers = Doers::of(&items, language);
        let (text, unread_pages) = (Arc::default(), outline::unread_pages(blocks));
        Self { language, text, lines: None, items, passed_over, unread_pages, doers }
    }

    /// What to tell the user if a part of it could not be read.
    pub fn gap(&self) -> Option<String> {
        read::gap(&self.unread_pages)
    }

    /// Whether it gives the same [`guesses`] as another version of it.
    pub fn has_doers_of(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.language == other.language && self.doers == other.doers
    }

    /// Writes it with the labels of the project's language.
    pub fn write(&self, source: &str, language: &'static Language) -> Imported {
        let text = write::comment(&format!("Imported from {source}"));
        let mut imported = Imported { text, commented: Vec::new(), uncounted: BTreeSet::new() };
        for item in &self.items {
            let written = write::item(item, self.language, language);
            imported.text.extend(["\n", &written.text]);
            imported
                .commented
                .extend((written.comments > 0).then(|| (item.block.name(), written.comments)));
            imported.uncounted.extend(written.uncounted);
        }
        Imported { text: crate::syntax::format(&imported.text, language), ..imported }
    }
}

/// The language of most of the use cases.
pub fn main_language(documents: &[&Document]) -> &'static Language {
    let use_cases = |language: &&Language| -> usize {
        documents.iter().filter(|it| it.language == *language).map(|it| it.items.len()).sum()
    };
    LANGUAGES.iter().copied().rev().max_by_key(use_cases).unwrap_or(ENGLISH)
}

/// What these documents call their actors and the system. `language` is the project's.
pub fn guesses(documents: &[&Document], language: &Language) -> Guesses {
    let mut all = Guesses::default();
    for &own in LANGUAGES {
        let in_language =
            || documents.iter().filter(|it| it.language == own && !it.items.is_empty());
        let guesses = Doers::joined(in_language().map(|it| &it.doers), own).guesses(own);
        all.actors.extend(guesses.actors);
        all.system.extend(guesses.system);
        if own != language && in_language().next().is_some() {
            all.system.extend(own.system.iter().map(|&name| name.to_owned()));
        }
    }
    // How often a name occurs changes with every step, and must not recount the project.
    all.actors.sort();
    all.system.sort();
    all
}
