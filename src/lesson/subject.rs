//! Prepares the puzzle boards that the lesson's web page shows: the user's board, and the standard ones. Each
//! is solved, and the states near it are counted by depth, to decide which of the page's pictures can use it.

use super::timekeeper::{Timekeeper, serial};
use crate::base::report::{Census, Outcome};
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::solve::{BoardHeuristic, Solution, erase};
use crate::board::text::Puzzle;
use crate::options::command;
use crate::platform::threads;
use crate::solver::{Algorithm, Choice, Notation};
use crate::tasks::failure::Failure;
use crate::tasks::measure::Method;
use crate::tasks::verify;

/// The survey expands at most this many states. That is enough to find levels that are wide enough
/// for threads, and takes a fraction of a second.
const SURVEYED_STATES: u64 = 1_000_000;

/// A board, with its solution and a survey (a short census) of the states around it.
pub struct Subject {
    pub instance: BoardInstance,
    pub solution: Solution,
    /// The names of the solution's moves, if there is one.
    pub moves: Vec<String>,
    /// The command line that finds this solution.
    pub command: String,
    /// The number of boards at each depth from the start, as far as they were counted.
    pub survey: Census<Board>,
}

/// The standard boards, which a picture uses if the user gave no board that suits it.
pub struct Standards {
    pub small_grid: Subject,
    pub ring: Subject,
    pub large_grid: Subject,
    pub pancakes: Subject,
}

impl Standards {
    pub fn study(keeper: &Timekeeper) -> Result<Self, Failure> {
        Ok(Self {
            small_grid: Subject::standard(keeper, "sliding", None)?,
            ring: Subject::standard(keeper, "grasshopper", None)?,
            // This board is far too hard for BFS, but IDA* solves it well within the time limit.
            large_grid: Subject::standard(
                keeper,
                "sliding",
                Some("9 7 0 11/2 4 8 13/1 5 14 3/10 12 15 6"),
            )?,
            pancakes: Subject::standard(keeper, "pancake", Some("4 7 1 6 8 10 9 5 2 3"))?,
        })
    }
}

impl Subject {
    /// Solves and surveys the user's board, which may be unsolvable or too hard.
    pub fn study(keeper: &Timekeeper, instance: BoardInstance) -> Result<Self, Failure> {
        let solution = keeper.patient().solve(&instance.start, &instance.goal)?;
        Self::survey(keeper, instance, solution, Choice::default())
    }

    /// Solves and surveys a standard board. It uses one thread and no tables, so that every page
    /// gets the same path.
    fn standard(keeper: &Timekeeper, puzzle: &str, start: Option<&str>) -> Result<Self, Failure> {
        let instance = puzzle.parse::<Puzzle>()?.board_instance(start, None)?;
        let choice = serial(Algorithm::Idastar, BoardHeuristic::plain(&instance.start)).choice;
        let solver = keeper.untimed().choosing(choice);
        let solution =
            threads::pool(1)?.install(|| solver.solve(&instance.start, &instance.goal))?;
        if let Outcome::Stopped { cause, .. } = solution.outcome {
            return Err(Failure::stopped(cause, "cannot solve the standard boards"));
        }
        Self::survey(keeper, instance, solution, choice)
    }

    fn survey(
        keeper: &Timekeeper,
        instance: BoardInstance,
        solution: Solution,
        choice: Choice,
    ) -> Result<Self, Failure> {
        let moves = match solution.outcome.path() {
            Some(path) => {
                verify::moves(&instance, path.iter().cloned().map(erase).collect(), Notation::Tile)?
            }
            None => Vec::new(),
        };
        let search =
            keeper.search.clone().timeout(keeper.setup_limit()).max_expanded(SURVEYED_STATES);
        let surveyor = keeper.untimed().limits(search).algorithm(Algorithm::Parallel);
        let survey = surveyor.census(&instance.start)?;
        keeper.check()?;
        Ok(Self {
            command: command::to_solve(&instance, choice),
            instance,
            solution,
            moves,
            survey,
        })
    }

    /// A shortest path, or an empty slice if none is known.
    pub fn path(&self) -> &[Board] {
        self.solution.outcome.path().unwrap_or_default()
    }

    /// Succeeds if a shortest solution is known, and has at least `least_moves` moves.
    pub fn require_solution(&self, least_moves: usize) -> Fit {
        match self.solution.outcome {
            Outcome::Found(_) => {
                require(self.moves.len() >= least_moves, "its solution is too short")
            }
            Outcome::Stopped { .. } | Outcome::Feasible { .. } => {
                Err("it was not solved within the limits")
            }
            _ => Err("it has no solution"),
        }
    }

    /// The method that runs `algorithm` on one thread, with the puzzle's basic heuristic (tile
    /// distances or gaps) if it takes one.
    pub fn plainly(&self, algorithm: Algorithm) -> Method {
        serial(algorithm, BoardHeuristic::plain(&self.instance.start))
    }
}

/// Whether a picture can use a board. The error ends the sentence "It cannot, because…".
pub type Fit = Result<(), &'static str>;

pub fn require(holds: bool, otherwise: &'static str) -> Fit {
    if holds { Ok(()) } else { Err(otherwise) }
}
