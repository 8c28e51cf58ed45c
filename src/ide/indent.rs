//! Moves a header or a label to its own depth as its colon is typed.
//!
//! After a list the cursor is at the list's depth, where `Release: 1` would continue the last item.

use super::symbol::field_of;
use crate::language::{BlockKind, Label};
use crate::lint::conflicts;
use crate::project::Project;
use crate::syntax::{Header, Node, NodeKind, Tree};
use crate::text::{Edit, Span, words};

pub fn after_colon(project: &Project, file: u32, offset: u32) -> Option<Edit> {
    conflicts(project, file).is_empty().then_some(())?;
    let source = &project.files[file as usize];
    let number = source.lines().line(offset);
    let line = source.lines().line_span(&source.text, number);
    let typed = Span { end: offset, ..line }.of(&source.text).trim_start_matches(words::is_space);
    let name = typed.strip_suffix([':', '：']).filter(|name| !name.contains([':', '：']))?;
    let placed = project.placed(project.block_at(file, line.start)?);
    let is_wrapped_prose = placed.line != number && typed.starts_with(char::is_lowercase);
    let wanted = match Header::parse(typed) {
        Some(header) if header.part.is_none() && !is_wrapped_prose => String::new(),
        _ => {
            let tree = &placed.block().tree;
            let label = project
                .context
                .language()
                .label(name, tree.kind)
                .filter(|_| name.starts_with(char::is_alphabetic))?;
            label_indent(tree, number - placed.line, label)?
        }
    };
    let indent = Span { end: offset - typed.len() as u32, ..line };
    (indent.of(&source.text) != wanted).then(|| Edit::new(indent, wanted))
}

/// `None` where the words may mean something else at the depth that they have.
fn label_indent(tree: &Tree, line: u32, label: Label) -> Option<String> {
    use Label::*;
    let is_field = |node: &&Node| matches!(node.kind, NodeKind::Field(_)) && !node.label.is_empty();
    let mut above = tree.nodes.iter().filter(is_field).filter(|node| node.line < line);
    let (first, open) = (above.clone().next()?, field_of(tree, above.clone().next_back()?)?);
    let is_repeated = above.any(|node| node.kind == NodeKind::Field(label));
    match (tree.kind, open, label) {
        (BlockKind::Glossary, _, Actors | Entity) => Some(indent(tree, first).to_owned()),
        (BlockKind::Glossary, ..) => Some([indent(tree, first), level(tree)].concat()),
        (_, _, Trigger | Flow | Note | Description) | (_, Attributes, _) | (_, Cocomo, Team) => {
            None
        }
        _ => (!is_repeated).then(|| indent(tree, first).to_owned()),
    }
}

/// The space before a node's first line.
pub(super) fn indent<'a>(tree: &'a Tree, node: &Node) -> &'a str {
    let line = tree.lines[node.line as usize];
    tree.slice(Span { end: line.content.start, ..line.span })
}

/// One level of indentation, as this block has it.
pub(super) fn level(tree: &Tree) -> &str {
    tree.nodes.first().map(|node| indent(tree, node)).filter(|it| !it.is_empty()).unwrap_or("  ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::testing::Fixture;

    #[test]
    fn headers_and_labels_find_their_depth_and_other_lines_keep_theirs() {
        let flow = "Use case: A\n  Actors: X\n  Steps:\n    1. Go.";
        let cocomo = "Project: P\n  COCOMO:\n    RELY: high";
        let glossary = "Glossary:\n  Actor: X\n    Kind: api";
        for (above, typed, depth) in [
            (flow, "Use case UC-2:", 0),
            (flow, "Release:", 2),
            (flow, "exceptions:", 2),
            (flow, "Note:", 6),
            (flow, "Actor:", 6),
            (flow, "- Status:", 6),
            (flow, "as follows:", 6),
            (cocomo, "Budget:", 2),
            (cocomo, "TEAM:", 6),
            (glossary, "Entity:", 2),
            (glossary, "Aliases:", 4),
        ] {
            let fixture =
                Fixture::new(&format!("{above}\n      {typed}\n{}^", " ".repeat(6 + typed.len())));
            let edit = after_colon(fixture.project(), 0, fixture.offset);
            let edited = fixture.edited(&Vec::from_iter(edit.map(|edit| (0, edit))));
            assert_eq!(edited, format!("\n{above}\n{}{typed}", " ".repeat(depth)));
        }
    }
}
