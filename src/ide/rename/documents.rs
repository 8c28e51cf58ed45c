//! A rename stops at a project's documents, and says what it left there.

use super::Subject;
use crate::ide::symbol::{self, Symbol};
use crate::project::{BlockId, Project};
use crate::text::{Span, words};

/// The "book" of `Plan for Borrow a book:` must stay for as long as the document has that title.
pub fn is_in_title_of_item(project: &Project, subject: &Subject, id: BlockId, name: Span) -> bool {
    let is_name = matches!(subject.symbol, Symbol::Name(_) | Symbol::Undeclared(_));
    if !is_name || project.settings.sources.is_empty() || project.block(id).is_from_document {
        return false;
    }
    let mut around = symbol::links(project, id).into_iter().filter(|it| it.span.contains(name));
    around
        .any(|it| matches!(it.symbol, Symbol::Title(item) if project.block(item).is_from_document))
}

/// A sentence that lists these mentions, and says what to do about them.
pub fn left_alone(
    project: &Project,
    subject: &Subject,
    mentions: impl Iterator<Item = (BlockId, Span)>,
) -> Option<String> {
    const MOST_LISTED: usize = 20;
    let place = |(id, span): (BlockId, Span)| {
        let (file, placed) = (project.file(id), project.placed(id));
        match file.has_lines() {
            true => placed.place(&file.path, span),
            false => format!("{} ({})", file.path, placed.block().name()),
        }
    };
    let mut places: Vec<String> = mentions.map(place).collect();
    places.dedup();
    let places = words::first_few(places.into_iter(), MOST_LISTED, |it| format!("and {it} more"));
    let advice = match subject.symbol {
        Symbol::Name(_) => "Change it there, or keep it under `Aliases` so that it still counts.",
        Symbol::Id(item) | Symbol::Title(item) if project.block(item).is_from_document => {
            "Change it there too: until then, a plan or a reference with the new name finds nothing."
        }
        _ => "Change it there too.",
    };
    let (name, list) = (&subject.name, places.join(", "));
    (!places.is_empty())
        .then(|| format!("Documents are never changed, so `{name}` was left in {list}. {advice}"))
}
