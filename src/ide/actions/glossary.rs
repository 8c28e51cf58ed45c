//! Actions that add to the glossary, in whichever file it is.

use super::{Action, Cursor, nouns};
use crate::language::{BlockKind, ENGLISH, Label, Language, inflect};
use crate::project::Project;
use crate::spec::EntryKind;
use crate::syntax::Role;
use crate::text::{Edit, Span, line_end, words};

pub fn actions(cursor: &Cursor) -> Vec<Action> {
    let add = |title: String, kind, names: &[String]| Action {
        title,
        edits: vec![addition(cursor, kind, names)],
    };
    if let Some(name) = undeclared_actor(cursor) {
        return vec![add(
            format!("Declare the actor `{name}` in the glossary"),
            EntryKind::Actor,
            &[name],
        )];
    }
    if let Some(name) = selected_name(cursor) {
        let title = |what| format!("Add `{name}` to the glossary as an {what}");
        let kinds = [(EntryKind::Entity, "entity"), (EntryKind::Actor, "actor")];
        let offered = if cursor.selection.is_empty() { &kinds[..1] } else { &kinds };
        return offered
            .iter()
            .map(|&(kind, what)| add(title(what), kind, std::slice::from_ref(&name)))
            .collect();
    }
    // Until there is an entity, every header offers to start the glossary.
    let is_glossary = cursor.placed.block().tree.kind == BlockKind::Glossary;
    let suggests =
        cursor.line() == 0 && (is_glossary || cursor.project.vocabulary().entities.is_empty());
    let names = if suggests { nouns::recurring(cursor.project) } else { Vec::new() };
    let title = format!("Add recurring nouns to the glossary: {}", names.join(", "));
    (!names.is_empty()).then(|| add(title, EntryKind::Entity, &names)).into_iter().collect()
}

fn undeclared_actor(cursor: &Cursor) -> Option<String> {
    let name =
        cursor.placed.size()?.undeclared_actors().find(|it| it.touches(cursor.selection.start))?;
    Some(singular(&cursor.placed.block().prose(name), cursor.project.context.language()))
}

/// An entry in the singular finds both forms. Only English endings tell surely enough which is
/// which: the German "Fenster" is no plural of "Fenst".
fn singular(name: &str, language: &'static Language) -> String {
    let is_acronym = !name.contains(char::is_lowercase);
    if language == ENGLISH && !is_acronym {
        inflect::singular(name, language)
    } else {
        name.to_owned()
    }
}

/// The whole words that are selected in prose or, with no selection, the noun under the cursor.
fn selected_name(cursor: &Cursor) -> Option<String> {
    const MOST_WORDS: usize = 5;
    let (block, selection) = (cursor.placed.block(), cursor.selection);
    let (language, size) = (cursor.project.context.language(), cursor.placed.size()?);
    let line = block.tree.lines[cursor.line()];
    let (Role::Starts(_) | Role::Continues(_)) = line.role else { return None };
    let text =
        block.tree.nodes.iter().map(|node| node.text).find(|text| text.contains(selection))?;
    let name = if selection.is_empty() {
        let noun = nouns::in_text(block, size, text, language)
            .find(|noun| noun.touches(selection.start))?;
        nouns::singular(block.slice(noun))
    } else {
        let all = words::words(block.slice(text)).map(|word| word.shifted(text.start));
        let mut chosen =
            all.filter(|word| word.start < selection.end && selection.start < word.end);
        let first = chosen.next()?;
        let name = block.prose(first.to(chosen.last().unwrap_or(first)));
        let bare = words::strip_phrase(&name, language.articles).unwrap_or(&name);
        let is_name = bare.split(' ').count() <= MOST_WORDS
            && !bare.contains([',', ';', ':', '.', '(', ')', '，', '、']);
        singular(Some(bare).filter(|bare| is_name && !bare.is_empty())?, language)
    };
    cursor.project.vocabulary().lookup(&name).is_none().then(|| words::capitalised(&name))
}

/// Entries at the end of the nearest glossary, or in a new one below the settings.
fn addition(cursor: &Cursor, kind: EntryKind, names: &[String]) -> (u32, Edit) {
    let (project, language) = (cursor.project, cursor.project.context.language());
    let glossaries = project
        .definitions
        .iter()
        .filter(|&&id| project.block(id).tree.kind == BlockKind::Glossary);
    let glossary =
        glossaries.copied().min_by_key(|&id| (id != cursor.id, id.file != cursor.id.file));
    let (file, at) = match glossary.or(project.settings_block) {
        Some(id) => (id.file, end_of_text(project, id)),
        None => {
            (cursor.id.file, project.files[cursor.id.file as usize].text.trim_end().len() as u32)
        }
    };
    let end = line_end(&project.files[file as usize].text);
    let tree = glossary.map(|id| &project.block(id).tree);
    let first = tree.and_then(|tree| Some((tree, tree.lines[tree.nodes.first()?.line as usize])));
    let indent = first.map_or("  ", |(tree, line)| {
        tree.slice(Span { start: line.span.start, end: line.content.start })
    });
    let mut text =
        if glossary.is_some() { String::new() } else { format!("{end}{end}{}:", header(language)) };
    let label = match kind {
        EntryKind::Actor if language == ENGLISH => "Actor",
        EntryKind::Actor => language.spelling(Label::Actors),
        EntryKind::Entity => language.spelling(Label::Entity),
    };
    text.extend(names.iter().map(|name| format!("{end}{indent}{label}: {name}")));
    (file, Edit::new(Span::at(at), text))
}

/// Before the blank lines and the comments that introduce the next block.
pub fn end_of_text(project: &Project, id: crate::project::BlockId) -> u32 {
    let (placed, tree) = (project.placed(id), &project.block(id).tree);
    let is_own = |line: &&crate::syntax::Line| match line.role {
        Role::Blank => false,
        Role::Comment => line.content.start > line.span.start,
        _ => true,
    };
    placed.offset + tree.lines.iter().rfind(is_own).map_or(0, |line| line.content.end)
}

fn header(language: &Language) -> String {
    let phrases = language.headers.iter().find(|(kind, _)| *kind == BlockKind::Glossary);
    words::capitalised(phrases.and_then(|(_, phrases)| phrases.first()).unwrap_or(&"glossary"))
}
