//! One call from Python: its limits, its threads, and Ctrl-C.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use super::callback::Raised;
use super::process::Process;
use crate::algo::search::Search;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::cli::options;
use crate::engine::Limits;
use crate::request::Request;
use crate::tasks::failure::Failure;

/// How often a waiting caller lets Python run its signal handlers.
const SIGNALS_EVERY: Duration = Duration::from_millis(50);

/// The limits of `request`, under which an exception stops the search.
pub(super) fn limits(py: Python<'_>, request: &Request, raised: &Raised) -> Result<Search, Error> {
    let asked = request.parsed("max_memory", options::size)?;
    let limits = Limits {
        max_memory: Some(Process::with(py, Process::memory).limit(asked)),
        timeout: request.parsed("timeout", options::duration)?,
        max_depth: request.get("max_depth")?,
        max_expanded: request.get("max_expanded")?,
        cancel: Some(Arc::clone(&raised.cancel)),
        ..Limits::default()
    };
    Ok(Search { limits })
}

/// Does `work` in a pool of so many `threads`, while this one waits without the GIL.
pub(super) fn in_pool<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    raised: &Raised,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let pool = Process::with(py, |process| process.take_pool(threads))?;
    let result = py.detach(|| {
        let (send, done) = sync_channel(1);
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(send.send(work())));
            loop {
                match done.recv_timeout(SIGNALS_EVERY) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| raised.keep(py.check_signals()))
                    }
                    ended => return ended,
                };
            }
        })
    });
    Process::with(py, |process| process.give_back(threads, pool));
    result.expect("the scope passes a panic on")
}

pub(super) fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    match failure {
        Failure::Refused(_) => PyValueError::new_err(failure.to_string()),
        Failure::Stopped(Stop::Memory, _) => PyMemoryError::new_err(failure.to_string()),
        _ => PyRuntimeError::new_err(failure.to_string()),
    }
}
