use super::Cause;
use super::reader::{Field, FieldReader};
use super::values::choose;
use crate::language::Label;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    Actor,
    Entity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ActorKind {
    Api,
    Protocol,
    #[default]
    Person,
}

impl ActorKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Api => "api",
            Self::Protocol => "protocol",
            Self::Person => "person",
        }
    }
}

#[derive(Debug)]
pub struct GlossaryEntry {
    pub kind: EntryKind,
    pub name: Span,
    pub aliases: Vec<Span>,
    /// An entity's.
    pub fields: Vec<Span>,
    /// An actor's.
    pub actor_kind: Option<ActorKind>,
    pub description: Option<Span>,
}

pub(super) fn read(reader: &mut FieldReader) -> Vec<GlossaryEntry> {
    let mut entries: Vec<GlossaryEntry> = Vec::new();
    for field in reader.fields() {
        let kind = match field.label {
            Label::Actors => EntryKind::Actor,
            Label::Entity => EntryKind::Entity,
            _ => {
                read_detail(reader, field, entries.last_mut());
                continue;
            }
        };
        let entry = |name| GlossaryEntry {
            kind,
            name,
            aliases: Vec::new(),
            fields: Vec::new(),
            actor_kind: None,
            description: None,
        };
        entries.extend(reader.names(field).into_iter().map(entry));
    }
    entries
}

fn read_detail(reader: &mut FieldReader, field: Field, entry: Option<&mut GlossaryEntry>) {
    let kinds = [ActorKind::Person, ActorKind::Protocol, ActorKind::Api].map(|it| (it, it.name()));
    match (field.label, entry) {
        (Label::Kind, Some(entry)) if entry.kind == EntryKind::Actor => {
            reader.set(&mut entry.actor_kind, field, |text, _| choose(text, &kinds));
        }
        (Label::Fields, Some(entry)) if entry.kind == EntryKind::Entity => {
            entry.fields.extend(reader.names(field));
        }
        (Label::Aliases, Some(entry)) => entry.aliases.extend(reader.list(field)),
        (Label::Description, Some(entry)) => entry.description = reader.value(field),
        (Label::Kind | Label::Fields | Label::Aliases, _) => {
            reader.problem(field.node.label, Cause::StrayDetail(field.label));
        }
        _ => {}
    }
}
