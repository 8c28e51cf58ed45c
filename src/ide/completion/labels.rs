//! At the start of a line: a field's label, or a whole new block.

use super::{Completion, Cursor, Kind};
use crate::ide::labels::meaning;
use crate::language::{BlockKind, Label};
use crate::lint::next_free_id;
use crate::syntax::NodeKind;
use crate::text::words;

pub fn at_line_start(cursor: &Cursor) -> Vec<Completion> {
    let is_written = |label| {
        let mut nodes = cursor.block.into_iter().flat_map(|(_, block)| &block.tree.nodes);
        nodes.any(|node| node.kind == NodeKind::Field(label) && node.line != cursor.line)
    };
    let is_useful = |label: &&Label| match label {
        // Other ways to write what another label says.
        Label::UseCaseId | Label::UseCaseName | Label::Flow => false,
        _ => cursor.kind() == BlockKind::Glossary || !is_written(**label),
    };
    let fields = cursor.kind().labels().iter().filter(is_useful).map(|&label| field(cursor, label));
    let blocks = if cursor.after.trim().is_empty() { blocks(cursor) } else { Vec::new() };
    cursor.matching(cursor.typed, fields.chain(blocks))
}

fn field(cursor: &Cursor, label: Label) -> Completion {
    use Label::*;
    let is_entry = label == Actors && cursor.kind() == BlockKind::Glossary;
    let name =
        if is_entry { cursor.language.actor_label() } else { cursor.language.spelling(label) };
    let offer = Completion::new(super::Kind::Label, name, meaning(label, cursor.kind()));
    if cursor.after.contains([':', '：']) {
        return offer;
    }
    let body = match label {
        MainScenario => "1. $0",
        Alternatives | Exceptions | Extensions => "${1:2}a. $2\n\t\t${1}a1. $0",
        Preconditions | Postconditions | BusinessRules => "- $0",
        CostDrivers | Cocomo | Attributes | Rules => "$0",
        _ => return offer.writing(format!("{name}: ")),
    };
    Completion { snippet: Some(format!("{name}:\n\t{body}")), ..offer.writing(format!("{name}:")) }
}

/// The next in the series of the nearest block of this sort.
fn next_id(cursor: &Cursor, kind: BlockKind, first: &str) -> String {
    let like = crate::ide::nearest_id(cursor.project, cursor.block.map(|(id, _)| id), kind);
    like.and_then(|like| next_free_id(cursor.project, like)).unwrap_or_else(|| first.to_owned())
}

fn blocks(cursor: &Cursor) -> Vec<Completion> {
    let label = |label| cursor.language.spelling(label);
    let offer = |&(kind, keywords): &(BlockKind, &[&str])| {
        let keyword = words::capitalised(keywords.first()?);
        super::rank(&keyword, cursor.typed).filter(|&rank| rank == 0)?;
        let with_id = |first| format!("{keyword} {}:", next_id(cursor, kind, first));
        let (detail, header, body) = match kind {
            BlockKind::UseCase => {
                let (actors, main) = (label(Label::Actors), label(Label::MainScenario));
                (
                    "A new use case",
                    with_id("UC-1"),
                    format!(" $1\n\t{actors}: $2\n\t{main}:\n\t\t1. $0"),
                )
            }
            BlockKind::Work => {
                let body = format!(" $1\n\t{}: ${{2:40 h}}", label(Label::Effort));
                ("Effort that no use case describes", with_id("W-1"), body)
            }
            BlockKind::Glossary => {
                let actor = cursor.language.actor_label();
                let body = format!("\n\t{actor}: $1\n\t{}: $0", label(Label::Entity));
                ("The project's actors and entities", format!("{keyword}:"), body)
            }
            BlockKind::Plan if !cursor.project.settings.sources.is_empty() => {
                let detail = "The release, size or hours of an item that is written elsewhere";
                (detail, keyword.clone(), format!(" $1:\n\t{}: $0", label(Label::Release)))
            }
            BlockKind::Project if cursor.project.settings_block.is_none() => {
                ("The project's settings", format!("{keyword}:"), " $0".to_owned())
            }
            _ => return None,
        };
        let escaped = header.replace('\\', r"\\").replace('$', r"\$");
        let offer = Completion::new(Kind::Snippet, keyword, detail).writing(format!("{header} "));
        Some(Completion { snippet: Some(escaped + &body), ..offer })
    };
    let may_start = cursor.may_start_block();
    cursor.language.headers.iter().filter(|_| may_start).filter_map(offer).collect()
}
