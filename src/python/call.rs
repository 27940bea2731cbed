//! Sets up one call from Python: its limits, its thread pool, and its handling of Ctrl-C and errors.

use std::sync::Arc;

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use super::callback::Raised;
use super::process::Process;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::engine::Limits;
use crate::options::Request;
use crate::options::table::MAX_MEMORY;
use crate::platform::threads;
use crate::solver::Solver;
use crate::tasks::failure::Failure;

/// Returns the process's shared solver, with the limits of `request`. An exception in a callback
/// stops its searches.
pub(super) fn solver(py: Python<'_>, request: &Request, raised: &Raised) -> Result<Solver, Error> {
    let (mut solver, memory) =
        Process::with(py, |process| (process.solver.clone(), process.memory()));
    let signalled = raised.clone();
    solver.limits = Limits {
        while_waiting: Some(Arc::new(move || signalled.take_signals())),
        // The tables that earlier calls loaded do not count against this one.
        max_memory: Some(
            memory.limit(request.get(&MAX_MEMORY)?).saturating_add(solver.tables.bytes()),
        ),
        cancel: Some(Arc::clone(&raised.cancel)),
        ..Limits::default()
    };
    request.configure(solver)
}

/// Runs `work` in a pool of `threads` threads. The calling thread waits with Python's global
/// interpreter lock (GIL) released, and watches for Ctrl-C.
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
        Failure::Refused(Error { is_too_large: true, .. }) => {
            PyMemoryError::new_err(failure.to_string())
        }
        Failure::Refused(_) => PyValueError::new_err(failure.to_string()),
        Failure::Stopped(Stop::Memory, _) => PyMemoryError::new_err(failure.to_string()),
        _ => PyRuntimeError::new_err(failure.to_string()),
    }
}
