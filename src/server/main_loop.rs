//! Takes events in order, and fills the pauses between them with short chores.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::job::guarded;
use super::message::{Event, Failure, Message};
use super::publish;
use super::state::{Needs, State};

/// Work that can wait is done when nobody has typed for this long.
const PAUSE: Duration = Duration::from_millis(40);
const POLL_EVERY: Duration = Duration::from_secs(1);
/// Looking at the disk takes at most one part in this many of the time.
const POLL_SHARE: u32 = 200;

type Handler = fn(&mut State, &Message) -> Result<Value, Failure>;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    New,
    Serving,
    ShutDown,
}

struct MainLoop {
    state: State,
    handler: Handler,
    phase: Phase,
    /// Events that have come and not had their turn. A request here can still be cancelled.
    queue: VecDeque<Event>,
    next_poll: Instant,
}

/// Says whether the client shut the server down before it left.
pub fn run(state: State, events: Receiver<Event>, handler: Handler) -> bool {
    let (queue, next_poll) = (VecDeque::new(), Instant::now());
    let mut main = MainLoop { state, handler, phase: Phase::New, queue, next_poll };
    loop {
        events.try_iter().for_each(|event| main.enqueue(event));
        let Some(event) = main.next_event() else {
            // A burst of edits is applied whole, and analysed once.
            let _ = guarded(|| main.settle());
            match events.recv_timeout(main.time_to_spare()) {
                Ok(event) => main.enqueue(event),
                Err(_) => drop(guarded(|| main.do_chore())),
            }
            continue;
        };
        match event {
            Event::InputEnded => break,
            Event::Message(message) if message.method == "exit" => break,
            Event::Message(message) => main.handle(message),
            Event::Undecodable(id, failure) => {
                log::error!("a message was skipped: {failure}");
                main.state.outbox.respond(id, Err(failure));
            }
            Event::JobDone => drop(guarded(|| main.state.collect_jobs())),
        }
    }
    main.state.outbox.flush();
    main.phase == Phase::ShutDown
}

impl MainLoop {
    fn enqueue(&mut self, event: Event) {
        let id = match &event {
            Event::Message(it) if it.method == "$/cancelRequest" => &it.params["id"],
            _ => return self.queue.push_back(event),
        };
        let is_it = |it: &Event| matches!(it, Event::Message(it) if it.id.as_ref() == Some(id));
        if let Some(at) = self.queue.iter().rposition(is_it) {
            self.queue.remove(at);
            self.state.outbox.respond(id.clone(), Err(Failure::Cancelled));
        }
    }

    /// A request about the workspace waits until its projects are found, and others pass it. A
    /// script may say goodbye meanwhile, and must still get its answer.
    fn next_event(&mut self) -> Option<Event> {
        let is_searching = self.phase == Phase::Serving && !self.state.knows_workspace();
        let may_pass = |(at, event): (usize, &Event)| match event {
            Event::Message(it) if Needs::of(&it.method) == Needs::Workspace => !is_searching,
            Event::Message(it) if ["shutdown", "exit"].contains(&&*it.method) => at == 0,
            Event::InputEnded => at == 0,
            _ => true,
        };
        self.queue.remove(self.queue.iter().enumerate().position(may_pass)?)
    }

    fn handle(&mut self, message: Message) {
        let (start, method) = (Instant::now(), message.method.as_str());
        let answer = match (self.phase, method) {
            (Phase::ShutDown, _) => Err(Failure::ShutDown),
            (Phase::Serving, "initialize") => Err(Failure::AlreadyInitialized),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                // Neovim shows an error for a line that comes after it has let the server go.
                log::set_max_level(log::LevelFilter::Off);
                Ok(Value::Null)
            }
            (Phase::Serving, _) | (Phase::New, "initialize") => {
                self.phase = Phase::Serving;
                guarded(|| (self.handler)(&mut self.state, &message)).flatten()
            }
            (Phase::New, _) => Err(Failure::NotInitialized),
        };
        match &answer {
            // A refusal may quote the user's text, and the user sees it anyway.
            Ok(_) | Err(Failure::Refused(_) | Failure::UnknownMethod) => {
                log::debug!("{method} took {} ms", start.elapsed().as_millis());
            }
            Err(failure) => log::warn!("{method} failed: {failure}"),
        }
        if let Some(id) = message.id {
            self.state.outbox.respond(id, answer);
        } else if matches!(method, "textDocument/didOpen" | "textDocument/didChange")
            && matches!(answer, Err(Failure::Parameter(_) | Failure::Panicked))
        {
            let _ = guarded(|| self.state.lose(message.params["textDocument"]["uri"].as_str()));
        }
    }

    /// What follows from the events so far. The edited documents' diagnostics come first.
    fn settle(&mut self) {
        if self.phase == Phase::Serving {
            publish::edited(&mut self.state);
            self.state.outbox.refresh_if_due(&self.state.abilities);
            self.state.start_jobs();
        }
    }

    fn time_to_spare(&self) -> Duration {
        let due = self.next_chore().into_iter().chain(self.state.outbox.refresh_at).min();
        let due = due.filter(|_| self.phase == Phase::Serving);
        due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()))
    }

    fn next_chore(&self) -> Option<Instant> {
        let state = &self.state;
        let mut projects = state.projects.values();
        if projects.any(|it| it.fit.is_due() || it.compare.is_due() || !it.sweep.is_empty())
            || state.next_found().is_some()
        {
            return Some(state.last_edit + PAUSE);
        }
        (!state.open.is_empty()).then(|| self.next_poll.max(state.last_edit + POLL_EVERY))
    }

    fn do_chore(&mut self) {
        let start = Instant::now();
        if self.next_chore().is_none_or(|due| start < due) {
            return;
        }
        let state = &mut self.state;
        if let Some(tracked) = state.projects.values_mut().find(|it| it.fit.is_due()) {
            tracked.check_fit();
        } else if let Some(tracked) = state.projects.values_mut().find(|it| it.compare.is_due()) {
            tracked.start_comparison();
        } else if !publish::sweep_next(state) && !state.load_next_found() {
            // Neovim watches no files on Linux, and no editor reports a commit.
            self.next_poll = start + POLL_EVERY;
            state.read_disk();
            self.next_poll = start + POLL_EVERY.max(start.elapsed() * POLL_SHARE);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{pipe, read_to_string};
    use std::sync::mpsc::channel;

    use super::*;
    use crate::server::outbox::Outbox;

    #[test]
    fn a_panic_or_a_cancellation_fails_its_request_and_no_other() {
        let ((sender, events), (output, writer)) = (channel(), pipe().unwrap());
        let methods = ["initialize", "panic", "cancelled", "$/cancelRequest", "next", "exit"];
        for (id, method) in methods.into_iter().enumerate() {
            let (id, params) = (Some(id.into()), serde_json::json!({"id": 2}));
            sender.send(Event::Message(Message { id, method: method.into(), params })).unwrap();
        }
        run(State::new(Outbox::start(writer), sender), events, |_, message| {
            assert_ne!(message.method, "panic");
            Ok(7.into())
        });
        let output = read_to_string(output).unwrap();
        for answer in
            [r#"1,"error":{"code":-32603"#, r#"2,"error":{"code":-32800"#, r#"4,"result":7"#]
        {
            assert!(output.contains(answer), "{output}");
        }
    }
}
