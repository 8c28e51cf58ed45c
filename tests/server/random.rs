//! After any edits the server equals a fresh command-line run, and no request fails on the way.

use std::collections::BTreeMap;

use rand::RngExt;
use reqlens::learn::{Random, seeded};
use serde_json::{Value, json};

use crate::client::{Client, cursor, range};
use crate::common::{Sandbox, WORKED_EXAMPLE};
use crate::{BORROW, apply};

const FILES: [&str; 4] = ["a.req", "a-b.req", "a/b.req", "z.req"];

#[rustfmt::skip]
const PIECES: [&str; 30] = [
    "", "", "\n", "\r\n", "\r", " ", "\t", ":", "😀", "借书", "é", "// ", "- ", "2a. ", "3. The Member waits.\n",
    "\nUse case UC-3: Again\n", "\nUse case UC-9: New\n  Includes: UC-1, UC-4\n", "\nWork W-1: Move\n  Effort: 10%\n",
    "\nGlossary:\n  Entity: Card\n", "\n  Actor: Clerk\n", "\n  Actors: Clerk, Bank\n", "\n  Status: dropped\n",
    "\n  Actual: 40 h\n", "\n  Extensions:\n    1a. No card.\n", "Resume at step 2.", " book's ", " and ",
    "\n  Rate: 9 h per UCP\n", "\n  COCOMO:\n    RELY: high\n", BORROW,
];

struct Session {
    sandbox: Sandbox,
    client: Client,
    open: BTreeMap<&'static str, String>,
    random: Random,
}

impl Session {
    fn place(&mut self, text: &str) -> (u32, u32) {
        let lines = text.matches('\n').count() as u32;
        (self.random.random_range(0..lines + 2), self.random.random_range(0..40))
    }

    fn step(&mut self) {
        let path =
            *["project.req"].iter().chain(&FILES).nth(self.random.random_range(0..5)).unwrap();
        let (uri, on_disk) = (self.sandbox.uri(path), self.sandbox.path().join(path));
        match (self.open.get(path).cloned(), self.random.random_range(0..20)) {
            (None, 0..3) if path != "project.req" => drop(std::fs::remove_file(on_disk)),
            (None, 3..6) => {
                self.sandbox.write(path, [BORROW, WORKED_EXAMPLE][self.random.random_range(0..2)])
            }
            (None, _) => {
                let text = std::fs::read_to_string(on_disk).unwrap_or_default();
                self.client.open(&uri, &text);
                self.open.insert(path, text);
            }
            (Some(_), 0) => {
                self.client.close(&uri);
                self.open.remove(path);
            }
            (Some(text), 1) => {
                self.sandbox.write(path, text);
                self.client.save(&uri);
            }
            (Some(text), _) => self.type_into(path, &text),
        }
    }

    fn type_into(&mut self, path: &'static str, text: &str) {
        let (uri, start) = (self.sandbox.uri(path), self.place(text));
        let end = if self.random.random_bool(0.6) {
            start
        } else {
            (start.0 + self.random.random_range(0..2), self.place(text).1)
        };
        let piece = PIECES[self.random.random_range(0..PIECES.len())];
        // An edit inside an emoji leaves half of it, which no file can hold.
        if [start, end].into_iter().any(|at| splits_emoji(text, at)) {
            return;
        }
        self.client.edit(&uri, start, end, piece);
        let text = apply(text, &json!([{"range": range(start, end), "newText": piece}]));
        let elsewhere = self.place(&text);
        self.ask_everything(&uri, &text, start);
        self.ask_everything(&uri, &text, elsewhere);
        self.open.insert(path, text);
    }

    fn ask_everything(&mut self, uri: &str, text: &str, at: (u32, u32)) {
        let mut params = cursor(uri, at);
        params["range"] = range(at, (at.0 + 9, 0));
        params["context"] =
            json!({"includeDeclaration": true, "triggerKind": 1, "diagnostics": []});
        params["options"] = json!({"tabSize": 2, "insertSpaces": true});
        (params["ch"], params["newName"]) = (json!("\n"), json!("Other 7"));
        let methods = "hover completion definition references documentHighlight documentSymbol foldingRange \
                       semanticTokens/full inlayHint codeLens codeAction formatting onTypeFormatting rename";
        for method in methods.split(' ') {
            let id = self.client.ask(&format!("textDocument/{method}"), params.clone());
            let Value::Object(mut response) = self.client.response(id) else { unreachable!() };
            let is_refusal = |error: &Value| method == "rename" && error["code"] == -32803;
            assert!(response.get("error").is_none_or(is_refusal), "{method} at {at:?} of {text:?}");
            let result = response.remove("result").unwrap_or_default();
            let edits =
                if method.ends_with("ormatting") { &result } else { &result["changes"][uri] };
            if edits.is_array() {
                apply(text, edits);
            }
        }
    }

    fn compare(mut self) {
        for (path, text) in &self.open {
            self.sandbox.write(path, text);
        }
        self.client.save(&self.sandbox.uri("project.req"));
        self.client.expect(Client::totals, [self.sandbox.total()]);
        let checked = self.sandbox.run(&["check", "--format", "json"]).json()["diagnostics"].take();
        let expected = checked.as_array().unwrap().iter().map(|it| {
            let uri = self.sandbox.uri(it["file"].as_str().unwrap());
            format!("{uri}:{} {} {}", it["line"], it["rule"], it["message"])
        });
        self.client.expect(|client| findings(client), sorted(expected));
    }
}

fn splits_emoji(text: &str, (line, column): (u32, u32)) -> bool {
    let text = text.replace("\r\n", "\n");
    let line = text.split(['\r', '\n']).nth(line as usize).unwrap_or_default();
    line.encode_utf16().nth(column as usize).is_some_and(|unit| (0xdc00..0xe000).contains(&unit))
}

fn sorted(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = lines.collect();
    lines.sort();
    lines
}

fn findings(client: &Client) -> Vec<String> {
    sorted(client.published.keys().flat_map(|uri| {
        let found = client.diagnostics(uri).into_iter().filter(|it| it["code"] != "estimate");
        found.map(move |it| {
            let line = it["range"]["start"]["line"].as_u64().unwrap() + 1;
            format!("{uri}:{line} {} {}", it["code"], it["message"])
        })
    }))
}

/// Set `REQLENS_SESSIONS` for a longer run.
#[test]
fn after_random_edits_and_deletions_the_server_equals_the_command_line() {
    let sessions = std::env::var("REQLENS_SESSIONS").map_or(5, |count| count.parse().unwrap());
    for seed in 0..sessions {
        let sandbox = Sandbox::new(&[("project.req", WORKED_EXAMPLE), ("a.req", BORROW)]);
        let mut session = Session {
            client: sandbox.serve(),
            sandbox,
            open: BTreeMap::new(),
            random: seeded(seed),
        };
        (0..60).for_each(|_| session.step());
        session.compare();
    }
}
