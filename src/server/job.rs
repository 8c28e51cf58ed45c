//! Slow work that runs in the background: one run at a time, and again if it was asked for meanwhile.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use log::Level;

use super::message::{Event, Failure};

/// A panic ends only this work. The logger has said where it was.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Failure::Panicked)
}

pub struct Job<T> {
    /// For the log.
    name: String,
    level: Level,
    is_requested: bool,
    running: Option<Receiver<Result<T, Failure>>>,
    events: Sender<Event>,
}

impl<T: Send + 'static> Job<T> {
    pub fn new(name: String, events: &Sender<Event>) -> Self {
        Self {
            name,
            level: Level::Info,
            is_requested: false,
            running: None,
            events: events.clone(),
        }
    }

    /// For work that follows every edit, and would fill the log.
    pub fn quiet(self) -> Self {
        Self { level: Level::Debug, ..self }
    }

    /// Notes that the last result, or the one on its way, may be outdated.
    pub fn request(&mut self) {
        self.is_requested = true;
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_due(&self) -> bool {
        self.is_requested && !self.is_running()
    }

    /// Says whether it was due. The caller then starts it, or finds that there is no need.
    pub fn take_due(&mut self) -> bool {
        !self.is_running() && std::mem::take(&mut self.is_requested)
    }

    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, result) = channel();
        let (name, level, events) = (self.name.clone(), self.level, self.events.clone());
        self.running = Some(result);
        thread::spawn(move || {
            let start = Instant::now();
            let result = guarded(work);
            match &result {
                Ok(_) => log::log!(level, "{name} took {} ms", start.elapsed().as_millis()),
                Err(failure) => log::error!("{name} failed: {failure}"),
            }
            if sender.send(result).is_ok() {
                let _ = events.send(Event::JobDone);
            }
        });
    }

    /// The running work's result, if it comes within this time.
    pub fn wait(&mut self, patience: Duration) -> Option<Result<T, Failure>> {
        let result = self.running.as_ref()?.recv_timeout(patience).ok()?;
        self.running = None;
        Some(result)
    }

    pub fn finished(&mut self) -> Option<Result<T, Failure>> {
        self.wait(Duration::ZERO)
    }

    /// Has the running work's result thrown away, and says whether any was running.
    pub fn abandon(&mut self) -> bool {
        self.running.take().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_is_requested_while_it_runs_is_due_once_more_even_after_a_panic() {
        let mut job = Job::<()>::new(String::new(), &channel().0);
        job.start(|| panic!("in a fit"));
        job.request();
        assert!(!job.take_due());
        assert!(matches!(job.wait(Duration::MAX), Some(Err(Failure::Panicked))));
        assert_eq!([job.take_due(), job.take_due()], [true, false]);
    }
}
