//! Moves a header or a label to its own depth as its colon is typed.
//!
//! After a list the cursor is at the list's depth, perhaps behind the next number, where
//! `Release: 1` would be priced as an item.

use super::draft::Draft;
use super::list::{Item, indent, level};
use super::marker::{filled, lexed, typed_after_marker};
use crate::ide::symbol::field_of;
use crate::language::{BlockKind, Label, Language};
use crate::syntax::{Header, Node, NodeKind, Tree};
use crate::text::words::{self, COLONS};

pub fn after_colon(draft: &mut Draft) -> Option<()> {
    let line = draft.before().trim_start_matches(words::is_space).to_owned();
    match typed_after_marker(&line, draft.language()).next() {
        Some(typed) => out_of_list(draft, typed),
        None => to_own_depth(draft, &line),
    }
}

/// At Enter, `5. Postconditions` is as much a label as it would be with a colon.
pub fn after_lone_label(draft: &mut Draft) -> Option<()> {
    let line = draft.before().to_owned();
    let mut readings = typed_after_marker(&line, draft.language());
    let (typed, label) = readings.find_map(|it| Some((it, lone_label(it, draft.language())?)))?;
    let mut trial = words::trim(draft.after()).is_empty().then(|| filled(draft, typed.len()))?;
    let project = trial.project();
    let item = Item::starting_at(&project, trial.file, trial.cursor).filter(Item::is_last)?;
    (item.tree.kind == BlockKind::UseCase).then_some(())?;
    let wanted = field_indent(&item, typed, label, draft.language())?;
    draft.retype_line(&(wanted + typed));
    Some(())
}

/// The label of a list, if it is all of `text`. A lone "Status" or "Priority" may well be an item.
pub fn lone_label(text: &str, language: &Language) -> Option<Label> {
    let caption = lexed(text, language).caption.filter(|it| it.is_exact && it.value.is_empty())?;
    caption.label.filter(|&it| heads_list(it))
}

fn heads_list(label: Label) -> bool {
    let holds_items = label.holds_conditions() || label == Label::BusinessRules;
    label.is_main() || label.holds_branches() || holds_items
}

/// `Alternative flow 2:`
fn titles_branch(typed: &str, language: &Language) -> bool {
    let caption = lexed(typed, language).caption.filter(|it| it.is_exact && !it.tag.is_empty());
    caption.and_then(|it| it.label).is_some_and(Label::holds_branches)
}

/// What stands before the first colon, if that was just typed.
fn name(typed: &str) -> Option<&str> {
    typed
        .strip_suffix(COLONS)
        .map(|name| name.trim_matches('*'))
        .filter(|name| name.starts_with(char::is_alphabetic) && !name.contains(COLONS))
}

fn to_own_depth(draft: &mut Draft, typed: &str) -> Option<()> {
    let (name, project) = (name(typed)?, draft.project());
    let placed = project.placed(project.block_at(draft.file, draft.cursor)?);
    let tree = &placed.block().tree;
    let line = tree.line_at(draft.cursor - placed.offset) as u32;
    let is_wrapped_prose = line > 0 && typed.starts_with(char::is_lowercase);
    let wanted = match Header::parse(typed) {
        Some(header) if header.part.is_none() && !is_wrapped_prose => String::new(),
        _ => label_indent(tree, line, draft.language().label(name, tree.kind)?)?,
    };
    draft.retype_line(&(wanted + typed));
    Some(())
}

/// Only a list's last item can be the start of what follows the list. A note may stand anywhere.
fn out_of_list(draft: &mut Draft, typed: &str) -> Option<()> {
    let name = name(typed).filter(|_| words::trim(draft.after()).is_empty())?;
    let mut trial = filled(draft, typed.len());
    let project = trial.project();
    let item = Item::starting_at(&project, trial.file, trial.cursor)?;
    let (language, tree) = (draft.language(), item.tree);
    let label = language.label(name, tree.kind);
    if !item.is_last() {
        (label == Some(Label::Note) && item.node().kind == NodeKind::Step).then_some(())?;
        trial.apply(&item.closed_up().unwrap_or_default());
        trial.retype_line(&[indent(tree, item.node()), typed].concat());
        *draft = trial;
        return Some(());
    }
    let wanted = match Header::parse(typed) {
        Some(header) if header.part.is_none() && !header.may_be_entry => String::new(),
        _ if titles_branch(typed, language) => indent(tree, &tree.nodes[0]).to_owned(),
        _ => field_indent(&item, name, label?, language)?,
    };
    draft.retype_line(&(wanted + typed));
    Some(())
}

/// `None` where the label is more likely the first word of the item.
fn field_indent(item: &Item, name: &str, label: Label, language: &Language) -> Option<String> {
    let tree = item.tree;
    if tree.kind == BlockKind::Glossary {
        return label_indent(tree, item.node().line, label);
    }
    let open = tree.nodes[..item.index].iter().rfind(|node| node.parent.is_none())?;
    // "3. Actor: pays" says whose step it is, and "2a1. Error: no card" is one of the errors.
    if words::strip_phrase(name, language.pronouns) == Some("")
        || open.kind == NodeKind::Field(label)
    {
        return None;
    }
    if item.parent().kind == NodeKind::Branch && (label.holds_prose() || label == Label::Flow) {
        return Some(indent(tree, item.node()).to_owned());
    }
    let may_repeat = label.holds_prose() || label.holds_branches() || label.holds_conditions();
    let is_repeated = tree.nodes.iter().any(|node| node.kind == NodeKind::Field(label));
    (may_repeat || !is_repeated).then(|| indent(tree, &tree.nodes[0]).to_owned())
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
