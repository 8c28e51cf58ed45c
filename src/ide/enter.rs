//! What Enter starts the next line with, as in a word processor's numbered list.

use super::indent::{indent, level};
use super::symbol::step_mentions;
use crate::language::Label;
use crate::lint::conflicts;
use crate::project::{BlockId, Project};
use crate::syntax::{Control, Node, NodeKind, Role, StepLabel, Tree};
use crate::text::{Edit, Span, words};

/// `offset` is the cursor, on the line that Enter has just made.
pub fn after_enter(project: &Project, file: u32, offset: u32) -> Option<Vec<Edit>> {
    conflicts(project, file).is_empty().then_some(())?;
    let source = &project.files[file as usize];
    let line = source.lines().line(offset);
    let fresh = source.lines().line_span(&source.text, line);
    let above = source.lines().line_span(&source.text, line.checked_sub(1)?);
    // With text after the cursor, a sentence is being wrapped or a step pushed down.
    words::trim(fresh.of(&source.text)).is_empty().then_some(())?;
    let id = project.block_at(file, above.start)?;
    let placed = project.placed(id);
    let list = List { project, id, tree: &placed.block().tree };
    let fresh = Span { start: fresh.start - placed.offset, end: fresh.end - placed.offset };
    let edits = list.continued((line - 1 - placed.line) as usize, fresh)?;
    Some(edits.into_iter().map(|edit| edit.shifted(placed.offset)).collect())
}

struct List<'a> {
    project: &'a Project,
    id: BlockId,
    tree: &'a Tree,
}

impl List<'_> {
    fn continued(&self, above: usize, fresh: Span) -> Option<Vec<Edit>> {
        let line = self.tree.lines.get(above)?;
        let index = match line.role {
            // The last node on the line: `Steps: 1. Go` starts two.
            Role::Starts(_) => {
                self.tree.nodes.partition_point(|node| node.line as usize <= above) - 1
            }
            Role::Continues(index) => index as usize,
            _ if self.tree.slice(line.content) == "-" => {
                let section = self
                    .tree
                    .nodes
                    .iter()
                    .rfind(|it| it.parent.is_none() && (it.line as usize) < above)?;
                return Some(vec![Edit::new(line.span.to(fresh), indent(self.tree, section))]);
            }
            _ => return None,
        };
        let node = &self.tree.nodes[index];
        let has_children =
            self.tree.nodes.get(index + 1).is_some_and(|next| next.parent == Some(index as u32));
        let opened = |marker: &str| {
            Some(vec![Edit::new(
                fresh,
                format!("{}{}{marker} ", indent(self.tree, node), level(self.tree)),
            )])
        };
        let label = self.tree.slice(node.label);
        match node.kind {
            NodeKind::Step | NodeKind::Item => self.next_item(index, fresh),
            _ if has_children => None,
            NodeKind::Branch if StepLabel(label).leaves_a_step() => opened(&format!("{label}1.")),
            NodeKind::Branch => opened("1."),
            _ if !node.text.is_empty() => None,
            NodeKind::Field(Label::MainScenario | Label::Flow) => opened("1."),
            NodeKind::Field(
                Label::Preconditions | Label::Postconditions | Label::BusinessRules,
            ) => opened("-"),
            _ => None,
        }
    }

    fn next_item(&self, index: usize, fresh: Span) -> Option<Vec<Edit>> {
        let node = &self.tree.nodes[index];
        let (line, parent) =
            (self.tree.lines[node.line as usize], &self.tree.nodes[node.parent? as usize]);
        let label = self.tree.slice(node.label);
        if node.text.is_empty() {
            // Enter on an empty item takes it away, and leaves the list.
            let leave = Edit::new(line.span.to(fresh), indent(self.tree, parent));
            return (parent.line < node.line)
                .then(|| [leave].into_iter().chain(self.renumbered(index, -1)).collect());
        }
        let is_last = self.next_sibling(index).is_none();
        if Control::parse(&self.tree.text, node.text, self.project.context.language()).is_some() {
            return is_last.then(|| vec![Edit::new(fresh, indent(self.tree, parent))]);
        }
        let marker = self.tree.slice(Span { end: node.text.start, ..line.content });
        if marker.is_empty() || parent.line == node.line && !parent.label.is_empty() {
            return None;
        }
        let is_all_ones = index > 0 && self.tree.slice(self.tree.nodes[index - 1].label) == label;
        let mut edits = Vec::new();
        let marker = match last_number(label).filter(|_| !is_all_ones) {
            Some((stem, number)) => {
                edits = self.renumbered(index, 1);
                marker.replacen(label, &format!("{stem}{}", number + 1), 1)
            }
            None if label.is_empty() || is_all_ones => marker.to_owned(),
            None => return None,
        };
        edits.insert(0, Edit::new(fresh, format!("{}{marker}", indent(self.tree, node))));
        Some(edits)
    }

    fn next_sibling(&self, index: usize) -> Option<&Node> {
        let node = &self.tree.nodes[index];
        self.tree.nodes[index + 1..]
            .iter()
            .find(|next| (next.parent, next.kind) == (node.parent, node.kind))
    }

    /// Moves the numbers after an item by one, in every label and sentence that names them. This
    /// is the one moment at which it is certain which step each of those means.
    fn renumbered(&self, index: usize, by: i64) -> Vec<Edit> {
        let node = &self.tree.nodes[index];
        let Some((stem, number)) = last_number(self.tree.slice(node.label)) else {
            return Vec::new();
        };
        let next =
            self.next_sibling(index).and_then(|next| last_number(self.tree.slice(next.label)));
        if next != Some((stem, number + 1)) {
            return Vec::new();
        }
        let parent = node.parent.map(|parent| self.tree.nodes[parent as usize].kind);
        let is_named_elsewhere =
            node.kind == NodeKind::Step && (!stem.is_empty() || parent != Some(NodeKind::Branch));
        let extends_one = |other: &Node| {
            matches!(other.kind, NodeKind::Step | NodeKind::Branch)
                && StepLabel(self.tree.slice(other.label)).number().is_none()
        };
        let is_affected = |other: &&Node| {
            (other.parent, other.kind) == (node.parent, node.kind)
                || is_named_elsewhere && extends_one(other)
        };
        let mut labels: Vec<Span> =
            self.tree.nodes.iter().filter(is_affected).map(|other| other.label).collect();
        if is_named_elsewhere {
            labels.extend(step_mentions(self.project, self.id));
        }
        let numbers =
            labels.into_iter().flat_map(|label| numbers_after(stem, self.tree.slice(label)));
        let moved = numbers.filter_map(|digits| {
            let own = digits.parse::<u32>().ok().map(i64::from).filter(|&own| own > number)?;
            Some(Edit::new(Span::locate(digits, &self.tree.text), (own + by).to_string()))
        });
        moved.collect()
    }
}

/// `2a.` and 1, for `2a.1`.
fn last_number(label: &str) -> Option<(&str, i64)> {
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, label[stem.len()..].parse::<u32>().ok()?.into()))
}

/// The number that follows `stem` in a label, and the other end of a range such as `2-4a`.
fn numbers_after<'a>(stem: &str, label: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let digits = |text: &'a str| {
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
    };
    let stem = stem.trim_end_matches('.');
    let rest =
        label.split_at_checked(stem.len()).filter(|(start, _)| start.eq_ignore_ascii_case(stem));
    let first = rest.map(|(_, rest)| digits(rest.trim_start_matches('.')));
    let second = first.and_then(|(_, rest)| rest.strip_prefix(['-', '–'])).map(digits);
    first.into_iter().chain(second).map(|(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::testing::Fixture;

    fn pressed(fixture: &str) -> Option<String> {
        let fixture = Fixture::new(fixture);
        let edits = after_enter(fixture.project(), 0, fixture.offset)?;
        Some(fixture.edited(&edits.into_iter().map(|edit| (0, edit)).collect::<Vec<_>>()))
    }

    /// What the line after `text` starts with.
    fn next_line(text: &str) -> Option<String> {
        let after = pressed(&format!("Use case: A\n{text}\n\n ^"))?;
        Some(after.rsplit('\n').next()?.to_owned())
    }

    #[test]
    fn a_list_goes_on_in_its_own_style() {
        for (text, expected) in [
            ("  Main scenario:", "    1. "),
            ("\tMain scenario:", "\t\t1. "),
            ("  Steps:\n    9) Go\n       on.", "    10) "),
            ("Step 1: Go.", "Step 2: "),
            ("  1. Go.\n  1. Stop.", "  1. "),
            ("  Preconditions:", "    - "),
            ("  Preconditions:\n    * Ready.", "    * "),
            ("  Exceptions:\n    2a. No card.", "      2a1. "),
            ("  Exceptions:\n    E1: No card.", "      1. "),
            ("  Exceptions:\n    2a. No card.\n      2a.1. Say so.", "      2a.2. "),
            ("  Exceptions:\n    2a. No card.\n      2a1. Use case ends.", "    "),
        ] {
            assert_eq!(next_line(text).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn other_lines_are_left_alone() {
        for text in
            ["", "  Actors: Member", "  Description: Some\n    words", "  1. Go.\n  // note"]
        {
            assert_eq!(next_line(text), None, "{text}");
        }
        assert_eq!(pressed("Use case: A\n  1. Go\n  on.\n  ^"), None);
    }

    #[test]
    fn a_step_in_the_middle_moves_all_that_names_later_steps_and_enter_again_undoes_it() {
        let before = "
Use case: A
  Steps:
    1. Go.

    2. Wait.
    3. Stop.
  Extensions:
    1a. Early.
      1. Wait.
      2. Resume at step 2.
    2-3a. Late.
      2-3a1. Repeat steps 1-3.";
        let after = "
Use case: A
  Steps:
    1. Go.
    2.\x20
    3. Wait.
    4. Stop.
  Extensions:
    1a. Early.
      1. Wait.
      2. Resume at step 3.
    3-4a. Late.
      3-4a1. Repeat steps 1-4.";
        assert_eq!(pressed(&before.replace("\n\n", "\n\n    ^\n")).unwrap(), after);
        assert_eq!(
            pressed(&after.replace("2. \n", "2. \n\n    ^\n")).unwrap(),
            before.replace("\n\n", "\n  \n")
        );
    }

    #[test]
    fn another_use_case_s_step_keeps_its_number() {
        let text = "\nUse case UC-1: A\n  1. Go.\n\n  ^\n  2. Do step 2 of UC-2.\nUse case UC-2: B";
        assert!(pressed(text).unwrap().contains("3. Do step 2 of UC-2."));
    }

    #[test]
    fn enter_on_an_empty_bullet_leaves_the_list() {
        let after = pressed("Use case: A\n  Preconditions:\n    - Ready.\n    - \n\n    ^");
        assert_eq!(after.unwrap(), "\nUse case: A\n  Preconditions:\n    - Ready.\n  ");
    }
}
