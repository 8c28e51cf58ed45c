//! The language server, as an editor sees it over standard input and output.

mod client;
#[path = "../common/mod.rs"]
mod common;
mod documents;
mod editing;
mod figures;
mod folders;
mod git;
mod learning;
mod log;
mod plans;
mod projects;
mod protocol;
mod random;
#[path = "../documents/samples.rs"]
mod samples;
mod source_features;
mod sources;
mod undecodable;
mod uris;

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
        "window": {"showDocument": {"support": true}},
        "general": {"markdown": {"parser": "marked"}},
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

    fn titles(&mut self, uri: &str) -> Vec<String> {
        let name = |symbol: &Value| symbol["name"].as_str().unwrap().to_owned();
        self.about("documentSymbol", uri).as_array().unwrap().iter().map(name).collect()
    }

    fn watched(&mut self, uri: &str, change: u8) {
        let changes = json!({"changes": [{"uri": uri, "type": change}]});
        self.notify("workspace/didChangeWatchedFiles", changes);
    }

    fn has_logged(&self, part: &str) -> bool {
        self.log.iter().any(|line| line.contains(part))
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

/// The text after the protocol's edits, worked out in UTF-16 and apart from the server's code.
fn apply(text: &str, edits: &Value) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    let (lf, cr) = (u16::from(b'\n'), u16::from(b'\r'));
    let ends_line =
        |at: &usize| units[*at] == lf || units[*at] == cr && units.get(at + 1) != Some(&lf);
    let starts: Vec<usize> =
        [0].into_iter().chain((0..units.len()).filter(ends_line).map(|at| at + 1)).collect();
    let offset = |position: &Value| {
        let number = |name| position[name].as_u64().unwrap() as usize;
        let start = starts.get(number("line")).copied().unwrap_or(units.len());
        let at = start
            + units[start..]
                .iter()
                .take(number("character"))
                .take_while(|&&unit| unit != lf && unit != cr)
                .count();
        at - usize::from(units.get(at).is_some_and(|unit| (0xdc00..0xe000).contains(unit)))
    };
    let located = edits.as_array().unwrap().iter().map(|edit| {
        let (one, other) = (offset(&edit["range"]["start"]), offset(&edit["range"]["end"]));
        (one.min(other), one.max(other), edit["newText"].as_str().unwrap())
    });
    let mut located: Vec<_> = located.collect();
    located.sort_by_key(|&(start, end, _)| (start, end));
    assert!(located.windows(2).all(|pair| pair[0].1 <= pair[1].0), "edits overlap: {edits}");
    for (start, end, new) in located.into_iter().rev() {
        units.splice(start..end, new.encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}
