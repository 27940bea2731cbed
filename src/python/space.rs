//! Adapts a state space that is defined in Python, so that the Rust searches can run on it as a [`Domain`] (a
//! problem that a user has defined). A state is any hashable Python object, and the user's Python functions
//! list its successors or predecessors, with or without costs.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::callback::Raised;
use crate::base::cost::{Cost, CostModel};
use crate::base::problem::{Predecessors, Problem};
use crate::base::weighted::ticks;
use crate::base::words::quote;
use crate::custom::Domain;

/// A state with more successors than this is refused. The limits are not checked during an
/// expansion, so an endless iterator would otherwise never be stopped.
const MOST_SUCCESSORS: usize = 5_000_000;

/// Any hashable Python object.
pub(super) struct State {
    pub object: Py<PyAny>,
    hash: isize,
    raised: Arc<Raised>,
}

impl State {
    pub fn new(object: Bound<'_, PyAny>, raised: &Arc<Raised>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind(), raised: Arc::clone(raised) })
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            object: Python::attach(|py| self.object.clone_ref(py)),
            hash: self.hash,
            raised: Arc::clone(&self.raised),
        }
    }
}

/// States compare as the keys of a `dict` do: they are the same object, or are equal with equal hashes.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let is_equal =
            |py: Python<'_>| self.raised.keep(self.object.bind(py).eq(&other.object)) == Some(true);
        self.hash == other.hash && (self.object.is(&other.object) || Python::attach(is_equal))
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

pub(super) struct Space {
    pub successors: Py<PyAny>,
    pub predecessors: Option<Py<PyAny>>,
    /// Whether those functions list pairs of a state and a cost, and not only states.
    pub has_costs: bool,
    pub state_bytes: usize,
}

impl Space {
    /// Calls `function` on `state`, and visits each state that it lists, with the cost of the move.
    fn list(&self, function: &Py<PyAny>, state: &State, visit: &mut dyn FnMut(State, f64)) {
        let mut list = |py: Python<'_>| {
            for (listed, item) in function.bind(py).call1((&state.object,))?.try_iter()?.enumerate()
            {
                if listed == MOST_SUCCESSORS {
                    return Err(PyValueError::new_err(format!(
                        "a state may have at most {MOST_SUCCESSORS} successors"
                    )));
                }
                let (next, cost) =
                    if self.has_costs { with_cost(state, &item?)? } else { (item?, 1.0) };
                visit(State::new(next, &state.raised)?, cost);
            }
            Ok(())
        };
        Python::attach(|py| state.raised.attempt(py, || list(py)));
    }
}

/// Splits a `pair` into a neighbour of `state` and a cost. Fails unless the cost is a number from 0 up.
fn with_cost<'py>(state: &State, pair: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, f64)> {
    let (next, cost): (Bound<'py, PyAny>, Bound<'py, PyAny>) = pair.extract()?;
    match cost.extract::<f64>() {
        Ok(number) if (0.0..f64::INFINITY).contains(&number) => Ok((next, number)),
        Err(error) if !error.is_instance_of::<PyTypeError>(pair.py()) => Err(error),
        _ => Err(PyValueError::new_err(format!(
            "the move between {} and {} costs {}; a cost must be a finite number from 0 up",
            state.object.bind(pair.py()).repr()?,
            next.repr()?,
            quote(&cost.repr()?.to_string()),
        ))),
    }
}

impl Problem for Space {
    type State = State;

    fn successors(&self, state: &State, mut visit: impl FnMut(State)) {
        self.list(&self.successors, state, &mut |next, _| visit(next));
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.state_bytes
    }

    fn cost_model(&self, start: &State) -> CostModel {
        if !self.has_costs {
            return CostModel::UNIT;
        }
        let mut samples = Vec::new();
        self.list(&self.successors, start, &mut |_, cost| samples.push(cost));
        CostModel::fitting(samples.into_iter())
    }

    fn successors_with_costs(
        &self,
        state: &State,
        costs: CostModel,
        mut visit: impl FnMut(State, Cost),
    ) {
        self.list(&self.successors, state, &mut |next, cost| visit(next, ticks(cost, costs)));
    }
}

impl Predecessors for Space {
    fn predecessors(&self, state: &State, mut visit: impl FnMut(State)) {
        self.predecessors_with_costs(state, CostModel::UNIT, |before, _| visit(before));
    }

    fn predecessors_with_costs(
        &self,
        state: &State,
        costs: CostModel,
        mut visit: impl FnMut(State, Cost),
    ) {
        if let Some(predecessors) = &self.predecessors {
            self.list(predecessors, state, &mut |before, cost| visit(before, ticks(cost, costs)));
        }
    }
}

impl Domain for Space {
    fn name(&self) -> &str {
        "your state space"
    }

    fn write_state(&self, state: &State) -> String {
        Python::attach(|py| {
            state.raised.attempt(py, || Ok(state.object.bind(py).repr()?.to_string()))
        })
        .unwrap_or_default()
    }

    /// A move is named here by its result. The Python package looks up the names that `actions` gives.
    fn name_move(&self, _: &State, to: &State) -> String {
        self.write_state(to)
    }
}
