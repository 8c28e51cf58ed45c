//! The language server: the protocol, the open documents, and when to analyse and publish.
//!
//! One thread runs the `main_loop`. It owns the `state`, takes one `Event` at a time, and waits
//! for nothing else: the `inbox` reads, the `outbox` writes and each slow `job` runs on a thread
//! of its own.

mod buffer;
mod capabilities;
mod convert;
mod dispatch;
mod folders;
mod inbox;
mod job;
mod logger;
mod main_loop;
mod message;
mod options;
mod outbox;
mod place;
mod publish;
mod requests;
mod revision;
mod sources;
mod state;
mod stored;
mod tracked;
pub mod uri;
mod view;

use std::sync::{Arc, mpsc};
use std::{io, thread};

pub(crate) use sources::project_of;

use crate::analysis::Analysis;
use crate::project::{Project, SourceFile};

/// Serves standard input and output. Says whether the client shut it down before it left.
pub fn run() -> bool {
    thread::spawn(warm_up);
    let outbox = outbox::Outbox::start(io::stdout());
    logger::start(outbox.clone());
    let (sender, events) = mpsc::channel();
    let state = state::State::new(outbox, sender.clone());
    thread::spawn(move || inbox::read(io::stdin().lock(), &sender));
    main_loop::run(state, events, dispatch::handle)
}

/// Starts the threads and builds the tables that the first file needs, while the client says hello.
fn warm_up() {
    let text = "Use case UC-1: A\nActors: B\nSteps:\n1. B asks.";
    let project = Project::new("", &[SourceFile::new("", text)], None);
    Analysis::new(project, Arc::default()).check_all();
}
