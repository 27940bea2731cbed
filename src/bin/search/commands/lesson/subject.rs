//! The boards that the pictures are about: the user's, and the standard ones.

use anyhow::{Context, Result};
use hopsearch::{Algorithm, Board, BoardHeuristic, Census, Notation, Outcome, Puzzle, Solution};

use super::lab::{self, Lab};
use crate::input::{self, Task};
use crate::output::record::verified_moves;
use crate::runtime;

/// Enough to find levels that are wide enough for threads, in a fraction of a second.
const SURVEYED_STATES: u64 = 1_000_000;

/// A board, and what a first look at it found. That decides which pictures can use it.
pub struct Subject {
    pub task: Task,
    pub solution: Solution,
    /// The names of the solution's moves, if there is one.
    pub moves: Vec<String>,
    /// The boards at each depth from the start, as far as they were counted.
    pub survey: Census<Board>,
}

/// The boards that stand in for the user's.
pub struct Standards {
    pub small_grid: Subject,
    pub ring: Subject,
    pub large_grid: Subject,
}

impl Standards {
    pub fn study(lab: &Lab) -> Result<Self> {
        Ok(Self {
            small_grid: Subject::standard(lab, "sliding", None)?,
            ring: Subject::standard(lab, "grasshopper", None)?,
            // Far beyond breadth-first search, and well within the time limit for IDA*.
            large_grid: Subject::standard(
                lab,
                "sliding",
                Some("9 7 0 11/2 4 8 13/1 5 14 3/10 12 15 6"),
            )?,
        })
    }
}

impl Subject {
    /// The user's board, which may be unsolvable or too hard.
    pub fn study(lab: &Lab, task: Task) -> Result<Self> {
        let solution = lab.patient().solve(&task.start, &task.goal)?;
        Self::survey(lab, task, solution)
    }

    /// Solves on one thread and without tables, which gives the same path on every page.
    fn standard(lab: &Lab, puzzle: &str, start: Option<&str>) -> Result<Self> {
        let puzzle: Puzzle = puzzle.parse()?;
        let start = input::start(&puzzle, start)?;
        let task = Task { goal: puzzle.goal(&start, None)?, start };
        let solver =
            lab::serial(Algorithm::Idastar, BoardHeuristic::Distance).configure(lab.untimed());
        let solution = runtime::pool(1)?.install(|| solver.solve(&task.start, &task.goal))?;
        if let Outcome::Stopped { cause, .. } = solution.outcome {
            return Err(cause).context("cannot solve the standard boards");
        }
        Self::survey(lab, task, solution)
    }

    fn survey(lab: &Lab, task: Task, solution: Solution) -> Result<Self> {
        let moves = match solution.outcome.path() {
            Some(path) => verified_moves(&task, path, Notation::Tile)?,
            None => Vec::new(),
        };
        let search = lab.search.clone().timeout(lab.setup_limit()).max_expanded(SURVEYED_STATES);
        let surveyor = lab.untimed().limits(search).algorithm(Algorithm::Parallel);
        let survey = surveyor.census(&task.start)?;
        lab.check()?;
        Ok(Self { task, solution, moves, survey })
    }

    /// A shortest path, or no boards if none is known.
    pub fn path(&self) -> &[Board] {
        self.solution.outcome.path().unwrap_or_default()
    }

    /// Passes if a solution of at least `least_moves` is known.
    pub fn require_solution(&self, least_moves: usize) -> Fit {
        match self.solution.outcome {
            Outcome::Found(_) => {
                require(self.moves.len() >= least_moves, "its solution is too short")
            }
            Outcome::Stopped { .. } => Err("it was not solved within the limits"),
            _ => Err("it has no solution"),
        }
    }

    pub fn require_heuristic(&self) -> Fit {
        require(self.task.start.blank().is_some(), "a puzzle of named moves has no heuristic")
    }
}

/// Whether a picture can use a board. The error ends the sentence "It cannot, because…".
pub type Fit = Result<(), &'static str>;

pub fn require(holds: bool, otherwise: &'static str) -> Fit {
    if holds { Ok(()) } else { Err(otherwise) }
}
