//! Colours that take the project's glossary and language to work out.

use super::blocks_within;
use super::symbol::{self, Symbol};
use crate::language::BlockKind;
use crate::project::{BlockId, Project};
use crate::syntax::{NodeKind, Tree};
use crate::text::{Span, lines, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Actor,
    Entity,
    Field,
    UseCase,
    Step,
    Keyword,
}

/// In the order of the text. None overlaps another or runs over a line end.
pub fn tokens(project: &Project, file: u32, within: Span) -> Vec<(Span, Token)> {
    let mut all = Vec::new();
    for (id, placed) in blocks_within(project, file, within) {
        let tree = &placed.block().tree;
        for (span, token) in in_block(project, id) {
            let text = tree.slice(span);
            let parts = lines(text).map(|line| words::trim(line.of(text)));
            let parts = parts.filter(|part| !part.is_empty() && !part.starts_with("//"));
            all.extend(
                parts.map(|part| (Span::locate(part, &tree.text).shifted(placed.offset), token)),
            );
        }
    }
    all
}

fn in_block(project: &Project, id: BlockId) -> Vec<(Span, Token)> {
    let tree = &project.block(id).tree;
    let occurrences =
        symbol::names(project, id, None).into_iter().chain(symbol::links(project, id));
    let named = occurrences.filter_map(|found| {
        let token = match found.symbol {
            // A heading reads best in one colour, which the editor's own grammar gives it.
            _ if tree.title.contains(found.span) => return None,
            Symbol::Name(meaning) if meaning.actor.is_some() => Token::Actor,
            Symbol::Name(meaning) if meaning.entity.is_some() => Token::Entity,
            Symbol::Name(_) => Token::Field,
            Symbol::Undeclared(_) => Token::Actor,
            Symbol::Id(_) | Symbol::Title(_) => Token::UseCase,
            Symbol::Step(..) => Token::Step,
        };
        Some((found.span, token))
    });
    let mut found: Vec<_> =
        named.chain(keywords(tree).map(|span| (span, Token::Keyword))).collect();
    found.sort_unstable_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    found.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    found
}

/// The header's opening words, and each label that means something.
fn keywords(tree: &Tree) -> impl Iterator<Item = Span> {
    let header = tree.header();
    let name =
        Some(tree.id.or(tree.title)).filter(|name| !name.is_empty() && header.contains(*name));
    let opening = tree.slice(Span { end: name.map_or(header.end, |name| name.start), ..header });
    let opening = Span::locate(opening.trim_matches(|c: char| !c.is_alphabetic()), &tree.text);
    let labels = tree.nodes.iter().filter(|node| matches!(node.kind, NodeKind::Field(_)));
    (tree.kind != BlockKind::Preamble)
        .then_some(opening)
        .into_iter()
        .chain(labels.map(|node| node.label))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::testing::Fixture;

    #[test]
    fn names_references_and_known_labels_are_marked_line_by_line() {
        let fixture = Fixture::new(
            "
Glossary:
  Entity: Loan
    Fields: due date
====
## 3.2 Use case UC-1: Renew a loan
  Actors: Clerk
  Mood: calm
  Steps:
    1. The clerk moves the loan's due
       date, as in UC-1.
    2. Resume at step 1.",
        );
        let found = tokens(fixture.project(), 1, Span::new(0, 999));
        let shown =
            found.iter().map(|&(span, token)| format!("{}={token:?}", fixture.slice(1, span)));
        assert_eq!(
            shown.collect::<Vec<_>>().join(" "),
            "Use case=Keyword UC-1=UseCase Actors=Keyword Clerk=Actor Steps=Keyword 1=Step clerk=Actor \
             loan=Entity due=Field date=Field UC-1=UseCase 2=Step 1=Step"
        );
    }
}
