//! Requests that are answered with changes to the text.

use std::collections::{BTreeMap, HashMap};

use lsp_types::{MessageType, PrepareRenamePlaceholder, TextEdit, WorkspaceEdit};
use serde_json::{Value, json};

use crate::ide::{rename, rewrite};
use crate::server::message::Failure::{self, Refused};
use crate::server::view::View;
use crate::text::Edit;

/// Neovim lacks the first, and could only ask about all of a file's changes at once.
const OFFERS_EDITS: [&str; 2] =
    ["/workspace/workspaceEdit/documentChanges", "/textDocument/rename/honorsChangeAnnotations"];

/// `None` when one of the files is a source, or cannot be named to the client.
pub fn workspace_edit(view: View, mut edits: Vec<(u32, Edit)>) -> Option<WorkspaceEdit> {
    edits.sort_by_key(|(file, edit)| (*file, edit.span));
    let mut changes = HashMap::new();
    for in_file in edits.chunk_by(|(one, _), (other, _)| one == other) {
        let view = View { file: in_file[0].0, ..view };
        let edits = in_file.iter().map(|(_, edit)| view.edit(edit.clone()));
        changes.insert(view.uri().filter(|_| !view.is_source())?, edits.collect());
    }
    Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}

pub fn prepare_rename(view: View, offset: u32) -> Result<PrepareRenamePlaceholder, Failure> {
    let subject = rename::subject(&view.analysis.project, view.file, offset).map_err(Refused)?;
    Ok(PrepareRenamePlaceholder { range: view.range(subject.span), placeholder: subject.name })
}

pub fn rename(view: View, offset: u32, new: &str) -> Result<Value, Failure> {
    if view.is_revision() {
        return Err(Refused("An earlier revision cannot be changed.".to_owned()));
    }
    if let Some((path, _)) = view.tracked.left_out().next() {
        let why = format!("`{path}` cannot be read and would keep the old name; mend it first.");
        return Err(Refused(why));
    }
    let renaming = rename::plan(&view.analysis.project, view.file, offset, new).map_err(Refused)?;
    if let Some(left) = &renaming.in_documents {
        view.state.outbox.show(MessageType::Warning, left);
    }
    match renaming.left_alone(&view.analysis.project) {
        Some(_) if OFFERS_EDITS.iter().all(|it| view.state.abilities.has(it)) => {
            return Ok(offered(view, renaming));
        }
        Some(list) => view.state.outbox.show(MessageType::Info, &list),
        None => {}
    }
    Ok(json!(workspace_edit(view, renaming.certain)))
}

/// The editor shows a preview, in which the user ticks those doubtful mentions that are to change.
fn offered(view: View, renaming: rename::Renaming) -> Value {
    let mut files: BTreeMap<u32, Vec<Value>> = BTreeMap::new();
    for (edits, label) in [(renaming.certain, "certain"), (renaming.doubtful, "doubtful")] {
        for (file, edit) in edits {
            let TextEdit { range, new_text } = View { file, ..view }.edit(edit);
            let edit = json!({"range": range, "newText": new_text, "annotationId": label});
            files.entry(file).or_default().push(edit);
        }
    }
    let changes = files.into_iter().map(|(file, edits)| {
        let view = View { file, ..view };
        let version = view.tracked.documents.get(&view.source().path).and_then(|it| it.version);
        json!({"textDocument": {"uri": view.uri(), "version": version}, "edits": edits})
    });
    json!({"documentChanges": Value::from_iter(changes), "changeAnnotations": {
        "certain": {"label": "Means this name"},
        "doubtful": {"label": "May mean something else", "needsConfirmation": true},
    }})
}

/// Says why a file that the user asked to have rewritten stays as it is, if it must.
pub fn explain_refusal(view: View) {
    if let Some(why) = rewrite::refusal(&view.analysis.project, view.file) {
        view.state.outbox.show(MessageType::Warning, &why);
    }
}

pub fn format(view: View) -> Vec<TextEdit> {
    explain_refusal(view);
    let edits = rewrite::format(&view.analysis.project, view.file);
    edits.into_iter().map(|edit| view.edit(edit)).collect()
}
