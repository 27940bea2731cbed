//! Ending the calls of daemon threads before Python exits.
//!
//! Before 3.14, Python ends such a thread by unwinding it from wherever it next wants the GIL. If that
//! is in a callback, with a search beneath it, the process aborts.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

/// A callback may never return.
const PATIENCE: Duration = Duration::from_secs(2);

static CALLS: AtomicUsize = AtomicUsize::new(0);
static EXITING: OnceLock<ThreadId> = OnceLock::new();

/// A call that has callbacks.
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

/// Fails once another thread is ending the process, with what ends a thread in silence.
pub(super) fn check() -> PyResult<()> {
    match EXITING.get() {
        Some(&exiting) if exiting != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// For `atexit`.
#[pyfunction]
pub(super) fn end_calls(py: Python<'_>) {
    EXITING.get_or_init(|| thread::current().id());
    let started = Instant::now();
    while CALLS.load(SeqCst) > 0 && started.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
