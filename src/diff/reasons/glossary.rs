//! Changes to the names that counting knows.

use super::{differences, gist};
use crate::diff::matching::Matching;
use crate::project::Project;
use crate::spec::{Block, EntryKind, GlossaryEntry};
use crate::text::Span;

type Defined<'a> = (&'a Block, &'a GlossaryEntry);

fn name((block, entry): Defined) -> String {
    let noun = if entry.kind == EntryKind::Actor { "actor" } else { "entity" };
    format!("{noun} {}", block.prose(entry.name))
}

pub fn of_glossary(before: &Project, after: &Project) -> Vec<String> {
    if before.context.definitions == after.context.definitions {
        return Vec::new();
    }
    let [old, new] = [before, after].map(|side| side.entries().map(|(_, block, it)| (block, it)));
    let mut matching = Matching::new(old, new);
    let kept = matching.by(|entry| Some(gist(&name(entry))));
    let added = matching.after.iter().map(|&entry| format!("{} added", name(entry)));
    let removed = matching.before.iter().map(|&entry| format!("{} removed", name(entry)));
    let changed = kept.into_iter().flat_map(|(old, new)| details(old, new));
    let system = names(&before.settings.system, &after.settings.system, "a name for the system");
    let [old, new] = [before, after].map(|side| side.context.definitions.guesses());
    let guessed = names(&old.actors, &new.actors, "an actor in the documents").into_iter();
    let guessed = guessed.chain(names(&old.system, &new.system, "a name for the system"));
    added.chain(removed).chain(changed).chain(system).chain(guessed).collect()
}

fn details(old: Defined, new: Defined) -> Vec<String> {
    let list = |what: &str, spans: fn(&GlossaryEntry) -> &[Span]| {
        let [one, other] = [old, new].map(|(block, entry)| -> Vec<String> {
            spans(entry).iter().map(|&span| block.prose(span)).collect()
        });
        names(&one, &other, &format!("{what} of {}", new.0.prose(new.1.name)))
    };
    let mut reasons = list("an alias", |entry| &entry.aliases);
    reasons.extend(list("a field", |entry| &entry.fields));
    let [was, is] = [old, new].map(|(_, entry)| entry.actor_kind.unwrap_or_default());
    if was != is {
        reasons.push(format!("{} {} -> {}", name(new), was.name(), is.name()));
    }
    reasons
}

fn names(before: &[String], after: &[String], role: &str) -> Vec<String> {
    let [gone, come] = differences(before, after);
    let added = come.iter().map(|name| format!("{name} added as {role}"));
    added.chain(gone.iter().map(|name| format!("{name} removed as {role}"))).collect()
}
