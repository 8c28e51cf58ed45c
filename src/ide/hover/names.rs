//! Hovers on actors, entities, fields, use cases and steps.

use super::titled;
use crate::analysis::Analysis;
use crate::ide::symbol::{self, Symbol};
use crate::project::{BlockId, Project};
use crate::report::{Document, figures};
use crate::size::{Size, actor_points};
use crate::spec::{ActorKind, EntryKind, GlossaryEntry, Meaning};
use crate::text::Span;
use crate::text::number::counted;

pub fn describe(analysis: &Analysis, symbol: &Symbol) -> Option<Document> {
    let project = &analysis.project;
    match *symbol {
        Symbol::Name(meaning) => Some(name(project, meaning)),
        Symbol::Undeclared(ref name) => {
            let points = actor_points(ActorKind::Person);
            let line = format!(
                "The glossary lacks this actor, so it counts as a person: {points} UCP, once a project."
            );
            Some(titled(format!("Actor: {name}"), line))
        }
        Symbol::Id(id) | Symbol::Title(id) => {
            Some(titled(project.block(id).name(), figures::lens(analysis, id)?))
        }
        Symbol::Step(id, label) => {
            let block = project.block(id);
            let node = block.tree.nodes.iter().find(|node| node.label.or(node.text) == label)?;
            let mut document = Document::default();
            document
                .heading(format!("{} {}", block.slice(node.label), block.prose(node.text)).trim());
            Some(document)
        }
    }
}

fn name(project: &Project, meaning: Meaning) -> Document {
    const MOST_ENTRIES: usize = 5;
    let mut document = Document::default();
    for (id, entry, span) in symbol::defining(project, meaning).into_iter().take(MOST_ENTRIES) {
        let block = project.block(id);
        let name = block.prose(entry.name);
        if span != entry.name {
            document.heading(format!("{}: a field of {name}", block.prose(span)));
            continue;
        }
        let kind = if entry.kind == EntryKind::Actor { "Actor" } else { "Entity" };
        document.heading(format!("{kind}: {name}"));
        document.lines(entry.description.map(|text| block.prose(text)));
        document.facts(facts(project, id, entry, meaning));
    }
    document
}

fn facts(
    project: &Project,
    id: BlockId,
    entry: &GlossaryEntry,
    meaning: Meaning,
) -> Vec<(&'static str, String)> {
    let list = |spans: &[Span]| {
        spans.iter().map(|&span| project.block(id).prose(span)).collect::<Vec<_>>().join(", ")
    };
    let use_cases = |has: &dyn Fn(&Size) -> bool| {
        counted(
            project.blocks().filter(|(_, placed)| placed.size().is_some_and(has)).count(),
            "use case",
        )
    };
    let mut facts = vec![("Aliases", list(&entry.aliases)), ("Fields", list(&entry.fields))];
    match meaning.actor.filter(|_| entry.kind == EntryKind::Actor) {
        Some(actor) => {
            let kind = project.vocabulary().actors[actor as usize].1;
            facts.push((
                "Kind",
                format!("{}, which adds {} UCP once a project", kind.name(), actor_points(kind)),
            ));
            facts.push((
                "Listed in",
                use_cases(&|size| size.actors.iter().any(|it| it.defined == Some(actor))),
            ));
        }
        None => facts.push((
            "Named in",
            use_cases(&|size| size.mentions.iter().any(|it| it.meaning.entity == meaning.entity)),
        )),
    }
    facts.retain(|(_, value)| !value.is_empty());
    facts
}
