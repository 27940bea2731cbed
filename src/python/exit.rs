//! Stops the searches that run on Python's daemon threads, before Python exits.
//!
//! Before 3.14, Python ends a daemon thread by unwinding its stack when it next asks for the global
//! interpreter lock (GIL). If that happens in a callback from a search, the process aborts.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

/// The longest that the exit waits for calls to end, since a callback may never return.
const PATIENCE: Duration = Duration::from_secs(2);

static CALLS: AtomicUsize = AtomicUsize::new(0);
static EXITING: OnceLock<ThreadId> = OnceLock::new();

/// A guard that counts a call with Python callbacks as running, until the guard is dropped.
pub(super) struct Underway(());

impl Underway {
    pub fn begin() -> Self {
        CALLS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Underway {
    fn drop(&mut self) {
        CALLS.fetch_sub(1, SeqCst);
    }
}

/// Fails once another thread is ending the process. The error is `SystemExit`, which ends a thread
/// without printing a traceback.
pub(super) fn check() -> PyResult<()> {
    match EXITING.get() {
        Some(&exiting) if exiting != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// Tells the calls of other threads to stop, and waits for them. Python's `atexit` runs this.
#[pyfunction]
pub(super) fn end_calls(py: Python<'_>) {
    EXITING.get_or_init(|| thread::current().id());
    let started = Instant::now();
    while CALLS.load(SeqCst) > 0 && started.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
