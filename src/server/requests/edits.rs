//! Requests that are answered with changes to the text.

use std::collections::HashMap;

use lsp_types::{PrepareRenamePlaceholder, TextEdit, WorkspaceEdit};

use crate::ide::{enter, indent, rename, rewrite};
use crate::server::message::Failure::{self, Refused};
use crate::server::view::View;
use crate::text::Edit;

/// `None` when one of the files cannot be named to the client.
pub fn workspace_edit(view: View, mut edits: Vec<(u32, Edit)>) -> Option<WorkspaceEdit> {
    edits.sort_by_key(|(file, edit)| (*file, edit.span));
    let mut changes = HashMap::new();
    for in_file in edits.chunk_by(|(one, _), (other, _)| one == other) {
        let view = View { file: in_file[0].0, ..view };
        changes
            .insert(view.uri()?, in_file.iter().map(|(_, edit)| view.edit(edit.clone())).collect());
    }
    Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}

pub fn prepare_rename(view: View, offset: u32) -> Result<PrepareRenamePlaceholder, Failure> {
    let subject = rename::subject(&view.analysis.project, view.file, offset).map_err(Refused)?;
    Ok(PrepareRenamePlaceholder { range: view.range(subject.span), placeholder: subject.name })
}

pub fn rename(view: View, offset: u32, new: &str) -> Result<WorkspaceEdit, Failure> {
    if let Some((path, _)) = view.tracked.left_out().next() {
        return Err(Refused(format!(
            "`{path}` cannot be read and would keep the old name; mend it first."
        )));
    }
    let edits = rename::rename(&view.analysis.project, view.file, offset, new).map_err(Refused)?;
    let edit = workspace_edit(view, edits).filter(|_| !view.is_revision());
    edit.ok_or_else(|| Refused("An earlier revision cannot be changed.".to_owned()))
}

pub fn after_typing(view: View, offset: u32, typed: &str) -> Option<Vec<TextEdit>> {
    let edits = match typed {
        "\n" => enter::after_enter(&view.analysis.project, view.file, offset)?,
        _ => vec![indent::after_colon(&view.analysis.project, view.file, offset)?],
    };
    Some(edits.into_iter().map(|edit| view.edit(edit)).collect())
}

pub fn format(view: View) -> Vec<TextEdit> {
    let edits = rewrite::format(&view.analysis.project, view.file);
    edits.into_iter().map(|edit| view.edit(edit)).collect()
}
