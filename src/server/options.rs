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
    /// Whether the client carries out our commands itself, as both of our plugins do.
    pub client_commands: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { lenses: true, hints: true, since: String::new(), git: true, client_commands: false }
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
        self.client_commands |= settings["clientCommands"] == true;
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

pub struct Abilities {
    pub unit: Unit,
    pub markup: Markup,
    stated: Value,
}

impl Abilities {
    /// From the `capabilities` of `initialize`.
    pub fn of(stated: Value) -> Self {
        let offers = |list, it: &str| Some(stated.pointer(list)?.as_array()?.contains(&it.into()));
        let takes_bytes = offers("/general/positionEncodings", "utf-8") == Some(true);
        // Nearly all hovers are Markdown, so only a list without it says otherwise.
        let markup = match offers("/textDocument/hover/contentFormat", "markdown") {
            Some(false) => Markup::Plain,
            _ if stated.pointer("/general/markdown/parser").is_some() => Markup::Rendered,
            _ => Markup::Highlighted,
        };
        Self { unit: if takes_bytes { Unit::Byte } else { Unit::Utf16 }, markup, stated }
    }

    /// Takes the protocol's name, such as `/workspace/codeLens/refreshSupport`.
    pub fn has(&self, capability: &str) -> bool {
        self.stated.pointer(capability).is_some_and(|value| value == true)
    }

    pub fn watches_files(&self) -> bool {
        self.has("/workspace/didChangeWatchedFiles/dynamicRegistration")
    }
}
