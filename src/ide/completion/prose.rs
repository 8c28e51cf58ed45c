//! Inside a sentence: names, use cases, step numbers and control phrases.

use super::{Completion, Cursor, Kind, MOST, starts_with};
use crate::ide::rename::lowered;
use crate::language::ENGLISH;
use crate::project::{Placed, Project};
use crate::syntax::NodeKind;
use crate::text::{Span, words};

/// How many words back the start of a name is looked for.
const MOST_WORDS: usize = 4;

pub fn actors(project: &Project) -> impl Iterator<Item = Completion> {
    let actors = project.vocabulary().actors.iter();
    actors.map(|(name, kind)| Completion::new(Kind::Actor, name, format!("actor, {}", kind.name())))
}

/// Other use cases, by id and title. Each writes its id or, with none, its title.
pub fn use_cases(cursor: &Cursor, is_wanted: impl Fn(&str) -> bool) -> Vec<Completion> {
    let blocks = cursor.other_blocks().map(Placed::block).filter(|it| it.use_case().is_some());
    let wanted =
        blocks.filter(|block| block.id().is_some_and(&is_wanted) || is_wanted(block.title()));
    let offer = |block: &crate::spec::Block| {
        Completion::new(Kind::UseCase, block.name(), "use case")
            .writing(block.id().unwrap_or(block.title()))
    };
    wanted.take(MOST).map(offer).collect()
}

/// After "step": the use case's steps.
pub fn step_labels(cursor: &Cursor) -> Option<Vec<Completion>> {
    let (before, typed) = cursor.typed.rsplit_once(' ')?;
    let (opening, word) = before.rsplit_once(' ')?;
    let is_step = |phrases| words::strip_phrase(word, phrases) == Some("");
    let (_, block) = cursor.block.filter(|_| !opening.is_empty())?;
    let use_case = block
        .use_case()
        .filter(|_| is_step(cursor.language.step_words) || is_step(ENGLISH.step_words))?;
    let main = (1..).zip(&use_case.main.entries).map(|(number, step)| (Some(number), step));
    let in_branches =
        use_case.branches.iter().flat_map(|branch| &branch.flow.entries).map(|step| (None, step));
    let offers =
        main.chain(in_branches).filter(|(_, step)| step.counts).filter_map(|(number, step)| {
            let label = match (block.slice(step.label), number) {
                ("", Some(number)) => u32::to_string(&number),
                // A branch's plain number would name a step of the main scenario.
                (label, None) if label.bytes().all(|byte| byte.is_ascii_digit()) => return None,
                (label, _) => label.to_owned(),
            };
            Some(Completion::new(Kind::Step, label, block.prose(step.text)))
        });
    Some(cursor.matching(typed, offers.take(MOST)))
}

pub fn words(cursor: &Cursor) -> Vec<Completion> {
    let starts: Vec<Span> = words::words(cursor.typed).collect();
    let recent = &starts[starts.len().saturating_sub(MOST_WORDS)..];
    let mut beginnings: Vec<&str> =
        recent.iter().map(|word| &cursor.typed[word.start as usize..]).collect();
    if cursor.typed.ends_with(words::is_space) {
        beginnings.push("");
    }
    let mut found = control_phrases(cursor);
    // The longest beginning first: after "payment ga", the Payment gateway and then the Gate.
    for typed in beginnings {
        for offer in names(cursor, typed) {
            if !found.iter().any(|earlier| earlier.label == offer.label) {
                found.push(offer);
            }
        }
    }
    let word = cursor.typed.rsplit(|c| words::is_space(c) || c == '(').next().unwrap_or_default();
    if word.len() > 1 && cursor.project.has_id_like(word) {
        found.extend(cursor.matching(
            word,
            use_cases(cursor, |name| starts_with(name, word) && !name.contains(' ')),
        ));
    }
    found
}

fn names(cursor: &Cursor, typed: &str) -> Vec<Completion> {
    let vocabulary = cursor.project.vocabulary();
    let own = cursor.block.and_then(|(id, block)| Some((block, cursor.project.placed(id).size()?)));
    let listed =
        own.into_iter().flat_map(|(block, size)| size.actors.iter().map(|it| block.slice(it.name)));
    let actors = listed.chain(vocabulary.actors.iter().map(|(name, _)| name.as_str()));
    let all = (actors.map(|name| (name, Kind::Actor, "actor")))
        .chain(vocabulary.entities.iter().map(|name| (name.as_str(), Kind::Entity, "entity")))
        .chain(vocabulary.fields.iter().map(|(name, _)| (name.as_str(), Kind::Field, "field")));
    // A name that is already written out needs no list, which would only catch the next Enter.
    let wanted = all.filter(|(name, ..)| name.len() > typed.len() && starts_with(name, typed));
    let offers = wanted.take(MOST).map(|(name, kind, detail)| {
        let is_common = kind != Kind::Actor
            && !cursor.language.capitalises_nouns()
            && !typed.starts_with(char::is_uppercase);
        Completion::new(kind, name, detail).writing(if is_common {
            lowered(name)
        } else {
            name.to_owned()
        })
    });
    cursor.matching(typed, offers)
}

/// At the start of a branch's step.
fn control_phrases(cursor: &Cursor) -> Vec<Completion> {
    let typed = cursor.block.and_then(|(id, block)| {
        let step = cursor
            .nodes_above()
            .next()
            .filter(|it| it.kind == NodeKind::Step && it.line == cursor.line)?;
        (block.tree.nodes[step.parent? as usize].kind == NodeKind::Branch).then_some(())?;
        let end = (cursor.offset - cursor.project.placed(id).offset) as usize;
        block.tree.text.get(if step.text.is_empty() { end } else { step.text.start as usize }..end)
    });
    let Some(typed) = typed else { return Vec::new() };
    let offers = [
        Completion::new(Kind::Step, "Resume at step", "goes on in the main scenario")
            .writing("Resume at step "),
        Completion::new(Kind::Step, "Use case ends.", "ends the use case here"),
    ];
    cursor.matching(typed, offers.into_iter().filter(|offer| starts_with(&offer.label, typed)))
}
