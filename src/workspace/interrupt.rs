//! Lets a write finish before Ctrl-C, or a request to terminate, ends the process.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// While it is set, a signal ends the process at once.
    is_idle: Arc<AtomicBool>,
    /// The signal that has arrived, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Mutex<Signals>> = LazyLock::new(|| {
    let signals = Signals { is_idle: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, signals.pending.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, signals.is_idle.clone()))
            .expect("every system lets a program handle these two signals");
    }
    Mutex::new(signals)
});

/// Runs one job at a time, so that between two there is a moment at which it is safe to stop.
pub fn uninterrupted<T>(job: impl FnOnce() -> T) -> T {
    let signals = SIGNALS.lock().unwrap_or_else(PoisonError::into_inner);
    let set_idle = |is_idle| {
        signals.is_idle.store(is_idle, SeqCst);
        if let signal @ 1.. = signals.pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    };
    set_idle(false);
    let result = job();
    set_idle(true);
    result
}
