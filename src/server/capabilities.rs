//! What the server tells the client that it can do.

use serde_json::{Value, json};

use super::options::{Abilities, Options};
use super::requests::{actions, figures, sources, structure};
use crate::ide::typing;
use crate::text::Unit;

pub fn of_server(abilities: &Abilities, options: &Options) -> Value {
    let legend = json!({"tokenTypes": structure::TOKEN_TYPES, "tokenModifiers": []});
    let mut all = json!({
        "positionEncoding": if abilities.unit == Unit::Byte { "utf-8" } else { "utf-16" },
        // Changes come as ranges. The text of a save makes up for one that could not be read.
        "textDocumentSync": {"openClose": true, "change": 2, "save": {"includeText": true}},
        "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        "codeLensProvider": {"resolveProvider": false},
        "hoverProvider": true,
        "inlayHintProvider": true,
        "completionProvider": {"triggerCharacters": [" "]},
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "foldingRangeProvider": true,
        "semanticTokensProvider": {"legend": legend, "range": true, "full": true},
        "renameProvider": true,
        "documentOnTypeFormattingProvider":
            {"firstTriggerCharacter": typing::KEYS[0], "moreTriggerCharacter": typing::KEYS[1..]},
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": actions::KINDS},
    });
    if abilities.has("/textDocument/rename/prepareSupport") {
        all["renameProvider"] = json!({"prepareProvider": true});
    }
    // VS Code refuses a command that both the extension and the server register.
    let breakdown = (!options.client_commands).then_some(figures::SHOW_BREAKDOWN);
    let commands = Vec::from_iter(breakdown.into_iter().chain([sources::GO_TO]));
    all["executeCommandProvider"] = json!({"commands": commands});
    all
}

/// Editors report a folder that is renamed, moved or deleted by its own name alone, which no
/// pattern for files would match. So all is watched, and the server picks what concerns it.
pub fn file_watchers() -> Value {
    json!({"registrations": [{
        "id": "reqlens-files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": [{"globPattern": "**/*"}]},
    }]})
}
