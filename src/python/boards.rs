//! The tasks on boards.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use serde::Serialize;

use super::call;
use super::call::exception;
use super::callback::{Raised, kept_name};
use super::exit::Underway;
use super::process::Process;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic;
use crate::board::text::Puzzle;
use crate::cli::options;
use crate::engine::Expansion;
use crate::platform::threads::lock;
use crate::records::census::CensusRecord;
use crate::records::schema::versioned;
use crate::records::search::Record;
use crate::records::step::Step;
use crate::records::table::Table;
use crate::records::{measurement, summary};
use crate::request::Request;
use crate::solver::{Choice, CustomHeuristic, HeuristicChoice, InstanceRef, Solver, StateRef};
use crate::tasks::audit::audit;
use crate::tasks::compare::{CompareOptions, Comparison, DEFAULT_TIMEOUT, MAX_REPEATS};
use crate::tasks::failure::Failure;
use crate::tasks::generate::generate;
use crate::tasks::grade::Grader;
use crate::tasks::measure::Repeats;
use crate::tasks::solve::{SolveOptions, solve};
use crate::text::read_options::Tag;
use crate::text::sheet::SheetRow;

/// About what a step of a trace takes by the time that it is a Python dict.
const STEP_BYTES: u64 = 1_000;

/// Does the task of this name. `file` is the puzzle's, and `heuristics` are the user's own, with their names.
#[pyfunction]
pub(super) fn run(
    py: Python<'_>,
    task: &str,
    options: &str,
    file: Option<&[u8]>,
    heuristics: Vec<(String, Py<PyAny>)>,
) -> PyResult<String> {
    let (raised, _underway) = (Raised::default(), (!heuristics.is_empty()).then(Underway::begin));
    let result =
        Task::new(py, options, file, heuristics, &raised).map_err(Failure::from).and_then(|call| {
            let threads = || call.request.parsed("threads", options::thread_count);
            match task {
                // Python code expects to be called on its own thread, and nothing here needs another.
                "solve" if !call.own.is_empty() && !call.request.flag("all")? => call.solve(),
                "audit" if !call.own.is_empty() => call.audit(),
                "solve" => call::in_pool(py, threads()?, &raised, || call.solve()),
                "audit" => call::in_pool(py, None, &raised, || call.audit()),
                "census" => call::in_pool(py, threads()?, &raised, || call.census()),
                "generate" => call::in_pool(py, threads()?, &raised, || call.generate()),
                "check" => call::in_pool(py, threads()?, &raised, || call.check()),
                // Each built-in method gets a pool of its own there.
                "compare" => py.detach(|| call.compare()),
                _ => Err(Error::input(format!("there is no task `{task}`")).into()),
            }
        });
    raised.check()?;
    result.map_err(exception)
}

/// Whether `text` is one board of the puzzle.
#[pyfunction]
pub(super) fn is_board(options: &str, file: Option<&[u8]>, text: &str) -> PyResult<bool> {
    let puzzle = Request::parse(options).and_then(|request| request.puzzle(file));
    Ok(puzzle.map_err(exception)?.board(text).is_ok())
}

struct Task {
    request: Request,
    puzzle: Puzzle,
    solver: Solver,
    own: Vec<CustomHeuristic>,
}

impl Task {
    fn new(
        py: Python<'_>,
        options: &str,
        file: Option<&[u8]>,
        heuristics: Vec<(String, Py<PyAny>)>,
        raised: &Raised,
    ) -> Result<Self, Error> {
        let request = Request::parse(options)?;
        let is_admissible = request.flag("admissible")?;
        let adopt = |(number, (name, function)): (usize, (String, _))| {
            (
                CustomHeuristic { number, name: kept_name(py, &name), is_admissible },
                raised.guess(function),
            )
        };
        let (own, guesses) = heuristics.into_iter().enumerate().map(adopt).unzip();
        let solver = Process::with(py, |process| process.solver.clone());
        let mut search = call::limits(py, &request, raised)?;
        // What earlier calls loaded does not count against this one.
        search.limits.max_memory =
            search.limits.max_memory.map(|bytes| bytes.saturating_add(solver.tables.bytes()));
        let mut solver = solver.limits(search).simd(!request.flag("no_simd")?);
        solver.custom_heuristics = guesses;
        let solver =
            request.get::<String>("cache_dir")?.into_iter().fold(solver, Solver::cache_dir);
        Ok(Self { puzzle: request.puzzle(file)?, request, solver, own })
    }

    fn chosen(&self) -> Result<Solver, Error> {
        let choice = self.request.choice()?;
        let custom = self.own.first().copied().map(HeuristicChoice::Custom);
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
        let (mut solver, is_traced) = (self.chosen()?, request.flag("trace")?);
        let most = solver.limits.max_memory.filter(|_| is_traced).map(|bytes| bytes / STEP_BYTES);
        solver.limits = solver.limits.within(most);
        let watcher = |expansion: Expansion<StateRef>| {
            let mut steps = lock(&steps);
            let step = Step::new(steps.len() as u64 + 1, expansion);
            steps.push(step);
        };
        let options = SolveOptions { all: request.flag("all")?, notation: request.notation()? };
        let limit = request.get("limit")?.unwrap_or(usize::MAX);
        let (mut searched, is_cut_short) = (
            solve(
                &solver,
                Arc::new(request.instance(&self.puzzle)?),
                options,
                is_traced.then_some(&watcher),
            )?,
            Cell::new(false),
        );
        if searched.record.stop == Some(Stop::Expansions) && Some(searched.record.expanded) == most
        {
            searched.record.reason = Some("the trace would not fit the memory limit".into());
        }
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
            (self.chosen()?, self.puzzle.sample(self.request.goal()?.as_deref())?);
        Ok(to_json(&versioned(&audit(&solver, &sample)?)))
    }

    fn census(&self) -> Result<String, Failure> {
        let start = self.request.start(&self.puzzle)?;
        let start = start.map_or_else(|| self.puzzle.origin(), |text| self.puzzle.board(&text))?;
        let (solver, instance): (_, InstanceRef) =
            (self.chosen()?, Arc::new(BoardInstance::at(start)));
        let census = crate::solver::census(&*instance.job(&solver)?)?;
        Ok(to_json(&versioned(&CensusRecord::new(&*instance, &census))))
    }

    fn generate(&self) -> Result<String, Failure> {
        let options = self.request.generate_options()?;
        let worksheet = generate(&self.solver, &self.puzzle, &options)?;
        let records: Vec<_> = worksheet.records().collect();
        let warning = worksheet.check_complete().err().map(|failure| failure.to_string());
        Ok(to_json(&(Vec::from_iter(records.iter().map(versioned)), warning)))
    }

    fn check(&self) -> Result<String, Failure> {
        let options = self.request.grade_options(&self.puzzle)?;
        options.instance(None, None)?;
        let moves = self.request.get("moves")?.unwrap_or_default();
        let answer = SheetRow { name: "answer".into(), moves, ..SheetRow::default() };
        Ok(to_json(&versioned(&Grader::new(&self.solver, &options, None).grade(&answer)?)))
    }

    fn compare(&self) -> Result<String, Failure> {
        let (request, options) = (&self.request, self.compare_options()?);
        let solver =
            self.solver.limited(|limits| limits.timeout = limits.timeout.or(Some(DEFAULT_TIMEOUT)));
        let (starts, goal) = (request.list::<String>("boards")?, request.goal()?);
        let read = |(start, number): (&String, usize)| {
            let instance = self.puzzle.board_instance(Some(start), goal.as_deref());
            instance.map_err(|error| error.within(&format!("in board {number}")))
        };
        let instances = match request.flag("is_many")? {
            true => starts.iter().zip(1..).map(read).collect::<Result<_, _>>()?,
            false => vec![request.instance(&self.puzzle)?],
        };
        let (mut comparison, mut runs) = (Comparison::new(&solver, &options)?, Vec::new());
        let (by_length, summary) = (request.flag("by_length")?, request.flag("summary")?);
        for instance in &instances {
            solver.check_cancelled()?;
            let compared =
                comparison.add(instance, Tag::default()).map_err(|failure| self.blame(failure))?;
            runs.extend(compared.rows.into_iter().filter(|_| !by_length && !summary));
        }
        let summaries =
            if by_length { comparison.results.by_length() } else { comparison.results.summary() };
        Ok(match by_length || summary {
            true => rows_and_table(&summaries, &summary::shown(&summaries)),
            false if instances.len() > 1 => rows_and_table(&runs, &summary::shown(&summaries)),
            false => rows_and_table(&runs, &measurement::shown(&runs)),
        })
    }

    fn compare_options(&self) -> Result<CompareOptions, Error> {
        let request = &self.request;
        let repeats =
            |name, least| request.parsed(name, |text| options::in_range(text, least, MAX_REPEATS));
        Ok(CompareOptions {
            algorithms: request.algorithms()?,
            heuristics: request
                .parsed_list("heuristic", |name| {
                    name.parse::<BoardHeuristic>()
                        .map(Into::into)
                        .map_err(|error| error.to_string())
                })?
                .into_iter()
                .chain(self.own.iter().copied().map(HeuristicChoice::Custom))
                .collect(),
            threads: request.parsed_list("threads", options::thread_count)?,
            weights: request.parsed_list("weight", options::weight)?,
            widths: request.parsed_list("width", options::width)?,
            tuning: request.textbook()?,
            repeats: Repeats {
                warmup: repeats("warmup", 0)?.unwrap_or(Repeats::USUAL.warmup),
                runs: repeats("runs", 1)?.unwrap_or(Repeats::USUAL.runs),
            },
            notation: request.notation()?,
        })
    }

    /// Where methods disagree, a promise of the user's is the likelier fault.
    fn blame(&self, failure: Failure) -> Failure {
        match failure {
            Failure::WrongAnswer(fault) if self.own.iter().any(|own| own.is_admissible) => {
                Error::input(format!(
                    "{fault}; a heuristic that was called admissible is not, as `audit` will show"
                ))
                .into()
            }
            other => other,
        }
    }
}

fn rows_and_table(rows: &[impl Serialize], table: &Table) -> String {
    let headings = Vec::from_iter(table.columns.iter().map(|column| column.heading()));
    let rows = Vec::from_iter(rows.iter().map(versioned));

    to_json(&(rows, headings, &table.rows))
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record has only text for keys")
}
