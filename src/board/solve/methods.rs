//! The public methods of [`Solver`] for boards. They find one or all shortest solutions, give a heuristic's
//! estimate, decide whether a board is solvable, count the boards at each distance from a start (a *census*),
//! and generate (*deal*) random solvable boards.

use super::census;
use super::heuristics::BoardHeuristic;
use super::job::BoardJob;
use super::solution::{Dealt, Solution, to_board};
use crate::base::error::Error;
use crate::base::report::Census;
use crate::board::puzzle::{Board, BoardInstance, Goal};
use crate::solver::{
    Deal, Job, JobContext, Solvability, Solver, StateRef, estimate, plan, solve, solve_all,
};

#[cfg(feature = "cli")]
use crate::board::census::{LongCensus, LongOptions};
impl Solver {
    /// Uses this heuristic instead of choosing one.
    pub fn heuristic(mut self, heuristic: BoardHeuristic) -> Self {
        self.choice.heuristic = Some(heuristic.into());
        self
    }

    /// Tells without searching whether [`solve`](Self::solve) would accept this board.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn supports(&self, start: &Board, goal: &Goal) -> Result<(), Error> {
        plan(&self.job(start, goal)?).map(drop)
    }

    /// Finds a shortest solution, or proves that there is none. If an inexact strategy was chosen,
    /// such as greedy search, the solution may be only [feasible](crate::Outcome::Feasible).
    ///
    /// # Errors
    /// If the goal belongs to another puzzle, or the chosen algorithm or heuristic does not apply
    /// to this one.
    pub fn solve(&self, start: &Board, goal: &Goal) -> Result<Solution, Error> {
        solve(&self.job(start, goal)?, None).map(|result| Solution::new(result, to_board))
    }

    /// Like [`solve`](Self::solve), but then finds every shortest solution. That second step obeys
    /// the limits, but its work is not included in the counters.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if the chosen strategy is not exact.
    pub fn solve_all(&self, start: &Board, goal: &Goal) -> Result<Solution, Error> {
        solve_all(&self.job(start, goal)?, None).map(|result| Solution::new(result, to_board))
    }

    /// The heuristic's lower bound on the moves from `start` to `goal`; `None` if a limit
    /// stopped the building of its tables.
    ///
    /// # Errors
    /// If the goal belongs to another puzzle, or the heuristic does not apply to this one.
    pub fn estimate(&self, start: &Board, goal: &Goal) -> Result<Option<u32>, Error> {
        Ok(estimate(&self.job(start, goal)?)?.map(|moves| moves as u32))
    }

    /// Counts the boards at each depth from `start`.
    ///
    /// By default it uses the bitset BFS where that applies and fits, and a hash-based BFS
    /// otherwise. To override that, choose [`Algorithm::Bitset`], [`Algorithm::Bfs`] or
    /// [`Algorithm::Parallel`].
    ///
    /// [`Algorithm::Bitset`]: crate::Algorithm::Bitset
    /// [`Algorithm::Bfs`]: crate::Algorithm::Bfs
    /// [`Algorithm::Parallel`]: crate::Algorithm::Parallel
    ///
    /// ```
    /// use hopsearch::{Puzzle, Solver};
    ///
    /// let solved = "sliding:3x3".parse::<Puzzle>()?.origin()?;
    /// let census = Solver::default().census(&solved)?;
    /// assert_eq!((census.total(), census.radius()), (181_440, Some(31)));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a heuristic or another algorithm was chosen.
    pub fn census(&self, start: &Board) -> Result<Census<Board>, Error> {
        Ok(crate::solver::census(&self.job(start, &start.clone().into())?)?.map(to_board))
    }

    /// Deals boards from which `goal` can be reached. `sample` is any board of the puzzle, and
    /// supplies the labels. The solver's depth limit does not apply.
    ///
    /// The boards are uniformly random, except at depths with too many boards to list, where random
    /// walks find them.
    ///
    /// ```
    /// use hopsearch::{Deal, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "sliding:3x3".parse()?;
    /// let solved = puzzle.origin()?;
    /// let goal = puzzle.goal(&solved, None)?;
    /// let solver = Solver::default();
    /// for board in solver.deal(&solved, &goal, Deal::new(5).depth(12).seed(2026))?.boards {
    ///     assert_eq!(solver.solve(&board, &goal)?.outcome.length(), Some(12));
    /// }
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If too few such boards exist, in which case the message says how many do.
    pub fn deal(&self, sample: &Board, goal: &Goal, deal: Deal) -> Result<Dealt, Error> {
        let instance = BoardInstance { start: sample.clone(), goal: goal.clone() };
        let (starts, stopped) = crate::solver::deal(self, &instance, deal)?;
        Ok(Dealt { boards: starts.into_iter().map(to_board).collect(), stopped })
    }

    /// Runs a census by the bitset BFS, with a work folder or as one process of a cluster.
    #[cfg(feature = "cli")]
    pub(crate) fn long_census(
        &self,
        start: &Board,
        options: &LongOptions,
    ) -> Result<(Census<StateRef>, Option<LongCensus>), Error> {
        census::long_census(&self.job(start, &start.clone().into())?, options)
    }

    /// What can be proved, without a search, about whether `start` can reach `goal`.
    pub(crate) fn solvability(&self, start: &Board, goal: &Goal) -> Solvability {
        self.job(start, goal).map_or(Solvability::Unknown, |job| job.solvability().clone())
    }

    pub(crate) fn job<'a>(
        &'a self,
        start: &'a Board,
        goal: &'a Goal,
    ) -> Result<BoardJob<'a>, Error> {
        BoardJob::new(JobContext::new(self), start, goal)
    }
}
