//! What Enter starts the next line with, as in a word processor's numbered list.

use super::draft::Draft;
use super::list::{Item, indent, level, node_at};
use super::marker::{Marker, filled};
use super::{colon, in_front};
use crate::language::{BlockKind, Label};
use crate::project::{BlockId, Project};
use crate::syntax::{Node, NodeKind, StepLabel, Tree, is_finished};
use crate::text::words::{self, COLONS};
use crate::text::{Edit, Span};

/// What a new line opens with, and the edits that make room for its number.
type Opening = (String, Vec<(u32, Edit)>);

pub fn press(draft: &mut Draft, editor_indent: &str) {
    let (before, has_text_after) =
        (draft.before().to_owned(), !words::trim(draft.after()).is_empty());
    let written = before.trim_start_matches(words::is_space);
    if written.is_empty() {
        // Some editors take the space off a blank line as they leave it.
        draft.retype_line(if before.is_empty() { editor_indent } else { &before });
        if !has_text_after || push_down(draft, "").is_none() {
            draft.insert_above("");
        }
        return;
    }
    // The "A." of "- A." is text, though it could be a label.
    let ends_in_word = written.contains(' ') && !written.ends_with(' ');
    let is_at_marker = Marker::of(written, draft.language()).is_some() && !ends_in_word;
    let helped = match (is_at_marker, has_text_after) {
        (true, true) => push_down(draft, ""),
        (true, false) => leave_list(draft),
        (false, true) => in_front::make_item(draft),
        (false, false) => None,
    };
    if helped.is_none() {
        if colon::after_lone_label(draft).is_none() {
            number_bare_step(draft, written);
        }
        let line = draft.before().to_owned();
        break_line(draft, &line[..line.len() - line.trim_start_matches(words::is_space).len()]);
    }
}

/// Before an item's text, a new item comes above. What named the old one follows it down.
pub fn push_down(draft: &mut Draft, new_text: &str) -> Option<()> {
    let (opening, edits) =
        Item::starting_at(&draft.project(), draft.file, draft.cursor)?.room_above();
    draft.apply(&edits);
    draft.insert_above(&(opening + new_text));
    Some(())
}

/// On an empty item, Enter takes it away and leaves the list.
fn leave_list(draft: &mut Draft) -> Option<()> {
    let mut trial = filled(draft, 0);
    let project = trial.project();
    let item = Item::starting_at(&project, trial.file, trial.cursor)?;
    let edits = item.closed_up();
    let kept = item.place_holder().filter(|_| edits.is_none());
    trial.apply(&edits.unwrap_or_default());
    trial.retype_line(indent(item.tree, item.parent()));
    kept.inspect(|line| trial.insert_above(line));
    *draft = trial;
    Some(())
}

/// A step that has missed its number, as when it was pasted, gets it now, so that the list goes on.
fn number_bare_step(draft: &mut Draft, written: &str) -> Option<()> {
    (is_finished(written) && words::trim(draft.after()).is_empty()).then_some(())?;
    let project = draft.project();
    let (id, _, index) = node_at(&project, draft.file, draft.cursor)?;
    let (tree, index) = (&project.block(id).tree, index?);
    let (node, above) = (&tree.nodes[index], Item::new(&project, id, index.checked_sub(1)?)?);
    let is_bare = node.kind == NodeKind::Step && tree.slice(node.text) == written;
    let is_next =
        node.parent == above.node().parent && indent(tree, node) == indent(tree, above.node());
    let (opening, edits) = above.room_below().filter(|_| is_bare && is_next)?;
    draft.apply(&edits);
    let text = Span::at(draft.back(written.len()).start);
    draft.apply(&[(draft.file, Edit::new(text, opening.trim_start_matches(words::is_space)))]);
    Some(())
}

fn break_line(draft: &mut Draft, own_indent: &str) {
    let project = draft.project();
    let found = node_at(&project, draft.file, draft.cursor).map(|(id, offset, node)| {
        let (before, after) = (words::trim(draft.before()), words::trim(draft.after()));
        let at =
            Break { project: &project, id, tree: &project.block(id).tree, offset, before, after };
        at.in_list(node).unwrap_or_else(|| ([own_indent, at.further_indent()].concat(), Vec::new()))
    });
    let (opening, edits) = found.unwrap_or_default();
    draft.apply(&edits);
    draft.type_over(draft.space_after(), &[draft.line_end(), &opening].concat());
}

/// Where a line is broken, and its text on both sides.
struct Break<'a> {
    project: &'a Project,
    id: BlockId,
    tree: &'a Tree,
    /// Within the block.
    offset: u32,
    before: &'a str,
    after: &'a str,
}

impl Break<'_> {
    fn in_list(&self, node: Option<usize>) -> Option<Opening> {
        if self.wraps_text() {
            return None;
        }
        if let Some(item) = node.and_then(|index| Item::new(self.project, self.id, index)) {
            return self.below_item(item);
        }
        let line = self.tree.line_at(self.offset);
        let next_line =
            (line + 1..self.tree.lines.len()).find(|&it| !self.tree.lines[it].content.is_empty());
        match next_line.and_then(|line| Item::on_line(self.project, self.id, line)) {
            Some(next) => Some(next.room_above()),
            None => Some((self.first_item(node?)?, Vec::new())),
        }
    }

    /// Whether the text after the cursor is the rest of a sentence, or brings its own marker.
    fn wraps_text(&self) -> bool {
        let has_ended = is_finished(self.before) || self.before.ends_with(COLONS);
        let starts_anew = has_ended && !self.after.starts_with(char::is_lowercase);
        let language = self.project.context.language();
        !self.after.is_empty() && (!starts_anew || Marker::opens(self.after, language))
    }

    fn below_item(&self, item: Item) -> Option<Opening> {
        let goes_on_below = self.after.is_empty() && item.node().text.end > self.offset;
        let leads_in = !self.after.is_empty() && self.before.ends_with(COLONS);
        if goes_on_below || leads_in {
            return None;
        }
        if self.after.is_empty() && item.ends_flow() {
            return Some((indent(self.tree, item.parent()).to_owned(), Vec::new()));
        }
        item.room_below()
    }

    /// Under a label or a branch's condition that has no items yet.
    fn first_item(&self, index: usize) -> Option<String> {
        let node = &self.tree.nodes[index];
        let is_child_below = |it: &Node| it.parent == Some(index as u32) && it.line > node.line;
        let label = self.tree.slice(node.label);
        let marker = match node.kind {
            _ if self.tree.nodes[index..].iter().any(is_child_below) => return None,
            NodeKind::Branch if self.after.is_empty() && node.text.end > self.offset => {
                return None;
            }
            NodeKind::Branch if StepLabel(label).leaves_a_step() => format!("{label}1."),
            NodeKind::Branch => "1.".to_owned(),
            _ if !self.ends_in_label() => return None,
            NodeKind::Field(field) if field.is_main() => "1.".to_owned(),
            NodeKind::Field(
                Label::Preconditions | Label::Postconditions | Label::BusinessRules,
            ) => "-".to_owned(),
            _ => return None,
        };
        Some(format!("{}{}{marker} ", indent(self.tree, node), level(self.tree)))
    }

    /// `Main scenario:`, or `**Postconditions**` with nothing after it.
    fn ends_in_label(&self) -> bool {
        let is_alone = || colon::lone_label(self.before, self.project.context.language()).is_some();
        self.before.ends_with(COLONS) || self.after.is_empty() && is_alone()
    }

    /// One level, below a header or a label with no value.
    fn further_indent(&self) -> &str {
        let is_header =
            self.tree.kind != BlockKind::Preamble && self.tree.line_at(self.offset) == 0;
        let is_label =
            self.before.starts_with(char::is_alphabetic) && self.before.ends_with(COLONS);
        if is_header || is_label { level(self.tree) } else { "" }
    }
}
