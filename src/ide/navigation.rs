//! Definitions, references and highlights.

use rayon::prelude::*;

use super::plans;
use super::symbol::{self, Symbol};
use crate::project::{BlockId, Project};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reference {
    pub file: u32,
    pub span: Span,
    pub is_definition: bool,
}

fn definitions_of(project: &Project, symbol: &Symbol, from: BlockId) -> Vec<(BlockId, Span)> {
    match *symbol {
        Symbol::Name(meaning) => {
            symbol::defining(project, meaning).into_iter().map(|(id, _, span)| (id, span)).collect()
        }
        Symbol::Undeclared(ref name) => {
            let listed = project.placed(from).size().into_iter().flat_map(|size| &size.actors);
            let is_it = |span: &Span| project.block(from).slice(*span) == name;
            listed.map(|actor| actor.name).filter(is_it).map(|span| (from, span)).collect()
        }
        Symbol::Id(id) | Symbol::Title(id) => {
            let tree = &project.block(id).tree;
            vec![(id, tree.id.or(tree.title))]
        }
        Symbol::Step(id, label) => vec![(id, label)],
    }
}

pub fn definitions(project: &Project, file: u32, offset: u32) -> Vec<Reference> {
    let Some((from, found)) = symbol::at(project, file, offset) else { return Vec::new() };
    let located = |(id, span): (BlockId, Span)| Reference {
        file: id.file,
        span: project.placed(id).in_file(span),
        is_definition: true,
    };
    // An item's own name leads on to its plan, as the plan's first line leads to the item.
    let is_own = matches!(found.symbol, Symbol::Id(id) | Symbol::Title(id) if id == from);
    if is_own && let Some(plan) = plans::plan_of(project, from) {
        return vec![located((plan, project.block(plan).tree.title))];
    }
    definitions_of(project, &found.symbol, from).into_iter().map(located).collect()
}

/// In every file.
pub fn references(project: &Project, file: u32, offset: u32) -> Vec<Reference> {
    let Some(search) = Search::at(project, file, offset) else { return Vec::new() };
    (0..project.files.len() as u32)
        .into_par_iter()
        .flat_map_iter(|file| search.in_file(file))
        .collect()
}

/// In the cursor's file.
pub fn highlights(project: &Project, file: u32, offset: u32) -> Vec<Reference> {
    Search::at(project, file, offset).map(|search| search.in_file(file)).unwrap_or_default()
}

struct Search<'a> {
    project: &'a Project,
    symbol: Symbol,
    definitions: Vec<(BlockId, Span)>,
}

impl<'a> Search<'a> {
    fn at(project: &'a Project, file: u32, offset: u32) -> Option<Self> {
        let (from, found) = symbol::at(project, file, offset)?;
        let mut definitions = definitions_of(project, &found.symbol, from);
        if let Symbol::Id(id) | Symbol::Title(id) = found.symbol {
            definitions.push((id, project.block(id).tree.title));
        }
        Some(Self { project, symbol: found.symbol, definitions })
    }

    fn in_file(&self, file: u32) -> Vec<Reference> {
        let in_block = |(id, placed): (BlockId, &'a crate::project::Placed)| {
            symbol::occurrences(self.project, id, &self.symbol).into_iter().map(move |found| {
                Reference {
                    file,
                    span: placed.in_file(found.span),
                    is_definition: (self.definitions.iter())
                        .any(|&(block, span)| block == id && span.contains(found.span)),
                }
            })
        };
        self.project.blocks_of(file).flat_map(in_block).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::testing::Fixture;

    /// The fixture has brackets around what is to be found.
    #[track_caller]
    fn check(search: fn(&Project, u32, u32) -> Vec<Reference>, expected: &str) {
        let fixture = Fixture::new(&expected.replace(['[', ']'], ""));
        let found = search(fixture.project(), fixture.file, fixture.offset);
        let lines: Vec<&str> = expected.lines().filter(|line| line.trim() != "^").collect();
        assert_eq!(fixture.marked(found.iter().map(|it| (it.file, it.span))), lines.join("\n"));
    }

    #[test]
    fn an_alias_leads_to_its_entry_and_a_field_to_each_entity_that_has_it() {
        check(
            definitions,
            "
Glossary:
  Actor: [Member]
    Aliases: borrower
====
Use case: Pay
  1. The borrowers pay.
           ^",
        );
        check(
            definitions,
            "
Glossary:
  Entity: Loan
    Fields: count, [due date]
  Entity: Fine
    Fields: [due date]
Use case: Pay
  1. The system shows the due date.
                              ^",
        );
    }

    #[test]
    fn references_to_a_name_are_whole_names_in_prose() {
        check(
            references,
            "
Glossary:
  Entity: [Book]
           ^
    Aliases: [volume]
  Entity: Book list
====
Use case: Lend [books]
  Tags: book
  Description: A [volume] of the book list.
  // book
  1. The system shows the [book]'s booking.",
        );
    }

    #[test]
    fn an_actor_is_found_by_its_last_word_and_without_a_glossary() {
        check(
            references,
            "
Glossary:
  Actor: [Payment gateway]
           ^
Use case: Pay
  Actors: [Payment gateway]
  1. The [gateway] answers.",
        );
        check(
            references,
            "
Use case: Pay
  Actors: [Clerk], Head clerk
  1. The [clerk] calls the head clerk.
           ^
====
Use case: Close
  1. The system thanks the [clerks].",
        );
    }

    #[test]
    fn a_use_case_is_referred_to_by_id_and_by_title() {
        check(
            references,
            "
Use case [UC-1]: [Sign in]
====
Use case UC-2: Pay
  Includes: [uc1], [sign in], [UC-1] [Sign in], UC-2
                    ^
  Preconditions: [UC-1] is done.
  Steps:
    1. The user does [UC-1], not UC-10.",
        );
    }

    #[test]
    fn a_step_is_referred_to_by_branches_and_resumes_of_its_own_use_case() {
        check(
            highlights,
            "
Use case: Pay
  1. The user pays.
  [2]. The system thanks her.
  Extensions:
    [2]a. It fails.
      2a1. Resume at step [2].
                          ^
Use case: Other
  1. Go.
  2. Stop.",
        );
    }
}
