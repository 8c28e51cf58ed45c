//! Points by section, and where each transaction starts.

use super::{blocks_within, cursor, plans};
use crate::language::Label;
use crate::project::{BlockId, Project};
use crate::size::{ElementKind, Origin, Size};
use crate::spec::{Counting, UseCase};
use crate::syntax::{NodeKind, Tree};
use crate::text::number::decimal;
use crate::text::{Span, words};

#[derive(Debug, PartialEq)]
pub struct Hint {
    /// The end of a line.
    pub offset: u32,
    pub text: String,
}

pub fn hints(project: &Project, file: u32, within: Span) -> Vec<Hint> {
    let mut all = Vec::new();
    for (id, placed) in blocks_within(project, file, within) {
        all.extend(planned_title(project, id));
        let tree = &placed.block().tree;
        let sized = placed.block().use_case().zip(placed.size());
        let Some((use_case, size)) = sized.filter(|(_, size)| size.origin == Origin::Counted)
        else {
            continue;
        };
        let mut notes = points(tree, use_case, size);
        // Where every step is a transaction, saying so on each is noise.
        if use_case.transactions.is_none() && project.context.rules.counting != Counting::Steps {
            let starts = size.steps.iter().filter(|step| step.starts_transaction);
            notes.extend((1..).zip(starts).map(|(number, step)| {
                (tree.line_at(step.text.end), format!("transaction {number}"))
            }));
        }
        notes.sort_by_key(|(line, _)| *line);
        all.extend(notes.chunk_by(|one, other| one.0 == other.0).map(|on_line| Hint {
            offset: cursor::end_of_line(project, id, tree.lines[on_line[0].0].content),
            text: on_line.iter().map(|(_, note)| note.as_str()).collect::<Vec<_>>().join(" · "),
        }));
    }
    all.retain(|hint| within.touches(hint.offset));
    all
}

/// `Plan for UC-3:` does not say what UC-3 is, and a Word file is not at hand to look it up.
fn planned_title(project: &Project, plan: BlockId) -> Option<Hint> {
    let title = project.block(plans::item_of(project, plan)?).title();
    let header = cursor::header(project, plan);
    let is_said = words::key(header.of(&project.file(plan).text)).contains(&words::key(title));
    (!is_said).then(|| Hint { offset: header.end, text: title.to_owned() })
}

/// Each branch's points and each other section's, by line. They add up to the use case's.
fn points(tree: &Tree, use_case: &UseCase, size: &Size) -> Vec<(usize, String)> {
    let is_field = |kind| matches!(kind, NodeKind::Field(_));
    let sections: Vec<usize> = tree
        .nodes
        .iter()
        .filter(|node| is_field(node.kind))
        .map(|node| node.line as usize)
        .collect();
    let mut by_line = std::collections::BTreeMap::new();
    for element in &size.elements {
        let own_line = tree.line_at(element.span.start);
        let (line, sort) = match element.kind {
            ElementKind::Alternative(index) | ElementKind::Exception(index) => {
                let branch = &use_case.branches[index as usize];
                let is_filed = matches!(branch.section, Label::Alternatives | Label::Exceptions);
                (
                    tree.nodes[branch.node as usize].line as usize,
                    (!is_filed).then(|| element.kind.name()),
                )
            }
            kind => match sections.partition_point(|&line| line <= own_line).checked_sub(1) {
                Some(section) => (sections[section], None),
                None => (0, Some(kind.name())),
            },
        };
        by_line.entry(line).or_insert((sort, 0.0)).1 += element.points().fuzzy;
    }
    let note = |(line, (sort, points)): (usize, (Option<&str>, f64))| {
        let sort = sort.map(|sort| format!("{sort} ")).unwrap_or_default();
        (line, format!("{sort}{} USP", decimal(points, 1)))
    };
    by_line.into_iter().map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::testing::Fixture;
    use crate::text::Edit;

    #[test]
    fn sections_show_their_points_and_steps_their_transactions() {
        // By hand: an actor with no information is 1.2, a scenario 2.8 + 0.4 a step, and a
        // condition of one expression 1.
        let expected = "
Use case: Pay
  Actors: Member, Bank [2.4 USP]
  Main scenario: [4 USP]
    1. The Member pays. [transaction 1]
    2. The system thanks her.
    3. The Member leaves. [transaction 2]
  Extensions:
    1a. The card is invalid. [exception 1 USP]
      1a1. The system says so.
    1b. She has cash. [alternative 3.2 USP]
      1b1. The Member pays cash. [transaction 3]";
        let plain: Vec<&str> =
            expected.lines().map(|line| line.split(" [").next().unwrap()).collect();
        let fixture = Fixture::new(&plain.join("\n"));
        let found = hints(fixture.project(), 0, Span::new(0, 999));
        let insert =
            |hint: &Hint| (0, Edit::new(Span::at(hint.offset), format!(" [{}]", hint.text)));
        assert_eq!(fixture.edited(&found.iter().map(insert).collect::<Vec<_>>()), expected);
        assert_eq!(hints(fixture.project(), 0, Span::new(0, 40)).len(), 1);
    }
}
