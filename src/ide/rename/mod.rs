//! Renames a name, an id or a title wherever the project surely mentions it.

mod documents;
mod literal;
mod respell;
mod sense;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub(super) use respell::lowered;

use super::rewrite;
use super::symbol::{self, Occurrence, Symbol, is_same_name};
use crate::project::{BlockId, Project};
use crate::spec::Block;
use crate::syntax::is_id;
use crate::text::{Edit, Span, words};
use respell::Respelling;
use sense::{Name, Sense};

/// What the cursor is on.
pub struct Subject {
    /// The words under the cursor.
    pub span: Span,
    /// As it is defined: `Book`, where the cursor is on "books".
    pub name: String,
    symbol: Symbol,
}

/// An error is a sentence for the user.
pub fn subject(project: &Project, file: u32, offset: u32) -> Result<Subject, String> {
    let advice =
        "Put the cursor on an actor, a name from the glossary, or a use case's id or title.";
    let (id, Occurrence { span, symbol }) = symbol::at(project, file, offset).ok_or(advice)?;
    let written = project.block(id).prose(span);
    let name = match &symbol {
        Symbol::Name(meaning) => {
            let mut spellings = Vec::new();
            for (id, entry, defined) in symbol::defining(project, *meaning) {
                let spans = [&defined].into_iter().chain(&entry.aliases);
                spellings.extend(spans.map(|&span| project.block(id).prose(span)));
            }
            let is_written =
                |name: &&String| is_same_name(name, &written, project.context.language());
            spellings.iter().find(is_written).or(spellings.first()).cloned().unwrap_or(written)
        }
        Symbol::Undeclared(name) => words::one_line(name),
        Symbol::Id(id) => project.block(*id).id().unwrap_or_default().to_owned(),
        Symbol::Title(id) => project.block(*id).title().to_owned(),
        Symbol::Step(..) => return Err(advice.to_owned()),
    };
    Ok(Subject { span: project.placed(id).in_file(span), name, symbol })
}

/// Each edit with its file, in the order of the text.
#[derive(Debug, Default)]
pub struct Renaming {
    pub certain: Vec<(u32, Edit)>,
    /// Where the words may mean something else, as in "the system books it". The user decides.
    pub doubtful: Vec<(u32, Edit)>,
    /// Tells the user where documents, which are never changed, still have the old name.
    pub in_documents: Option<String>,
}

impl Renaming {
    /// Names the lines of the doubtful mentions, for an editor that cannot offer them.
    pub fn left_alone(&self, project: &Project) -> Option<String> {
        const MOST_LISTED: usize = 20;
        let place = |(file, edit): &(u32, Edit)| {
            let file = &project.files[*file as usize];
            format!("{}:{}", file.path, file.lines().line(edit.span.start) + 1)
        };
        let mut places: Vec<String> = self.doubtful.iter().map(place).collect();
        places.dedup();
        let rest = |more| format!("and {more} more, which Find References shows");
        let places = words::first_few(places.into_iter(), MOST_LISTED, rest).join(", ");
        let places = Some(places).filter(|places| !places.is_empty())?;
        Some(format!("The old name was left where it may mean something else. Check {places}."))
    }
}

pub fn plan(project: &Project, file: u32, offset: u32, new: &str) -> Result<Renaming, String> {
    let (subject, new) = (subject(project, file, offset)?, words::one_line(new));
    subject.check(project, &new)?;
    let is_actor = match subject.symbol {
        Symbol::Name(meaning) => meaning.actor.is_some(),
        _ => true,
    };
    let name = Name::new(project, &subject.name, is_actor);
    let in_block = |id: BlockId| {
        let (name, subject, offset) = (&name, &subject, project.placed(id).offset);
        let mut edits = subject.edits(project, id, &new);
        edits
            .retain(|(mention, _)| !documents::is_in_title_of_item(project, subject, id, *mention));
        edits.into_iter().map(move |(mention, edit)| {
            let sense = match subject.sense(name, project.block(id), mention) {
                Sense::Doubtful if (id.file, mention.shifted(offset)) == (file, subject.span) => {
                    Sense::Certain
                }
                sense => sense,
            };
            (sense, id, mention, edit.shifted(offset))
        })
    };
    let in_file = |file| project.blocks_of(file).flat_map(|(id, _)| in_block(id));
    let all: Vec<_> =
        (0..project.files.len() as u32).into_par_iter().flat_map_iter(in_file).collect();
    let related = all.into_iter().filter(|(sense, ..)| *sense != Sense::Unrelated);
    let (kept, own): (Vec<_>, Vec<_>) =
        related.partition(|it| project.block(it.1).is_from_document);
    let kept = kept.into_iter().map(|(_, id, mention, _)| (id, mention));
    let in_documents = documents::left_alone(project, &subject, kept);
    let mut renaming = Renaming { in_documents, ..Renaming::default() };
    for (sense, BlockId { file, .. }, _, edit) in own {
        rewrite::refusal(project, file).map_or(Ok(()), Err)?;
        match sense {
            Sense::Certain => renaming.certain.push((file, edit)),
            _ => renaming.doubtful.push((file, edit)),
        }
    }
    Ok(renaming)
}

impl Subject {
    /// Refuses a name that would not be read back as this one thing.
    fn check(&self, project: &Project, new: &str) -> Result<(), String> {
        let language = project.context.language();
        let has_marks = |marks: &[char]| new.contains(marks);
        let is_taken = match self.symbol {
            _ if language.is_nothing(new) => return Err("Type the new name.".to_owned()),
            Symbol::Id(_) if !is_id(new) || has_marks(&[',', ';', ':']) => {
                return Err("An id is one word with a digit in it, such as UC-12.".to_owned());
            }
            Symbol::Title(id) if has_marks(&[',', ';']) && self.is_listed(project, id) => {
                return Err(
                    "Other use cases list this title, so it cannot hold a comma or a semicolon."
                        .to_owned(),
                );
            }
            Symbol::Id(id) => project.with_id(new).is_some_and(|other| other != id),
            Symbol::Title(id) => project.resolve(new).is_some_and(|other| other != id),
            _ if has_marks(&[',', ';', ':', '(', ')', '/', '，', '：']) || new.contains(". ") => {
                return Err(
                    "A name cannot hold a comma, a colon, a slash, a full stop or brackets."
                        .to_owned(),
                );
            }
            // An actor that the glossary lacks may well be a misspelling of one that it has.
            Symbol::Undeclared(_) => project.vocabulary().lookup(new).is_some_and(|it| it.system),
            _ => (project.vocabulary().lookup(new))
                .is_some_and(|other| !Symbol::Name(other).is_same(&self.symbol, project)),
        };
        if is_taken {
            Err(format!("`{new}` already names something else; choose another name."))
        } else {
            Ok(())
        }
    }

    fn is_listed(&self, project: &Project, own: BlockId) -> bool {
        project.blocks().any(|(id, _)| id != own && !self.edits(project, id, "").is_empty())
    }

    fn sense(&self, name: &Name, block: &Block, mention: Span) -> Sense {
        let is_code =
            || literal::is_code(&block.tree.text, sense::sentence_of(block, mention), mention);
        match self.symbol {
            Symbol::Id(_) if mention != block.tree.id && is_code() => Sense::Unrelated,
            Symbol::Id(_) | Symbol::Title(_) => Sense::Certain,
            _ => name.sense(block, mention),
        }
    }

    /// Each mention, with its edit. That may take in an article or a possessive too.
    fn edits(&self, project: &Project, id: BlockId, new: &str) -> Vec<(Span, Edit)> {
        let found = symbol::occurrences(project, id, &self.symbol).into_iter();
        if let Symbol::Id(_) | Symbol::Title(_) = self.symbol {
            return found
                .filter(|it| it.symbol == self.symbol)
                .map(|it| (it.span, Edit::new(it.span, new)))
                .collect();
        }
        let (block, language) = (project.block(id), project.context.language());
        let last_word = |name| words::words(name).last().map_or(name, |word| word.of(name));
        let respelled = found.filter_map(|Occurrence { span, .. }| {
            let written = block.slice(span);
            // An alias stays as it is, unless it is what is being renamed.
            let (old, new) = if is_same_name(written, &self.name, language) {
                (self.name.as_str(), new)
            } else if project.vocabulary().lookup(written).is_none()
                && language.same_word(written, last_word(&self.name))
            {
                (last_word(&self.name), last_word(new))
            } else {
                return None;
            };
            Some((span, Respelling { old, new, language }.edit(block, span)))
        });
        respelled.collect()
    }
}
