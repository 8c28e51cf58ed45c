//! What the server sends. A thread of its own writes it, so nothing waits for a slow client.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use lsp_types::{Diagnostic, MessageType, PublishDiagnosticsParams, Uri};
use serde::Serialize;
use serde_json::{Value, json};

use super::message::Failure;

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
}

fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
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
        let outbox = Self { queue, diagnostics: Arc::default(), last_id: 0 };
        let diagnostics = outbox.diagnostics.clone();
        thread::spawn(move || {
            queued.into_iter().try_for_each(|next| match next {
                Outgoing::Message(message) => write(&mut output, &message),
                Outgoing::Diagnostics(uri) => {
                    let latest = diagnostics.lock().unwrap().remove(&uri);
                    let method = "textDocument/publishDiagnostics";
                    latest.map_or(Ok(()), |it| write(&mut output, &notification(method, json!(it))))
                }
                Outgoing::Flush(done) => done.send(()).map_err(io::Error::other),
            })
        });
        outbox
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

    /// Waits until all is written, but not for a client that has stopped reading.
    pub fn flush(&self) {
        let (done, written) = channel();
        self.send(Outgoing::Flush(done));
        let _ = written.recv_timeout(Duration::from_secs(1));
    }
}
