//! What the server tells the client that it can do.

use serde_json::json;
use tower_lsp_server::ls_types::*;

use super::options::Abilities;
use super::requests::actions;
use super::requests::figures::SHOW_BREAKDOWN;
use super::requests::structure::TOKEN_TYPES;
use crate::text::Unit;

pub fn of_server(abilities: Abilities) -> ServerCapabilities {
    let encoding = match abilities.unit {
        Unit::Byte => PositionEncodingKind::UTF8,
        _ => PositionEncodingKind::UTF16,
    };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        // VS Code refuses a command that both the extension and the server register.
        execute_command_provider: (!abilities.shows_breakdown).then(|| ExecuteCommandOptions {
            commands: vec![SHOW_BREAKDOWN.to_owned()],
            ..Default::default()
        }),
        ..features()
    }
}

/// What every client is offered alike.
fn features() -> ServerCapabilities {
    let actions =
        CodeActionOptions { code_action_kinds: Some(actions::KINDS.into()), ..Default::default() };
    let tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types: TOKEN_TYPES.into(), token_modifiers: vec![] },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    ServerCapabilities {
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![" ".to_owned()]),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
            first_trigger_character: "\n".to_owned(),
            more_trigger_character: Some(vec![":".to_owned(), "：".to_owned()]),
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(actions.into()),
        ..Default::default()
    }
}

pub fn file_watchers() -> Registration {
    let patterns = ["**/*.{req,csv,tsv,xlsx,arff}", "**/.gitignore"];
    let watchers = patterns.map(|pattern| json!({ "globPattern": pattern }));
    Registration {
        id: "reqlens-files".to_owned(),
        method: "workspace/didChangeWatchedFiles".to_owned(),
        register_options: Some(json!({ "watchers": watchers })),
    }
}
