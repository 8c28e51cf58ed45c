//! Other people's documents to use cases: bytes -> lines and tables -> lines -> sections -> items.
//!
//! Nothing here reads a step or a branch. Each item is the text of a block, which `syntax` reads as
//! it reads a `.req` file.

mod detect;
mod item;
mod line;
mod names;
pub mod outline;
mod read;
mod rows;
mod sections;
mod tables;
mod write;

use std::collections::BTreeSet;

pub use item::Item;
pub use read::{Format, Refusal};
pub use write::Proposal;

use crate::language::{ENGLISH, LANGUAGES, Language};
use crate::text::Traced;

#[derive(Debug)]
pub struct Document {
    pub language: &'static Language,
    /// Never empty.
    pub items: Vec<Item>,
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
        let blocks = format.read(bytes)?;
        let language = detect::language(&blocks);
        let lines = tables::unroll(&blocks, language);
        let sections = sections::find(&lines, language);
        let mut items = Item::all(&sections, &lines, language);
        let is_alone = items.len() == 1;
        if let Some(only) =
            items.pop_if(|it| is_alone && it.block.id().is_none() && it.block.title().is_empty())
        {
            let name = Traced::ours(name);
            items.push(only.named(&names::Name::of_title(&name, &name), language));
        }
        match items.is_empty() {
            true => Err(Refusal::NoUseCase),
            false => Ok(Self { language, items: item::merge_summaries(items, language) }),
        }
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
