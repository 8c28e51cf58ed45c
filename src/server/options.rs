//! The user's settings, and what the client can do.

use serde_json::Value;

use crate::text::Unit;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub lenses: bool,
    /// Whether estimates are also hint diagnostics.
    pub hints: bool,
    /// The branch that changes are measured from. Empty for the main one, or `off`.
    pub since: String,
    pub git: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { lenses: true, hints: true, since: String::new(), git: true }
    }
}

impl Options {
    /// A setting that is missing, or has a value that means nothing, stays as it was.
    pub fn update(&mut self, settings: &Value) {
        let settings = settings.get("reqlens").unwrap_or(settings);
        match settings["display"].as_str() {
            Some("both") => (self.lenses, self.hints) = (true, true),
            Some("lens") => (self.lenses, self.hints) = (true, false),
            Some("diagnostic") => (self.lenses, self.hints) = (false, true),
            _ => {}
        }
        if let Some(since) = settings["since"].as_str() {
            self.since = since.trim().to_owned();
        }
        self.git = settings["git"].as_bool().unwrap_or(self.git);
    }
}

/// What becomes of the text of a hover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Plain,
    /// Markdown is only coloured, as in a terminal, so a table stays a row of pipes.
    Highlighted,
    Rendered,
}

#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    pub unit: Unit,
    pub refreshes_lenses: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
    pub watches_files: bool,
    pub expands_snippets: bool,
    pub nests_symbols: bool,
    pub prepares_rename: bool,
    pub markup: Markup,
    /// Whether it carries out a click on a lens itself.
    pub shows_breakdown: bool,
}

impl Abilities {
    /// From the parameters of `initialize`.
    pub fn of(params: &Value) -> Self {
        let stated = &params["capabilities"];
        let can = |path| stated.pointer(path).is_some_and(|value| value == true);
        let list = |path| stated.pointer(path).and_then(Value::as_array);
        let has = |list: &Vec<Value>, wanted: &str| list.iter().any(|value| value == wanted);
        let takes_bytes = list("/general/positionEncodings").is_some_and(|it| has(it, "utf-8"));
        // Nearly all hovers are Markdown, so only a list without it says otherwise.
        let markup = match list("/textDocument/hover/contentFormat") {
            Some(formats) if !has(formats, "markdown") => Markup::Plain,
            _ if stated.pointer("/general/markdown/parser").is_some() => Markup::Rendered,
            _ => Markup::Highlighted,
        };
        Self {
            unit: if takes_bytes { Unit::Byte } else { Unit::Utf16 },
            refreshes_lenses: can("/workspace/codeLens/refreshSupport"),
            refreshes_tokens: can("/workspace/semanticTokens/refreshSupport"),
            refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
            watches_files: can("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            expands_snippets: can("/textDocument/completion/completionItem/snippetSupport"),
            nests_symbols: can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            prepares_rename: can("/textDocument/rename/prepareSupport"),
            markup,
            shows_breakdown: params["initializationOptions"]["clientCommands"] == true,
        }
    }
}
