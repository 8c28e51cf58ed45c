//! The language server: the protocol, the open documents, and when to analyse and publish.
//!
//! The message loop (`backend`) queues work and never waits. One thread (`engine`) owns the
//! `state`, applies edits in order and answers from the latest analysis. Whatever is slow runs
//! in the background and is handed back to that thread.

mod backend;
mod buffer;
mod capabilities;
mod convert;
mod engine;
mod input;
mod options;
mod outbox;
mod place;
mod publish;
mod requests;
mod revision;
mod state;
mod stored;
mod tracked;
mod view;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tower_lsp_server::{LspService, Server};

use crate::analysis::Analysis;
use crate::project::{Project, SourceFile};
use backend::Backend;

/// With every place taken by a waiting request, edits and cancellations would wait too.
const REQUESTS_AT_ONCE: usize = 1024;

/// Serves standard input and output. Says whether the client shut it down before it left.
pub fn run() -> io::Result<bool> {
    std::thread::spawn(warm_up);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let outbox = Arc::default();
    let engine = engine::Engine::start(Arc::clone(&outbox))?;
    let is_shut_down = Arc::new(AtomicBool::new(false));
    let (service, socket) =
        LspService::build(|client| Backend::new(client, engine, outbox, is_shut_down.clone()))
            .custom_method("reqlens/overview", Backend::overview)
            .finish();
    let server = Server::new(input::Input::start()?, tokio::io::stdout(), socket);
    runtime.block_on(server.concurrency_level(REQUESTS_AT_ONCE).serve(service));
    runtime.shutdown_background();
    Ok(is_shut_down.load(Ordering::Relaxed))
}

/// Starts the threads and builds the tables that the first file needs, while the client says hello.
fn warm_up() {
    let text = "Use case UC-1: A\nActors: B\nSteps:\n1. B asks.".into();
    let project = Project::new("", &[SourceFile { path: "".into(), text }], None);
    Analysis::new(project, Arc::default()).check_all();
}
