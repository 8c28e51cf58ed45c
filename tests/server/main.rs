//! The language server, as an editor sees it over standard input and output.

mod client;
#[path = "../common/mod.rs"]
mod common;
mod figures;

use client::Client;
use common::Sandbox;
use serde_json::{Value, json};

const BORROW: &str = "\
Use case UC-1: Borrow a book
  Actors: Member
  Main scenario:
    1. The Member scans a book.
    2. The system records the loan.
";

/// An editor that can do everything, with these workspace folders and settings.
fn editor(folders: &[String], options: Value) -> Value {
    let folders: Vec<_> = folders.iter().map(|uri| json!({"uri": uri, "name": "folder"})).collect();
    let refreshes = json!({"refreshSupport": true});
    json!({"workspaceFolders": folders, "initializationOptions": options, "capabilities": {
        "workspace": {
            "codeLens": refreshes, "semanticTokens": refreshes, "inlayHint": refreshes,
            "didChangeWatchedFiles": {"dynamicRegistration": true},
        },
        "textDocument": {
            "completion": {"completionItem": {"snippetSupport": true}},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        },
    }})
}

impl Sandbox {
    fn uri(&self, path: &str) -> String {
        client::uri(&self.path().join(path))
    }

    fn spawn(&self) -> Client {
        Client::spawn(&mut self.command(&["lsp", "--stdio"]))
    }

    fn serve_with(&self, options: Value) -> Client {
        let mut client = self.spawn();
        client.initialize(editor(&[client::uri(self.path())], options));
        client
    }

    fn serve(&self) -> Client {
        self.serve_with(json!({}))
    }

    /// Opens a file as it is on the disk, and returns its URI.
    fn open(&self, client: &mut Client, path: &str) -> String {
        client.open(&self.uri(path), &self.read(path));
        self.uri(path)
    }

    /// Starts a server and opens one file.
    fn edit(&self, path: &str) -> (Client, String) {
        let mut client = self.serve();
        let uri = self.open(&mut client, path);
        (client, uri)
    }

    /// The total of a fresh command-line run, as the overview writes it.
    fn total(&self) -> String {
        let hours = self.estimate()["hours"].take();
        let figure = |name| reqlens::text::number::rounded(hours[name].as_f64().unwrap());
        match hours["low"] == hours["high"] {
            true => format!("{} h", figure("estimate")),
            false => format!("{} h ({}-{})", figure("estimate"), figure("low"), figure("high")),
        }
    }
}

impl Client {
    /// Each project's total.
    fn totals(&mut self) -> Vec<String> {
        let overview = self.request("reqlens/overview", json!({"totalsOnly": true}));
        let projects = overview["projects"].as_array().unwrap().iter();
        projects.map(|project| project["summary"].as_str().unwrap().to_owned()).collect()
    }

    fn configure(&mut self, settings: Value) {
        self.notify("workspace/didChangeConfiguration", json!({"settings": {"reqlens": settings}}));
    }
}

/// The line and UTF-16 column where `part` starts.
fn find(text: &str, part: &str) -> (u32, u32) {
    let before = &text[..text.find(part).expect(part)];
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
    (before.matches('\n').count() as u32, column as u32)
}
