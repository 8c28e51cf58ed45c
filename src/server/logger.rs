//! Sends the `log` macros' lines to the editor. They name methods, files and folders, and must
//! never quote what a file holds.

use log::{Level, LevelFilter, Log, Metadata, Record};
use lsp_types::MessageType;
use serde_json::json;

use super::outbox::Outbox;

pub fn start(outbox: Outbox) {
    let _ = log::set_logger(Box::leak(Box::new(outbox)));
    set_trace(None);
    // A panic's own message may quote a document, as "byte index 3 is out of bounds of `Pay`" does.
    std::panic::set_hook(Box::new(|panic| {
        log::error!("panic at {}", panic.location().map(ToString::to_string).unwrap_or_default());
    }));
}

/// Takes the protocol's `off`, `messages` or `verbose`.
pub fn set_trace(trace: Option<&str>) {
    let is_on = trace.is_some_and(|trace| trace != "off");
    log::set_max_level(if is_on { LevelFilter::Debug } else { LevelFilter::Info });
}

impl Log for Outbox {
    /// Libraries log the text that they parse.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("reqlens::server")
    }

    fn log(&self, record: &Record) {
        let kind = match record.level() {
            Level::Error => MessageType::Error,
            Level::Warn => MessageType::Warning,
            Level::Info => MessageType::Info,
            Level::Debug | Level::Trace => MessageType::Log,
        };
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            self.notify("window/logMessage", json!({"type": kind, "message": message}));
        }
    }

    fn flush(&self) {}
}
