//! Changes to `Label: value` fields, compared as text.

use rustc_hash::FxHashMap;

use super::gist;
use crate::diff::matching::Matching;
use crate::language::{Label, Language};
use crate::spec::Block;
use crate::syntax::NodeKind;
use crate::text::words;

struct Field {
    name: String,
    value: String,
}

/// `wanted` picks fields by their label, which is `None` for an unknown one.
pub fn changes(
    before: Option<&Block>,
    after: Option<&Block>,
    language: &Language,
    wanted: impl Fn(Option<Label>) -> bool,
) -> Vec<String> {
    let [old, new] = [before, after]
        .map(|block| block.map(|block| with_plan(block, language, &wanted)).unwrap_or_default());
    let mut matching = Matching::new(&old, &new);
    matching.by(|field| Some((words::key(&field.name), gist(&field.value))));
    let changed = matching.by(|field| Some(words::key(&field.name)));
    let changed = changed.into_iter().map(|(old, new)| match is_short(old) && is_short(new) {
        true => format!("{} -> {}", with_name(&new.name, &old.value), new.value),
        false => format!("{} reworded", new.name),
    });
    let say = |field: &Field, what: &str| match is_short(field) {
        true => format!("{} {what}", with_name(&field.name, &field.value)),
        false => format!("{} {what}", field.name),
    };
    let added = matching.after.iter().map(|field| say(field, "added"));
    changed.chain(added).chain(matching.before.iter().map(|field| say(field, "removed"))).collect()
}

/// `Release 2`, also where the value is `Release 2`.
fn with_name(name: &str, value: &str) -> String {
    let repeats_name = words::strip_phrase(value, &[&name.to_lowercase()]).is_some();
    if repeats_name { value.to_owned() } else { format!("{name} {value}") }
}

fn is_short(field: &Field) -> bool {
    field.value.chars().nth(40).is_none()
}

/// A plan's fields count as the item's, and overrule those of the same name.
fn with_plan(
    block: &Block,
    language: &Language,
    wanted: impl Fn(Option<Label>) -> bool,
) -> Vec<Field> {
    let planned = block.plan.iter().flat_map(|plan| fields(plan, language, &wanted));
    let (planned, mut own): (Vec<Field>, _) = (planned.collect(), fields(block, language, &wanted));
    own.retain(|field| planned.iter().all(|it| it.name != field.name));
    own.extend(planned);
    own
}

/// A `name: value` line under a section is a field of its own.
fn fields(
    block: &Block,
    language: &Language,
    wanted: impl Fn(Option<Label>) -> bool,
) -> Vec<Field> {
    let mut found = Vec::new();
    // One list may be spread over several fields with the same label.
    let mut places: FxHashMap<String, usize> = FxHashMap::default();
    for (index, node) in block.tree.fields() {
        let label = if let NodeKind::Field(label) = node.kind { Some(label) } else { None };
        if !wanted(label) {
            continue;
        }
        let name = match label {
            None | Some(Label::Note) => block.prose(node.label),
            Some(label) => language.spelling(label).to_owned(),
        };
        for node in [node].into_iter().chain(block.tree.children(index).map(|(_, child)| child)) {
            let value = block.prose(node.text);
            if node.kind == NodeKind::Pair {
                found.push(Field { name: block.prose(node.label), value });
            } else if language.is_nothing(&value) {
                continue;
            } else if let Some(&place) = places.get(&name) {
                found[place].value.extend([", ", &value]);
            } else {
                places.insert(name.clone(), found.len());
                found.push(Field { name: name.clone(), value });
            }
        }
    }
    found
}

#[test]
fn a_name_is_said_once() {
    assert_eq!([with_name("Release", "2"), with_name("Release", "Release 2")], ["Release 2"; 2]);
}
