//! Runs the search algorithms on any hashable Python states, for `hopsearch.search`.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::boards::{ADMISSIBLE, to_json};
use super::call;
use super::call::exception;
use super::callback::{Raised, estimate};
use super::exit::Underway;
use crate::algo::search::Search;
use crate::base::error::Error;
use crate::base::problem::{Predecessors, Problem};
use crate::base::report::{Outcome, Report, Stop};
use crate::options::{Opt, Request, values};
use crate::records::schema::versioned;
use crate::records::states::StatesRecord;
use crate::solver::{Algorithm, Choice, DEFAULT_WIDTH, JobContext, whole_moves};

/// A state with more successors than this is refused. The limits are not checked during an
/// expansion, so an endless iterator would otherwise never be stopped.
const MOST_SUCCESSORS: usize = 5_000_000;

type Object<'py> = Bound<'py, PyAny>;

/// Runs a search, and returns its record as JSON and its path, if there is one. `goal` is a goal
/// test if it is callable, and otherwise a state.
#[pyfunction]
pub(super) fn search<'py>(
    start: Object<'py>,
    goal: Object<'py>,
    successors: Object<'py>,
    predecessors: Option<Object<'py>>,
    heuristic: Option<Object<'py>>,
    options: &str,
) -> PyResult<(String, Option<Vec<Object<'py>>>)> {
    let (py, raised, _underway) = (start.py(), &Raised::default(), Underway::begin());
    let request = Request::from_json(options).map_err(exception)?;
    let state_bytes =
        request.get(&Opt::field("state_bytes", values::whole)).map_err(exception)?.unwrap_or(0);
    let goal = if goal.is_callable() {
        Target::Test(goal)
    } else {
        Target::State(State::new(goal, raised)?)
    };
    let space = Space { successors, predecessors, heuristic, goal, state_bytes, raised };
    let start = State::new(start, raised)?;
    let searched = call::solver(py, &request, raised).and_then(|solver| {
        space.search(Search { limits: JobContext::new(&solver).limits() }, &request, start)
    });
    raised.check()?;
    let (algorithm, report) = searched.map_err(exception)?;
    let path = report
        .outcome
        .any_path()
        .map(|path| path.iter().map(|state| state.object.clone()).collect());
    Ok((to_json(&versioned(&StatesRecord::new(algorithm, &report))), path))
}

#[derive(Clone)]
struct State<'a, 'py> {
    object: Object<'py>,
    hash: isize,
    raised: &'a Raised,
}

impl<'a, 'py> State<'a, 'py> {
    fn new(object: Object<'py>, raised: &'a Raised) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object, raised })
    }
}

/// States compare as the keys of a `dict` do: they are the same object, or are equal with equal
/// hashes.
impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || self.raised.keep(self.object.eq(&other.object)) == Some(true))
    }
}

impl Eq for State<'_, '_> {}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

enum Target<'a, 'py> {
    State(State<'a, 'py>),
    Test(Object<'py>),
}

struct Space<'a, 'py> {
    successors: Object<'py>,
    predecessors: Option<Object<'py>>,
    heuristic: Option<Object<'py>>,
    goal: Target<'a, 'py>,
    state_bytes: usize,
    raised: &'a Raised,
}

impl<'a, 'py> Space<'a, 'py> {
    fn search(
        &self,
        mut search: Search,
        request: &Request,
        start: State<'a, 'py>,
    ) -> Result<(Algorithm, Report<State<'a, 'py>>), Error> {
        use Algorithm::*;
        let choice = request.choice()?;
        let algorithm =
            choice.algorithm.unwrap_or(if self.heuristic.is_some() { Astar } else { Bfs });
        Choice { algorithm: Some(algorithm), ..choice }.check("")?;
        let refuse = |why: &str| Err(Error::unsupported(format!("`{algorithm}` {why}")));
        let (is_goal, tuning) = (|state: &State<'a, 'py>| self.is_goal(state), choice.tuning);
        let heuristic = &|state: &State<'a, 'py>| self.guess(state);
        let is_admissible = request.flag(&ADMISSIBLE)?;
        search.limits.has_slow_steps = true;
        let mut report = match (algorithm, &self.heuristic, &self.goal) {
            (Bfs | Bidir | Dfs | Iddfs, Some(_), _) => return refuse("takes no heuristic"),
            (Greedy | Beam, None, _) => return refuse("needs a heuristic"),
            (Bidir, _, Target::State(goal)) if self.predecessors.is_some() => {
                search.bidir(self, start, [goal.clone()])
            }
            (Bidir, ..) => {
                return refuse(
                    "needs a goal that is a state, and either predecessors or reversible=True",
                );
            }
            (Bfs, ..) => search.bfs(self, start, is_goal),
            (Dfs, ..) => search.dfs(self, start, is_goal),
            (Iddfs, ..) => search.iddfs(self, start, is_goal),
            (Astar, ..) => match tuning.overweight() {
                Some(weight) => search.weighted_astar(self, start, is_goal, heuristic, weight),
                None => search.astar(self, start, is_goal, heuristic),
            },
            (Idastar, ..) => self.idastar(search, start, is_admissible),
            (Greedy, ..) => search.greedy(self, start, is_goal, heuristic),
            (Beam, ..) => {
                search.beam(self, start, is_goal, heuristic, tuning.width.unwrap_or(DEFAULT_WIDTH))
            }
            _ => {
                return refuse(
                    "cannot search Python states; use bfs, bidir, astar, idastar, dfs, iddfs, greedy or beam",
                );
            }
        };
        if self.heuristic.is_some() && !is_admissible {
            report = report.without_bounds(1.0);
        }
        Ok((algorithm, report))
    }

    /// Runs IDA*, but stops before an iteration whose bound is infinite. A heuristic may return
    /// infinity, and under that bound IDA* would go round a cycle for ever.
    fn idastar(
        &self,
        mut search: Search,
        start: State<'a, 'py>,
        is_admissible: bool,
    ) -> Report<State<'a, 'py>> {
        let is_unlimited = search.limits.max_depth.is_none();
        search.limits.max_depth.get_or_insert(whole_moves(f64::INFINITY) as usize - 1);
        let heuristic = |state: &State<'a, 'py>| self.guess(state);
        let mut report = search.idastar(self, start, |state| self.is_goal(state), &heuristic);
        if is_unlimited && matches!(report.outcome, Outcome::Stopped { cause: Stop::Depth, .. }) {
            report.outcome = match is_admissible {
                true => Outcome::Unreachable,
                false => Outcome::Stopped { cause: Stop::DeadEnd, lower_bound: 0 },
            };
        }
        report
    }

    fn is_goal(&self, state: &State<'a, 'py>) -> bool {
        match &self.goal {
            Target::State(goal) => goal == state,
            Target::Test(test) => {
                self.raised.attempt(test.py(), || test.call1((&state.object,))?.is_truthy())
                    == Some(true)
            }
        }
    }

    fn guess(&self, state: &State<'a, 'py>) -> u32 {
        let ask = |function: &Object<'py>| {
            self.raised.attempt(function.py(), || estimate(function, &state.object))
        };
        let moves = self.heuristic.as_ref().and_then(ask).map_or(0, whole_moves);
        // IDA* and beam search test for a goal only where the estimate is 0, so a goal must get 0.
        if moves > 0 && self.is_goal(state) { 0 } else { moves }
    }

    fn list(
        &self,
        function: &Object<'py>,
        state: &State<'a, 'py>,
        mut visit: impl FnMut(State<'a, 'py>),
    ) {
        self.raised.attempt(function.py(), || {
            for (listed, next) in function.call1((&state.object,))?.try_iter()?.enumerate() {
                if listed == MOST_SUCCESSORS {
                    return Err(PyValueError::new_err(format!(
                        "a state may have at most {MOST_SUCCESSORS} successors"
                    )));
                }
                visit(State::new(next?, self.raised)?);
            }
            Ok(())
        });
    }
}

impl<'a, 'py> Problem for Space<'a, 'py> {
    type State = State<'a, 'py>;

    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State)) {
        self.list(&self.successors, state, visit);
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.state_bytes
    }
}

impl Predecessors for Space<'_, '_> {
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State)) {
        if let Some(predecessors) = &self.predecessors {
            self.list(predecessors, state, visit);
        }
    }
}
