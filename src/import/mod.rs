//! Other people's documents to `.req` text: bytes -> outline -> use cases -> text.

pub mod outline;
mod read;
mod recognise;
mod use_case;
mod write;

use std::collections::BTreeSet;

pub use read::{Format, Refusal};
pub use use_case::{Branch, Field, Step, UseCase};
pub use write::Proposal;

use crate::language::{ENGLISH, LANGUAGES, Language};

#[derive(Debug)]
pub struct Document {
    pub language: &'static Language,
    /// Never empty.
    pub use_cases: Vec<UseCase>,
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
        let blocks = recognise::old::adapt(format.read(bytes)?);
        let language = recognise::language(&blocks);
        let use_cases = recognise::use_cases(blocks, name, language);
        if use_cases.is_empty() {
            Err(Refusal::NoUseCase)
        } else {
            Ok(Self { language, use_cases })
        }
    }

    /// Writes it with the labels of the project's language.
    pub fn write(&self, source: &str, language: &'static Language) -> Imported {
        let text = write::comment(&format!("Imported from {source}"));
        let mut imported = Imported { text, commented: Vec::new(), uncounted: BTreeSet::new() };
        for use_case in &self.use_cases {
            let written = write::use_case(use_case, language);
            imported.text.extend(["\n", &written.text]);
            imported
                .commented
                .extend((written.comments > 0).then(|| (use_case.name(), written.comments)));
            imported.uncounted.extend(written.uncounted);
        }
        Imported { text: crate::syntax::format(&imported.text, language), ..imported }
    }
}

/// The language of most of the use cases.
pub fn main_language(documents: &[&Document]) -> &'static Language {
    let use_cases = |language: &&Language| -> usize {
        documents.iter().filter(|it| it.language == *language).map(|it| it.use_cases.len()).sum()
    };
    LANGUAGES.iter().copied().rev().max_by_key(use_cases).unwrap_or(ENGLISH)
}
