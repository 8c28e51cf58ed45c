//! What the server sends. A thread of its own writes it, so nothing waits for a slow client.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use lsp_types::{Diagnostic, MessageType, PublishDiagnosticsParams, Uri};
use serde_json::{Value, json};

use super::message::Failure;
use super::options::Abilities;

/// Changes within this time make one refresh.
const GATHER: Duration = Duration::from_millis(100);

enum Outgoing {
    Message(Value),
    Diagnostics(Uri),
    Flush(Sender<()>),
}

#[derive(Clone)]
pub struct Outbox {
    queue: Sender<Outgoing>,
    /// Those not yet written. Newer ones replace older ones.
    diagnostics: Arc<Mutex<HashMap<Uri, PublishDiagnosticsParams>>>,
    last_id: u32,
    /// What the client is to ask for again, such as `codeLens`, and when it will be told.
    outdated: BTreeSet<&'static str>,
    pub refresh_at: Option<Instant>,
}

fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = serde_json::to_string(message)?;
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

fn notification(method: &str, params: Value) -> Value {
    Value::from_iter([("jsonrpc", "2.0".into()), ("method", method.into()), ("params", params)])
}

impl Outbox {
    pub fn start(mut output: impl Write + Send + 'static) -> Self {
        let (queue, queued) = channel();
        let diagnostics = Arc::<Mutex<HashMap<_, _>>>::default();
        let unwritten = diagnostics.clone();
        thread::spawn(move || {
            queued.into_iter().try_for_each(|next| match next {
                Outgoing::Message(message) => write(&mut output, &message),
                Outgoing::Diagnostics(uri) => {
                    let latest = unwritten.lock().unwrap().remove(&uri);
                    let method = "textDocument/publishDiagnostics";
                    latest.map_or(Ok(()), |it| write(&mut output, &notification(method, json!(it))))
                }
                Outgoing::Flush(done) => done.send(()).map_err(io::Error::other),
            })
        });
        Self { queue, diagnostics, last_id: 0, outdated: BTreeSet::new(), refresh_at: None }
    }

    fn send(&self, outgoing: Outgoing) {
        // It fails when the client has gone, and then the input ends too.
        let _ = self.queue.send(outgoing);
    }

    pub fn respond(&self, id: Value, answer: Result<Value, Failure>) {
        let mut response = json!({"jsonrpc": "2.0", "id": id});
        match answer {
            Ok(result) => response["result"] = result,
            Err(Failure::UnknownDocument) => response["result"] = Value::Null,
            Err(why) => response["error"] = json!({"code": why.code(), "message": why.to_string()}),
        }
        self.send(Outgoing::Message(response));
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(Outgoing::Message(notification(method, params)));
    }

    /// Shows the user a message.
    pub fn show(&self, kind: MessageType, text: &str) {
        self.notify("window/showMessage", json!({"type": kind, "message": text}));
    }

    pub fn request(&mut self, method: &str, params: Option<Value>) {
        self.last_id += 1;
        let mut request = json!({"jsonrpc": "2.0", "id": self.last_id, "method": method});
        if let Some(params) = params {
            request["params"] = params;
        }
        self.send(Outgoing::Message(request));
    }

    pub fn publish(&self, uri: Uri, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
        self.diagnostics.lock().unwrap().insert(uri.clone(), params);
        self.send(Outgoing::Diagnostics(uri));
    }

    pub fn outdate(&mut self, features: &[&'static str]) {
        self.outdated.extend(features);
        self.refresh_at.get_or_insert_with(|| Instant::now() + GATHER);
    }

    pub fn refresh_if_due(&mut self, abilities: &Abilities) {
        if self.refresh_at.take_if(|at| *at <= Instant::now()).is_some() {
            self.notify("reqlens/changed", json!({}));
            for feature in std::mem::take(&mut self.outdated) {
                if abilities.has(&format!("/workspace/{feature}/refreshSupport")) {
                    self.request(&format!("workspace/{feature}/refresh"), None);
                }
            }
        }
    }

    /// Waits until all is written, but not for a client that has stopped reading.
    pub fn flush(&self) {
        let (done, written) = channel();
        self.send(Outgoing::Flush(done));
        let _ = written.recv_timeout(Duration::from_secs(1));
    }
}
