//! Runs the search algorithms on any hashable Python states, for `hopsearch.search`.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use super::boards::{ADMISSIBLE, CONSISTENT, to_json, within_trace_memory};
use super::call::{self, exception};
use super::callback::{Raised, estimate};
use super::exit::Underway;
use super::space::{Space, State};
use crate::base::error::Error;
use crate::base::words::listed;
use crate::custom::{CustomGoal, CustomInstance};
use crate::engine::Expansion;
use crate::options::table::TRACE;
use crate::options::{Opt, Request, values};
use crate::platform::threads::lock;
use crate::records::schema::versioned;
use crate::records::states::StatesRecord;
use crate::records::step::Step;
use crate::solver::{
    Algorithm, AnyInstance, AnyState, Choice, CustomHeuristic, HeuristicChoice, Solver, StateRef,
};

const STATE_BYTES: Opt<usize> = Opt::field("state_bytes", values::whole);
/// Whether `successors` and `predecessors` list pairs of a state and a cost.
const HAS_COSTS: Opt<()> = Opt::field("has_costs", values::flag);

/// Whether the heuristic is a function of a state and a target.
const TAKES_TARGET: Opt<()> = Opt::field("takes_target", values::flag);

type Object<'py> = Bound<'py, PyAny>;
type Path = Vec<Py<PyAny>>;
/// A step of a trace as JSON, with its state and that one's parent.
type TracedStep = (String, Py<PyAny>, Option<Py<PyAny>>);

/// Runs a search, and returns its record as JSON, its path if there is one, and its trace. `goal` is a
/// goal test if it is callable, and otherwise a state.
#[pyfunction]
pub(super) fn search<'py>(
    start: Object<'py>,
    goal: Object<'py>,
    successors: Py<PyAny>,
    predecessors: Option<Py<PyAny>>,
    heuristic: Option<Py<PyAny>>,
    options: &str,
) -> PyResult<(String, Option<Path>, Vec<TracedStep>)> {
    let (py, raised, _underway) = (start.py(), &Arc::new(Raised::default()), Underway::begin());
    let request = Request::from_json(options).map_err(exception)?;
    let (state_bytes, has_costs) = (
        request.get(&STATE_BYTES).map_err(exception)?,
        request.flag(&HAS_COSTS).map_err(exception)?,
    );
    let goal = match goal.is_callable() {
        true => goal_test(goal.unbind(), Arc::clone(raised)),
        false => CustomGoal::State(State::new(goal, raised)?),
    };
    let is_two_ended = predecessors.is_some() && matches!(goal, CustomGoal::State(_));
    let space =
        Space { successors, predecessors, has_costs, state_bytes: state_bytes.unwrap_or(0) };
    let instance = CustomInstance::new(space, State::new(start, raised)?, goal);
    let instance: &dyn AnyInstance =
        &if is_two_ended { instance.with_predecessors() } else { instance };

    let steps = Mutex::new(Vec::new());
    let watcher = |expansion: Expansion<StateRef>| {
        let (state, parent) =
            (object_of(&*expansion.node.state), expansion.node.parent.as_deref().map(object_of));
        let number = lock(&steps).len() as u64 + 1;
        lock(&steps).push((to_json(&Step::unnamed(number, &expansion)), state, parent));
    };
    let searched = call::solver(py, &request, raised).and_then(|solver| {
        let solver = equipped(solver, &request, heuristic, raised, is_two_ended)?;
        within_trace_memory(
            solver,
            |solver| instance.solve(solver, request.flag(&TRACE)?.then_some(&watcher)),
            |result| (result.stats.expanded, &mut result.reason),
        )
    });
    raised.check()?;
    let result = searched.map_err(exception)?;
    let path = result
        .outcome
        .any_path()
        .map(|path| path.iter().map(|state| object_of(&**state)).collect());
    Ok((to_json(&versioned(&StatesRecord::new(&result))), path, std::mem::take(&mut lock(&steps))))
}

fn object_of(state: &dyn AnyState) -> Py<PyAny> {
    CustomInstance::<Space>::typed(state).clone().object
}

fn goal_test(test: Py<PyAny>, raised: Arc<Raised>) -> CustomGoal<State> {
    CustomGoal::Test(Arc::new(move |state| {
        Python::attach(|py| {
            raised.attempt(py, || test.bind(py).call1((&state.object,))?.is_truthy())
        }) == Some(true)
    }))
}

/// `solver`, with the request's choice of algorithm and the caller's heuristic. Every search must stay
/// on the calling thread, which holds the global interpreter lock.
fn equipped(
    mut solver: Solver,
    request: &Request,
    heuristic: Option<Py<PyAny>>,
    raised: &Arc<Raised>,
    is_two_ended: bool,
) -> Result<Solver, Error> {
    use Algorithm::*;
    const ABLE: [Algorithm; 13] =
        [Bfs, Bidir, Ucs, BidirUcs, Astar, Idastar, Dfs, Iddfs, Greedy, Beam, Mm, Nbs, Baestar];
    let (choice, has_heuristic) = (request.choice()?, heuristic.is_some());
    let blind = if request.flag(&HAS_COSTS)? { Ucs } else { Bfs };
    let algorithm = choice.algorithm.unwrap_or(if has_heuristic { Astar } else { blind });
    let refuse = |why: &str| Err(Error::unsupported(format!("`{algorithm}` {why}")));
    if !ABLE.contains(&algorithm) {
        return refuse(&format!("cannot search Python states; use {}", listed(ABLE, "or")));
    } else if has_heuristic && !algorithm.is_informed() {
        return refuse("takes no heuristic");
    } else if !has_heuristic && matches!(algorithm, Greedy | Beam) {
        return refuse("needs a heuristic");
    } else if algorithm.is_two_ended() && !is_two_ended {
        return refuse("needs a goal that is a state, and either predecessors or reversible=True");
    }

    let raised = Arc::clone(raised);
    solver.custom_heuristics = vec![Arc::new(move |state, target| {
        let state = &CustomInstance::<Space>::typed(state).object;
        let ask = |function: &Py<PyAny>| {
            Python::attach(|py| {
                raised.attempt(py, || {
                    estimate(
                        function.bind(py),
                        state.bind(py),
                        target.map(|target| object_of(target).into_bound(py)),
                    )
                })
            })
        };
        heuristic.as_ref().and_then(ask).unwrap_or(0.0)
    })];
    let is_consistent = !has_heuristic || request.flag(&CONSISTENT)?;
    let custom = CustomHeuristic {
        number: 0,
        name: "yours",
        is_admissible: is_consistent || request.flag(&ADMISSIBLE)?,
        is_consistent,
        takes_target: request.flag(&TAKES_TARGET)? || !has_heuristic && algorithm.is_two_ended(),
    };
    let heuristic = algorithm.is_informed().then_some(HeuristicChoice::Custom(custom));
    solver.choice = Choice { algorithm: Some(algorithm), heuristic, ..choice };
    solver.limits.has_slow_steps = true;
    Ok(solver)
}
