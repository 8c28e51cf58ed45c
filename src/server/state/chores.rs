//! Work that can wait for a pause in typing. It is done in short turns, between messages.

use std::time::{Duration, Instant};

use super::State;

const PAUSE: Duration = Duration::from_millis(40);
const POLL_EVERY: Duration = Duration::from_secs(1);
/// Looking at the disk takes at most one part in this many of the time.
const POLL_SHARE: u32 = 200;

impl State {
    pub fn next_chore(&self) -> Option<Instant> {
        let has_work = self
            .projects
            .values()
            .any(|tracked| tracked.is_fit_in_doubt || tracked.published.is_sweeping())
            || self.next_found().is_some();
        if self.is_git_stale {
            return Some(Instant::now());
        }
        if has_work {
            return Some(self.last_edit + PAUSE);
        }
        (!self.documents.is_empty()).then(|| self.next_poll.max(self.last_edit + POLL_EVERY))
    }

    pub fn do_chore(&mut self) {
        if std::mem::take(&mut self.is_git_stale) {
            self.follow_git();
        } else if let Some(tracked) = self.projects.values_mut().find(|it| it.is_fit_in_doubt) {
            tracked.check_fit(&self.engine);
        } else if !self.sweep_next() && !self.load_next_found() {
            self.poll();
        }
    }

    /// Neovim watches no files on Linux, and no editor reports a commit.
    fn poll(&mut self) {
        let start = Instant::now();
        self.next_poll = start + POLL_EVERY;
        self.read_disk();
        self.next_poll = start + POLL_EVERY.max(start.elapsed() * POLL_SHARE);
    }
}
