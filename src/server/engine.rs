//! The thread that owns the [`State`]. The message loop only queues work for it, in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Instant;
use std::{io, thread};

use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::outbox::Outbox;
use super::state::State;

pub type Task = Box<dyn FnOnce(&mut State) + Send>;

#[derive(Clone)]
pub struct Engine(Sender<Task>);

/// How much must be up to date before a request is answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// Every edit so far.
    Edits,
    /// Also the recount after an edit to the glossary.
    Names,
    /// Also the projects in which no file is open.
    Workspace,
}

impl Engine {
    pub fn start(outbox: Arc<Outbox>) -> io::Result<Self> {
        let (sender, tasks) = channel();
        let engine = Self(sender);
        let state = State::new(engine.clone(), outbox);
        thread::Builder::new().name("engine".to_owned()).spawn(move || work(state, &tasks))?;
        Ok(engine)
    }

    pub fn tell(&self, task: impl FnOnce(&mut State) + Send + 'static) {
        // The thread holds a sender itself, so it listens for as long as the process runs.
        let _ = self.0.send(Box::new(task));
    }

    /// The question is queued before this returns, so it sees exactly the edits sent before it.
    pub fn ask<T: Send + 'static, F: FnOnce(&State) -> T + Send + 'static>(
        &self,
        needs: Needs,
        question: F,
    ) -> impl Future<Output = Result<T>> + use<T, F> {
        let (sender, answer) = oneshot::channel();
        let task: Task = Box::new(move |state| {
            // It is closed when the client has cancelled the request.
            if !sender.is_closed() {
                state.catch_up(needs);
                let _ = sender.send(question(state));
            }
        });
        self.tell(move |state| state.when_ready(needs, task));
        async { answer.await.map_err(|_| Error::internal_error()) }
    }

    /// Runs slow work on a thread of its own. `then` gets `None` if the work panicked.
    pub fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut State, Option<T>) + Send + 'static,
    ) {
        let engine = self.clone();
        thread::spawn(move || {
            let result = guarded(work);
            engine.tell(move |state| then(state, result));
        });
    }
}

/// A panic is printed to stderr, which editors keep as the server's log, and ends only its task.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn work(mut state: State, tasks: &Receiver<Task>) {
    loop {
        let next = match state.next_chore() {
            Some(due) => tasks.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => tasks.recv().map_err(RecvTimeoutError::from),
        };
        match next {
            // A burst of edits is applied whole, and analysed once.
            Ok(first) => [first].into_iter().chain(tasks.try_iter()).for_each(|task| {
                guarded(|| task(&mut state));
            }),
            Err(RecvTimeoutError::Timeout) => drop(guarded(|| state.do_chore())),
            Err(RecvTimeoutError::Disconnected) => return,
        }
        guarded(|| state.publish_edited());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_its_request_and_no_other() {
        let engine = Engine::start(Arc::default()).unwrap();
        engine.tell(|_| panic!("in a notification"));
        let failed = engine.ask(Needs::Edits, |_| -> u8 { panic!("in a request") });
        let next = engine.ask(Needs::Edits, |_| 7);
        assert_eq!((failed.await, next.await), (Err(Error::internal_error()), Ok(7)));
    }

    #[tokio::test]
    async fn a_panic_in_the_background_is_handed_back() {
        let (sender, result) = oneshot::channel();
        Engine::start(Arc::default()).unwrap().in_background(
            || -> u8 { panic!("in a fit") },
            |_, result| sender.send(result).unwrap(),
        );
        assert_eq!(result.await, Ok(None));
    }
}
