//! Calls Python functions, such as a user's heuristic, from within a search, and converts boards to tuples
//! for them. A search cannot pass an exception up to its caller, so the exception is stored, and raised once
//! the search has stopped.

use crate::graph::Node;
use crate::solver::{AnyState, HeuristicFn};
use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::exit;
use crate::base::words::quote;
use crate::board::puzzle::Board;
use crate::platform::threads::lock;

/// Holds the first exception of a call. That cancels the search, and is raised in place of the result.
#[derive(Clone, Default)]
pub(super) struct Raised {
    error: Arc<Mutex<Option<PyErr>>>,
    pub cancel: Arc<AtomicBool>,
}

impl Raised {
    /// Returns the value of `result`. If it is an exception, this cancels the search, stores the
    /// exception unless there was an earlier one, and returns `None`.
    pub fn keep<T>(&self, result: PyResult<T>) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        if !self.cancel.swap(true, Relaxed) {
            *lock(&self.error) = Some(error);
        }
        None
    }

    /// Runs `call` and passes its result to [`keep`](Self::keep). Once there has been an exception,
    /// it returns `None` without calling anything.
    pub fn attempt<T>(&self, py: Python<'_>, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.cancel.load(Relaxed) {
            return None;
        }
        // A function written in C does not look for Ctrl-C by itself.
        self.keep(py.check_signals().and_then(|()| exit::check()).and_then(|()| call()))
    }

    /// Lets Python run its signal handlers, on a thread that waits without the GIL.
    pub fn take_signals(&self) {
        Python::try_attach(|py| self.attempt(py, || Ok(())));
    }

    pub fn check(&self) -> PyResult<()> {
        lock(&self.error).take().map_or(Ok(()), Err)
    }

    /// Wraps a Python `function` as a custom heuristic.
    pub fn heuristic(&self, function: Py<PyAny>) -> HeuristicFn {
        let raised = self.clone();
        Arc::new(move |state, target| {
            Python::attach(|py| {
                raised.attempt(py, || {
                    estimate(
                        function.bind(py),
                        &argument(py, state)?,
                        target.map(|target| argument(py, target)).transpose()?,
                    )
                })
            })
            .unwrap_or(0.0)
        })
    }
}

/// Calls the heuristic `function` on `state`, and on any `target`. Fails unless it returns a number that is at least 0.
pub(super) fn estimate<'py>(
    function: &Bound<'py, PyAny>,
    state: &Bound<'py, PyAny>,
    target: Option<Bound<'py, PyAny>>,
) -> PyResult<f64> {
    let answer = target
        .map_or_else(|| function.call1((state,)), |target| function.call1((state, target)))?;
    match answer.extract::<f64>() {
        Ok(number) if number >= 0.0 => Ok(number),
        Err(error) if !error.is_instance_of::<PyTypeError>(state.py()) => Err(error),
        _ => Err(PyValueError::new_err(format!(
            "the heuristic returned {} for {}; it must return a number that is neither negative nor NaN",
            quote(&answer.repr()?.to_string()),
            state.repr()?,
        ))),
    }
}

/// What a heuristic is called with: a node's name, a cell's x and y, or a tuple of a board's tiles.
fn argument<'py>(py: Python<'py>, state: &dyn AnyState) -> PyResult<Bound<'py, PyAny>> {
    match (state as &dyn Any).downcast_ref::<Node>() {
        Some(node) => node.cell().map_or_else(
            || node.to_string().into_bound_py_any(py),
            |cell| cell.into_bound_py_any(py),
        ),
        None => tiles(py, state.typed()).map(Bound::into_any),
    }
}

/// Converts a board to a tuple. The blank becomes 0, a label such as `7` becomes an `int`, and any
/// other label, such as `a` or `07`, stays a string. So does a tile called `0` beside a blank.
fn tiles<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyTuple>> {
    let blank = board.blank();
    let tile = |(cell, label): (usize, &str)| match label.parse::<u64>() {
        _ if Some(cell) == blank => 0.into_bound_py_any(py),
        Ok(number) if label == "0" && blank.is_none() || !label.starts_with(['0', '+']) => {
            number.into_bound_py_any(py)
        }
        _ => label.into_bound_py_any(py),
    };
    PyTuple::new(py, board.labels().enumerate().map(tile).collect::<PyResult<Vec<_>>>()?)
}
