//! The help after a key, which may reach into other files.

use lsp_types::{MessageType, Position, TextEdit};
use serde_json::{Value, json};

use super::edits::workspace_edit;
use crate::ide::typing;
use crate::server::message::{Failure, Message};
use crate::server::state::State;
use crate::server::view::View;
use crate::text::Span;

/// For our plugins, which apply all edits themselves and know which text they are for.
pub const TYPED: &str = "reqlens/typed";
pub const ON_TYPE: &str = "textDocument/onTypeFormatting";

pub fn answer(state: &mut State, message: &Message) -> Result<Value, Failure> {
    let view = View::of(state, message.get("/textDocument/uri")?)?;
    let typed = typed_span(view, message)?.filter(|_| !view.is_revision());
    let document = view.tracked.documents.get(&view.source().path);
    let earlier = Vec::from_iter(document.iter().flat_map(|it| &it.buffer.earlier_lines).cloned());
    let help = typed.map(|it| typing::help(&view.analysis.project, view.file, it, &earlier));
    let help = help.unwrap_or_default();
    help.warnings.iter().for_each(|warning| state.outbox.show(MessageType::Warning, warning));
    let (own, others): (Vec<_>, Vec<_>) =
        help.edits.into_iter().partition(|(file, _)| *file == view.file);
    let own: Vec<TextEdit> = own.into_iter().map(|(_, edit)| view.edit(edit)).collect();
    let elsewhere =
        workspace_edit(view, others).filter(|it| it.changes.iter().flatten().next().is_some());
    let version = document.and_then(|it| it.version);
    if message.method == TYPED {
        return Ok(
            json!({"version": version, "edits": own, "elsewhere": elsewhere.and_then(|it| it.changes)}),
        );
    }
    if let Some(edit) = elsewhere.filter(|_| state.abilities.has("/workspace/applyEdit")) {
        state
            .outbox
            .request("workspace/applyEdit", Some(json!({"label": "Renumber", "edit": edit})));
    }
    Ok(json!(own))
}

/// From the position `from`, or else from the start of the key `ch`, to the cursor.
fn typed_span(view: View, message: &Message) -> Result<Option<Span>, Failure> {
    let end = view.offset(message.get("/position")?);
    let start = match message.get::<Position>("/from") {
        Ok(from) => Some(view.offset(from).min(end)),
        Err(_) => typing::start_of_key(view.source(), message.get("/ch")?, end),
    };
    Ok(start.map(|start| Span { start, end }))
}
