//! One call from Python: its limits, its threads, and Ctrl-C.

use std::sync::Arc;

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use super::callback::Raised;
use super::process::Process;
use crate::algo::search::Search;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::cli::options;
use crate::engine::Limits;
use crate::platform::threads;
use crate::request::Request;
use crate::tasks::failure::Failure;

/// The limits of `request`, under which an exception stops the search.
pub(super) fn limits(py: Python<'_>, request: &Request, raised: &Raised) -> Result<Search, Error> {
    let asked = request.parsed("max_memory", options::size)?;
    let signalled = raised.clone();
    let limits = Limits {
        while_waiting: Some(Arc::new(move || signalled.take_signals())),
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
    let result = py.detach(|| threads::run_in(&pool, &|| raised.take_signals(), work));
    Process::with(py, |process| process.give_back(threads, pool));
    result
}

pub(super) fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    match failure {
        Failure::Refused(_) => PyValueError::new_err(failure.to_string()),
        Failure::Stopped(Stop::Memory, _) => PyMemoryError::new_err(failure.to_string()),
        _ => PyRuntimeError::new_err(failure.to_string()),
    }
}
