//! A small client that talks to a language server's process. The benchmark uses it too.

// The tests and the benchmark each use their own part of it.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub process: Child,
    stdin: Option<ChildStdin>,
    incoming: Receiver<(Instant, Vec<u8>)>,
    next_id: u64,
    version: u64,
    /// When the last message had been read, before it was parsed.
    pub received_at: Instant,
    /// The last `publishDiagnostics` for each URI.
    pub published: BTreeMap<String, Value>,
    /// The last of the server's other notifications and requests, by method, and how many came.
    pub heard: BTreeMap<String, (Value, usize)>,
    /// The lines of the server's log.
    pub log: Vec<String>,
    pub answers_requests: bool,
}

pub fn uri(path: &Path) -> String {
    reqlens::server::uri::from_path(path.to_str().unwrap())
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({"start": {"line": start.0, "character": start.1}, "end": {"line": end.0, "character": end.1}})
}

pub fn cursor(uri: &str, (line, character): (u32, u32)) -> Value {
    json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}})
}

fn read_message(stdout: &mut BufReader<ChildStdout>) -> Option<Vec<u8>> {
    let mut length = 0;
    loop {
        let mut header = String::new();
        stdout.read_line(&mut header).ok().filter(|&read| read > 0)?;
        match header.trim().strip_prefix("Content-Length: ") {
            Some(stated) => length = stated.parse().ok()?,
            None if header.trim().is_empty() => break,
            None => {}
        }
    }
    let mut body = vec![0; length];
    stdout.read_exact(&mut body).ok().map(|()| body)
}

impl Client {
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        // With no room in the channel, a test that does not read is a client that does not.
        let (sender, incoming) = sync_channel(0);
        thread::spawn(move || {
            while read_message(&mut stdout)
                .is_some_and(|body| sender.send((Instant::now(), body)).is_ok())
            {}
        });
        Self {
            stdin: process.stdin.take(),
            process,
            incoming,
            next_id: 0,
            version: 0,
            received_at: Instant::now(),
            published: BTreeMap::new(),
            heard: BTreeMap::new(),
            log: Vec::new(),
            answers_requests: true,
        }
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, params: Value) -> Value {
        let capabilities = self.request("initialize", params)["capabilities"].take();
        self.notify("initialized", json!({}));
        capabilities
    }

    pub fn write(&mut self, body: impl AsRef<[u8]>) {
        let header = format!("Content-Length: {}\r\n\r\n", body.as_ref().len());
        self.write_raw([header.as_bytes(), body.as_ref()].concat());
    }

    pub fn write_raw(&mut self, bytes: impl AsRef<[u8]>) {
        self.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    fn send(&mut self, mut message: Value, params: Value) {
        message["jsonrpc"] = json!("2.0");
        if !params.is_null() {
            message["params"] = params;
        }
        self.write(message.to_string());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method}), params);
    }

    /// Sends a request without waiting, and returns its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send(json!({"id": self.next_id, "method": method}), params);
        self.next_id
    }

    /// The next message, unless none comes in time.
    pub fn receive(&mut self, within: Duration) -> Option<Value> {
        let body;
        (self.received_at, body) = self.incoming.recv_timeout(within).ok()?;
        let message: Value = serde_json::from_slice(&body).unwrap();
        let params = message["params"].clone();
        match message["method"].as_str() {
            Some("textDocument/publishDiagnostics") => {
                self.published.insert(params["uri"].as_str().unwrap().to_owned(), params);
            }
            Some("window/logMessage") => self.log.push(params["message"].as_str().unwrap().into()),
            Some(method) => {
                self.heard.insert(method.to_owned(), (params, self.count(method) + 1));
                if self.answers_requests && self.stdin.is_some() && !message["id"].is_null() {
                    self.send(json!({"id": message["id"], "result": null}), Value::Null);
                }
            }
            None => {}
        }
        Some(message)
    }

    pub fn count(&self, method: &str) -> usize {
        self.heard.get(method).map_or(0, |(_, count)| *count)
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.receive(PATIENCE).expect("the server has gone silent");
            if is_wanted(&message) {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn response(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut response = self.response(id);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    /// Keeps listening until `look` finds what is expected.
    #[track_caller]
    pub fn expect<T: PartialEq<U> + std::fmt::Debug, U: std::fmt::Debug>(
        &mut self,
        look: impl Fn(&mut Self) -> T,
        expected: U,
    ) {
        let start = Instant::now();
        while look(self) != expected && start.elapsed() < PATIENCE / 3 {
            self.receive(Duration::from_millis(20));
        }
        assert_eq!(look(self), expected);
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.version += 1;
        let language = if uri.ends_with(".md") { "markdown" } else { "req" };
        let item =
            json!({"uri": uri, "languageId": language, "version": self.version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
    }

    pub fn change(&mut self, uri: &str, changes: Value) {
        self.version += 1;
        let document = json!({"uri": uri, "version": self.version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
    }

    pub fn edit(&mut self, uri: &str, start: (u32, u32), end: (u32, u32), text: &str) {
        self.change(uri, json!([{"range": range(start, end), "text": text}]));
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    pub fn save(&mut self, uri: &str) {
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    }

    /// Waits for the diagnostics of the last open or edit.
    #[track_caller]
    pub fn fresh_diagnostics(&mut self, uri: &str) -> Vec<Value> {
        let version = self.version;
        let is_fresh = |params: &Value| params["uri"] == uri && params["version"] == version;
        if !self.published.get(uri).is_some_and(is_fresh) {
            self.wait_for(|message| is_fresh(&message["params"]));
        }
        self.diagnostics(uri)
    }

    pub fn diagnostics(&self, uri: &str) -> Vec<Value> {
        let published = self.published.get(uri).and_then(|params| params["diagnostics"].as_array());
        published.cloned().unwrap_or_default()
    }

    /// Whether a diagnostic of this rule is shown in a file.
    pub fn shows(&self, uri: &str, rule: &str) -> bool {
        self.diagnostics(uri).iter().any(|diagnostic| diagnostic["code"] == rule)
    }

    /// A request whose only parameter is the document.
    #[track_caller]
    pub fn about(&mut self, method: &str, uri: &str) -> Value {
        self.request(&format!("textDocument/{method}"), json!({"textDocument": {"uri": uri}}))
    }

    #[track_caller]
    pub fn lenses(&mut self, uri: &str) -> Vec<String> {
        let title = |lens: &Value| lens["command"]["title"].as_str().unwrap().to_owned();
        self.about("codeLens", uri).as_array().unwrap().iter().map(title).collect()
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        self.expect(|client| client.process.try_wait().unwrap().is_some(), true);
        self.process.wait().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
