//! Runs the Python package's functions on puzzle boards, with options and results as JSON: `solve`, `audit`
//! (check a heuristic against the true distances), `census` (count the states at each depth), `generate`
//! (make random starts), `check` (grade answers) and `compare` (time several algorithms).

use std::cell::Cell;
use std::ffi::OsString;
use std::sync::Mutex;

use pyo3::prelude::*;
use serde::Serialize;

use super::call;
use super::call::exception;
use super::callback::Raised;
use super::domains;
use super::exit::Underway;
use super::results;
use crate::base::error::Error;
use crate::base::named::kept_name;
use crate::engine::Expansion;
use crate::options::table::{ALL, GOAL, LIMIT, MOVES, THREADS, TRACE, options_of};
use crate::options::{Opt, Request, values};
use crate::platform::threads::lock;
use crate::records::census::CensusRecord;
use crate::records::schema::versioned;
use crate::records::search::Record;
use crate::records::step::Step;
use crate::solver::{Choice, CustomHeuristic, DomainRef, HeuristicChoice, Solver, StateRef};
use crate::tasks::audit::audit;
use crate::tasks::compare::{Comparison, DEFAULT_TIMEOUT, Grouping, ResultTable};
use crate::tasks::failure::Failure;
use crate::tasks::generate::generate;
use crate::tasks::grade::Grader;
use crate::tasks::solve::solve;
use crate::text::read_options::Tag;
use crate::text::sheet::SheetRow;

/// Roughly the bytes that one step of a trace takes once it is a Python dict.
const STEP_BYTES: u64 = 1_000;

/// The caller's promise that its heuristics never overestimate.
pub(super) const ADMISSIBLE: Opt<()> = Opt::field("admissible", values::flag);
/// The promise that they are consistent, which includes the other.
pub(super) const CONSISTENT: Opt<()> = Opt::field("consistent", values::flag);
/// The start boards that `compare` is given, if `IS_MANY` is set.
const BOARDS: Opt<String> = Opt::field("boards", values::text);
/// The goal of each of those, if they have their own.
const GOALS: Opt<String> = Opt::field("goals", values::text);
const IS_MANY: Opt<()> = Opt::field("is_many", values::flag);

/// Runs the named task, and returns its result as JSON. `heuristics` are the caller's custom
/// heuristics, each a name, a function, and whether it takes a target.
#[pyfunction]
pub(super) fn run(
    py: Python<'_>,
    task: &str,
    options: &str,
    heuristics: Vec<(String, Py<PyAny>, bool)>,
) -> PyResult<String> {
    let (raised, _underway) = (Raised::default(), (!heuristics.is_empty()).then(Underway::begin));
    let request = Request::from_json(options).map_err(exception)?;
    let domain = domains::open(py, &request)?;
    let result = Task::new(py, request, domain, heuristics, &raised)
        .map_err(Failure::from)
        .and_then(|call| {
            let threads = || call.request.get(&THREADS);
            match task {
                // A custom heuristic expects to be called on the caller's thread, and these two
                // tasks need no other thread.
                "solve" if !call.custom.is_empty() && !call.request.flag(&ALL)? => call.solve(),
                "audit" if !call.custom.is_empty() => call.audit(),
                "solve" => call::in_pool(py, threads()?, &raised, || call.solve()),
                "audit" => call::in_pool(py, None, &raised, || call.audit()),
                "census" => call::in_pool(py, threads()?, &raised, || call.census()),
                "generate" => call::in_pool(py, threads()?, &raised, || call.generate()),
                "check" => call::in_pool(py, threads()?, &raised, || call.check()),
                // `compare` makes its own thread pool for each built-in method.
                "compare" => py.detach(|| call.compare()),
                _ => Err(Error::input(format!("there is no task `{task}`")).into()),
            }
        });
    raised.check()?;
    result.map_err(exception)
}

/// Whether `text` is one board of the puzzle.
#[pyfunction]
pub(super) fn is_board(py: Python<'_>, options: &str, text: &str) -> PyResult<bool> {
    let domain = domains::open(py, &Request::from_json(options).map_err(exception)?)?;
    Ok(domain.with_start(Some(text)).is_ok())
}

/// The names of the shared options of `task`, each with its default. A test checks that the keyword
/// arguments of the Python functions match them.
#[pyfunction]
pub(super) fn options(task: &str) -> Vec<(&'static str, Option<&'static str>)> {
    options_of(task).map(|spec| (spec.name, spec.default)).collect()
}

struct Task {
    request: Request,
    domain: DomainRef,
    solver: Solver,
    custom: Vec<CustomHeuristic>,
}

impl Task {
    fn new(
        py: Python<'_>,
        request: Request,
        domain: DomainRef,
        heuristics: Vec<(String, Py<PyAny>, bool)>,
        raised: &Raised,
    ) -> Result<Self, Error> {
        let is_consistent = request.flag(&CONSISTENT)?;
        let is_admissible = is_consistent || request.flag(&ADMISSIBLE)?;
        let adopt = |(number, (name, function, takes_target)): (usize, (String, _, _))| {
            (
                CustomHeuristic {
                    number,
                    name: kept_name(&name),
                    is_admissible,
                    is_consistent,
                    takes_target,
                },
                raised.heuristic(function),
            )
        };
        let (custom, functions) = heuristics.into_iter().enumerate().map(adopt).unzip();
        let mut solver = call::solver(py, &request, raised)?;
        solver.custom_heuristics = functions;
        Ok(Self { domain, request, solver, custom })
    }

    fn chosen(&self) -> Result<Solver, Error> {
        let choice = self.request.choice()?;
        let custom = self.custom.first().copied().map(HeuristicChoice::Custom);
        Ok(self.solver.choosing(Choice { heuristic: custom.or(choice.heuristic), ..choice }))
    }

    fn solve(&self) -> Result<String, Failure> {
        #[derive(Serialize)]
        struct Solved<'a> {
            #[serde(flatten)]
            record: &'a Record,
            #[serde(skip_serializing_if = "Option::is_none")]
            listed: Option<Vec<Vec<String>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            trace: Option<&'a [Step]>,
        }
        let (request, steps) = (&self.request, Mutex::new(Vec::new()));
        let (solver, is_traced) = (self.chosen()?, request.flag(&TRACE)?);
        let watcher = |expansion: Expansion<StateRef>| {
            let mut steps = lock(&steps);
            let step = Step::new(steps.len() as u64 + 1, expansion);
            steps.push(step);
        };
        let options = request.solve_options(&*self.domain)?;
        let limit = request.get(&LIMIT)?.unwrap_or(usize::MAX);
        let (instance, is_cut_short) = (request.instance(&*self.domain)?, Cell::new(false));
        let search =
            |solver: &Solver| solve(solver, instance, options, is_traced.then_some(&watcher));
        let searched = within_trace_memory(solver.clone(), search, |searched| {
            (searched.record.expanded, &mut searched.record.reason)
        })?;
        let list = |_| searched.list(&solver, &is_cut_short).take(limit).collect();
        let (listed, steps) = (searched.record.solutions.map(list).transpose()?, lock(&steps));
        Ok(to_json(&versioned(&Solved {
            record: &searched.record,
            listed,
            trace: is_traced.then_some(&steps),
        })))
    }

    fn audit(&self) -> Result<String, Failure> {
        let (solver, sample) =
            (self.chosen()?, self.domain.with_goal(self.request.get(&GOAL)?.as_deref())?);
        Ok(to_json(&versioned(&audit(&solver, &*sample)?)))
    }

    fn census(&self) -> Result<String, Failure> {
        let instance = self.domain.with_start(self.request.start(&*self.domain)?.as_deref())?;
        let solver = self.chosen()?;
        let census = crate::solver::census(&*instance.job(&solver)?)?;
        Ok(to_json(&versioned(&CensusRecord::new(&*instance, &census))))
    }

    fn generate(&self) -> Result<String, Failure> {
        let options = self.request.generate_options()?;
        let worksheet = generate(&self.solver, &*self.domain, &options)?;
        let records: Vec<_> = worksheet.records().collect();
        let warning = worksheet.check_complete().err().map(|failure| failure.to_string());
        Ok(to_json(&(Vec::from_iter(records.iter().map(versioned)), warning)))
    }

    fn check(&self) -> Result<String, Failure> {
        let options = self.request.grade_options(self.domain.clone())?;
        options.instance(None, None)?;
        let moves = self.request.get_or_default(&MOVES)?;
        let answer = SheetRow::of(moves);
        Ok(to_json(&versioned(&Grader::new(&self.solver, &options, None).grade(&answer)?)))
    }

    fn compare(&self) -> Result<String, Failure> {
        let (request, grouping) = (&self.request, self.request.grouping()?);
        let mut options = request.compare_options()?;
        options.heuristics.extend(self.custom.iter().copied().map(HeuristicChoice::Custom));
        let solver =
            self.solver.limited(|limits| limits.timeout = limits.timeout.or(Some(DEFAULT_TIMEOUT)));
        let goal = request.get(&GOAL)?;
        let read = |(start, number): (&OsString, usize)| {
            let own =
                request.texts(&GOALS.spec)?.get(number - 1).map(|goal| goal.to_string_lossy());
            let instance = self
                .domain
                .instance(Some(&start.to_string_lossy()), goal.as_deref().or(own.as_deref()));
            instance.map_err(|error| error.within(&format!("in board {number}")))
        };
        let instances = match request.flag(&IS_MANY)? {
            true => {
                request.texts(&BOARDS.spec)?.iter().zip(1..).map(read).collect::<Result<_, _>>()?
            }
            false => vec![request.instance(&*self.domain)?],
        };
        let comparison = Comparison::new(&solver, &options)?;
        let (mut results, mut runs) = (ResultTable::default(), Vec::new());
        for instance in &instances {
            solver.check_cancelled()?;
            let compared = comparison
                .run(&**instance, &Tag::default())
                .map_err(|failure| self.blame(failure))?;
            compared.add_to(&mut results);
            runs.extend(compared.rows.into_iter().filter(|_| grouping == Grouping::Runs));
        }
        Ok(results::to_json(
            request,
            (&results, &runs),
            grouping,
            options.warning().into_iter().collect(),
        )?)
    }

    /// Turns a wrong answer into an input error if a custom heuristic was declared admissible. When
    /// methods disagree, that declaration is more likely to be wrong than the engine.
    fn blame(&self, failure: Failure) -> Failure {
        match failure {
            Failure::WrongAnswer(fault)
                if self.custom.iter().any(|custom| custom.is_admissible) =>
            {
                Error::input(format!(
                    "{fault}; a heuristic that was called admissible is not, as `audit` will show"
                ))
                .into()
            }
            other => other,
        }
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record has only text for keys")
}

/// Runs `search`. If it is traced, it is stopped before its steps would fill the memory. `ending` finds the
/// result's count of expansions, and the reason that it gives for a stop.
pub(super) fn within_trace_memory<T, E>(
    mut solver: Solver,
    search: impl FnOnce(&Solver) -> Result<T, E>,
    ending: impl FnOnce(&mut T) -> (u64, &mut Option<String>),
) -> Result<T, E> {
    let most = solver
        .limits
        .max_memory
        .filter(|_| solver.choice.tuning.is_traced)
        .map(|bytes| bytes / STEP_BYTES);
    solver.limits = solver.limits.within(most);
    let mut result = search(&solver)?;
    if let (expanded, Some(reason)) = ending(&mut result)
        && Some(expanded) == most
    {
        *reason = "the trace would not fit the memory limit".into();
    }
    Ok(result)
}
