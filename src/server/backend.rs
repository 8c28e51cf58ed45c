//! The message loop's side. Each handler queues its work before its first `await`, which keeps
//! edits and requests in the order in which they were sent.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities;
use super::engine::{Engine, Needs};
use super::options::Abilities;
use super::outbox::Outbox;
use super::requests::{actions, completion, edits, figures, navigation, overview, structure};
use super::view::View;

pub struct Backend {
    client: Client,
    engine: Engine,
    outbox: Arc<Outbox>,
    abilities: OnceLock<Abilities>,
    is_shut_down: Arc<AtomicBool>,
}

impl Backend {
    pub fn new(
        client: Client,
        engine: Engine,
        outbox: Arc<Outbox>,
        is_shut_down: Arc<AtomicBool>,
    ) -> Self {
        Self { client, engine, outbox, abilities: OnceLock::new(), is_shut_down }
    }

    /// Answers a request about one file. A file that the server does not know has no answer.
    async fn about<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        answer: impl FnOnce(View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.engine.ask(Needs::Edits, move |state| answer(state.view(&document.uri)?)).await
    }

    /// The same, at the cursor.
    async fn at<T: Send + 'static>(
        &self,
        cursor: TextDocumentPositionParams,
        answer: impl FnOnce(View, u32) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.about(cursor.text_document, move |view| answer(view, view.offset(cursor.position)))
            .await
    }

    /// The same, with every file as it is now, and an answer that may be a refusal.
    async fn renaming<T: Send + 'static>(
        &self,
        cursor: TextDocumentPositionParams,
        answer: impl FnOnce(View, u32) -> Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let asked = self.engine.ask(Needs::Names, move |state| {
            let view = state.view(&cursor.text_document.uri)?;
            Some(answer(view, view.offset(cursor.position)))
        });
        asked.await?.transpose()
    }

    pub async fn overview(&self, params: overview::Params) -> Result<overview::Overview> {
        self.engine.ask(Needs::Workspace, move |state| overview::overview(state, &params)).await
    }
}

fn uris(folders: Vec<WorkspaceFolder>) -> Vec<Uri> {
    folders.into_iter().map(|folder| folder.uri).collect()
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = *self.abilities.get_or_init(|| Abilities::of(&params));
        #[expect(deprecated, reason = "some clients send nothing else")]
        let folders = params.workspace_folders.map_or(Vec::from_iter(params.root_uri), uris);
        self.engine.tell(move |state| {
            state.abilities = abilities;
            state.options.update(&params.initialization_options.unwrap_or_default());
            state.change_folders(&folders, &[]);
        });
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        Ok(InitializeResult {
            capabilities: capabilities::of_server(abilities),
            server_info: Some(ServerInfo { name: "reqlens".to_owned(), version }),
            ..InitializeResult::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let (client, abilities) =
            (self.client.clone(), *self.abilities.get_or_init(Abilities::default));
        self.outbox.deliver(&client, abilities);
        if abilities.watches_files {
            tokio::spawn(async move {
                client.register_capability(vec![capabilities::file_watchers()]).await
            });
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.is_shut_down.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.engine.tell(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.engine.tell(|state| state.edit(params));
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.engine.tell(|state| state.notice_save());
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.engine.tell(move |state| state.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.engine.tell(move |state| state.notice_files(&params.changes));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.engine.tell(move |state| state.configure(&params.settings));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let (added, removed) = (uris(params.event.added), uris(params.event.removed));
        self.engine.tell(move |state| state.change_folders(&added, &removed));
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.about(params.text_document, figures::lenses).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let arguments = serde_json::from_value(Value::Array(params.arguments));
        let (figures::SHOW_BREAKDOWN, Ok((uri, line))) = (params.command.as_str(), arguments)
        else {
            return Err(Error::invalid_params(
                "the command is `reqlens.showBreakdown`, with a URI and a line",
            ));
        };
        let cursor =
            TextDocumentPositionParams::new(TextDocumentIdentifier { uri }, Position::new(line, 0));
        if let Some(text) = self.at(cursor, figures::breakdown).await? {
            let client = self.client.clone();
            tokio::spawn(async move { client.show_message(MessageType::INFO, text).await });
        }
        Ok(None)
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(params.text_document_position_params, figures::hover).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.about(params.text_document, move |view| figures::inlay_hints(view, params.range)).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let CompletionParams { text_document_position: cursor, context, .. } = params;
        self.at(cursor, |view, offset| completion::complete(view, offset, context)).await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(params.text_document_position_params, navigation::definition).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let ReferenceParams { text_document_position: cursor, context, .. } = params;
        self.at(cursor, move |view, offset| navigation::references(view, offset, context)).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(params.text_document_position_params, navigation::highlights).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.about(params.text_document, structure::document_symbols).await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        self.engine
            .ask(Needs::Workspace, move |state| structure::workspace_symbols(state, &params.query))
            .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.about(params.text_document, structure::folds).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.about(params.text_document, |view| structure::semantic_tokens(view, None)).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let range = Some(params.range);
        self.about(params.text_document, move |view| structure::semantic_tokens(view, range)).await
    }

    async fn prepare_rename(
        &self,
        cursor: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.renaming(cursor, edits::prepare_rename).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let RenameParams { text_document_position: cursor, new_name, .. } = params;
        self.renaming(cursor, move |view, offset| edits::rename(view, offset, &new_name)).await
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let DocumentOnTypeFormattingParams { text_document_position: cursor, ch, .. } = params;
        self.at(cursor, move |view, offset| edits::after_typing(view, offset, &ch)).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.about(params.text_document, edits::format).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams { text_document, range, context, .. } = params;
        self.about(text_document, move |view| actions::code_actions(view, range, &context)).await
    }
}
