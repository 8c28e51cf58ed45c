//! A file's structure: symbols and folds.

use super::plans;
use crate::analysis::Analysis;
use crate::language::{BlockKind, Label};
use crate::project::{BlockId, Placed, Project};
use crate::report::figures;
use crate::spec::EntryKind;
use crate::syntax::{NodeKind, Role, Tree};
use crate::text::{Span, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Block(BlockKind),
    Flow,
    Entry(EntryKind),
}

#[derive(Debug)]
pub struct Heading {
    pub name: String,
    pub detail: Option<String>,
    pub kind: Kind,
    /// All of it.
    pub span: Span,
    /// The part of `span` that names it.
    pub focus: Span,
    pub children: Vec<Heading>,
}

impl Heading {
    fn new(kind: Kind, name: String, span: Span, focus: Span) -> Self {
        Self { name, detail: None, kind, span, focus, children: Vec::new() }
    }
}

/// Each node's last line, with all that is under it.
fn last_lines(tree: &Tree) -> Vec<u32> {
    let mut last: Vec<u32> = tree.nodes.iter().map(|node| node.line).collect();
    for (number, line) in (0..).zip(&tree.lines) {
        if let Role::Continues(node) = line.role {
            last[node as usize] = number;
        }
    }
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            last[parent as usize] = last[parent as usize].max(last[index]);
        }
    }
    last
}

/// The comments at the end of a block are about the next one.
fn last_line(tree: &Tree) -> usize {
    tree.lines
        .iter()
        .rposition(|line| !matches!(line.role, Role::Blank | Role::Comment))
        .unwrap_or(0)
}

pub fn headings(analysis: &Analysis, file: u32) -> Vec<Heading> {
    let blocks = analysis.project.blocks_of(file);
    let blocks = blocks.filter(|(_, placed)| placed.block().tree.kind != BlockKind::Preamble);
    let heading = |(id, placed): (BlockId, &Placed)| Heading {
        detail: analysis
            .estimate
            .row(plans::subject(&analysis.project, id))
            .map(|row| figures::hours(&analysis.estimate.forecast([row]))),
        children: parts(placed),
        ..block_heading(placed)
    };
    blocks.map(heading).collect()
}

fn block_heading(placed: &Placed) -> Heading {
    let (block, tree) = (placed.block(), &placed.block().tree);
    let name = match block.planning() {
        Some(_) => block.name(),
        None => block.prose(tree.header()).trim_end_matches([':', '：']).to_owned(),
    };
    let (header, last) = (tree.header(), tree.lines[last_line(tree)].content);
    let [span, focus] = [header.to(last), header].map(|span| placed.in_file(span));
    Heading::new(Kind::Block(tree.kind), name, span, focus)
}

/// A use case's branches, or a glossary's entries.
fn parts(placed: &Placed) -> Vec<Heading> {
    let (block, tree) = (placed.block(), &placed.block().tree);
    let last = last_lines(tree);
    let part = |kind, name: String, focus: Span| {
        let line = tree.line_at(focus.start);
        let end = match tree.lines[line].role {
            Role::Starts(node) => last[node as usize] as usize,
            _ => line,
        };
        let span =
            tree.lines[line].content.to(tree.lines[end.max(tree.line_at(focus.end))].content);
        let (span, focus) = (span.shifted(placed.offset), focus.shifted(placed.offset));
        (!name.is_empty()).then(|| Heading::new(kind, name, span, focus))
    };
    let branches = block.use_case().into_iter().flat_map(|use_case| &use_case.branches);
    let branches = branches.filter_map(|branch| {
        let name = format!("{} {}", block.slice(branch.label), block.prose(branch.condition));
        part(Kind::Flow, name.trim().to_owned(), branch.label.or(branch.heading))
    });
    let entries = block.entries().iter();
    let entries = entries
        .filter_map(|entry| part(Kind::Entry(entry.kind), block.prose(entry.name), entry.name));
    branches.chain(entries).collect()
}

/// The use cases, work and glossary entries whose names hold each word of `query`, with their files.
pub fn search<'a>(
    project: &'a Project,
    query: &str,
) -> impl Iterator<Item = (u32, Heading)> + use<'a> {
    let wanted: Vec<String> = query.split_whitespace().map(words::key).collect();
    let matches = move |name: &str| {
        let name = words::key(name);
        wanted.iter().all(|word| name.contains(word))
    };
    let entries = project.entries().filter(|(_, block, entry)| matches(block.slice(entry.name)));
    let entries: Vec<_> = entries.collect();
    let entries = entries.into_iter().map(|(id, block, entry)| {
        let span = entry.name.shifted(project.placed(id).offset);
        (id.file, Heading::new(Kind::Entry(entry.kind), block.prose(entry.name), span, span))
    });
    let blocks = project.blocks().filter(move |(_, placed)| {
        placed.block().planning().is_some() && matches(&placed.block().name())
    });
    blocks.map(|(id, placed)| (id.file, block_heading(placed))).chain(entries)
}

/// Lines from 0, both ends included.
#[derive(Debug, PartialEq)]
pub struct Fold {
    pub first: u32,
    pub last: u32,
    pub is_comment: bool,
}

pub fn folds(project: &Project, file: u32) -> Vec<Fold> {
    let mut folds = Vec::new();
    for (_, placed) in project.blocks_of(file) {
        let tree = &placed.block().tree;
        let mut add = |first: u32, last: u32, is_comment| {
            folds.extend((first < last).then_some(Fold {
                first: placed.line + first,
                last: placed.line + last,
                is_comment,
            }));
        };
        if tree.kind != BlockKind::Preamble {
            add(0, last_line(tree) as u32, false);
        }
        for (node, last) in tree.nodes.iter().zip(last_lines(tree)) {
            let is_unlabelled =
                node.label.is_empty() && node.kind == NodeKind::Field(Label::MainScenario);
            if matches!(node.kind, NodeKind::Field(_) | NodeKind::UnknownField | NodeKind::Branch)
                && !is_unlabelled
            {
                add(node.line, last, false);
            }
        }
        let mut first = 0;
        for run in tree.lines.chunk_by(|one, other| one.role == other.role) {
            if run[0].role == Role::Comment {
                add(first, first + run.len() as u32 - 1, true);
            }
            first += run.len() as u32;
        }
    }
    folds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::testing::Fixture;

    const TEXT: &str = "
Glossary:
  Actor: Member
    Kind: person

// About
// paying.
Use case UC-1: Pay a fine
  Main scenario:
    1. The Member pays.
  Exceptions:
    1a. No money.
      1a1. The system says
           so.

";

    #[test]
    fn blocks_hold_their_entries_and_branches() {
        let fixture = Fixture::new(TEXT);
        let found = headings(&fixture.analysis, 0);
        let shown = |heading: &Heading| {
            (heading.name.clone(), fixture.slice(0, heading.span).lines().count())
        };
        let all: Vec<_> =
            found.iter().flat_map(|block| [shown(block), shown(&block.children[0])]).collect();
        let expected =
            [("Glossary", 3), ("Member", 2), ("UC-1 Pay a fine", 7), ("1a No money.", 3)];
        assert_eq!(all, expected.map(|(name, lines)| (name.to_owned(), lines)));
        assert!(found[1].detail.as_ref().unwrap().contains(" h ("));
    }

    #[test]
    fn a_search_matches_parts_of_ids_titles_and_entries() {
        let fixture = Fixture::new(TEXT);
        let names =
            |query| search(fixture.project(), query).map(|(_, it)| it.name).collect::<Vec<_>>();
        assert_eq!(names(""), ["UC-1 Pay a fine", "Member"]);
        assert_eq!(names("FINE uc1"), ["UC-1 Pay a fine"]);
        assert_eq!(names("memb"), ["Member"]);
    }

    #[test]
    fn blocks_sections_branches_and_comments_fold() {
        let found = folds(Fixture::new(TEXT).project(), 0);
        let lines: Vec<_> = found.iter().map(|fold| (fold.first, fold.last)).collect();
        assert_eq!(lines, [(0, 2), (1, 2), (4, 5), (6, 12), (7, 8), (9, 12), (10, 12)]);
        assert!(found[2].is_comment);
    }
}
