//! [`PackedProblem`]: a built-in puzzle as a [`Problem`], for a caller's own algorithms and heuristics.

use std::fmt;
use std::sync::Arc;

use super::estimator::pattern_sum;
use super::heuristics::BoardHeuristic;
use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::problem::{Estimate, Heuristic, Predecessors, Problem, Structure};
use crate::base::report::Side;
use crate::board::heuristic::pdb::{Cursors, PatternSize, PatternSum};
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::packed_puzzle::PackedPuzzle;
use crate::board::puzzle::{Board, Goal};
use crate::engine::Estimator;
use crate::solver::Solver;

/// The moves of a [`Board`]'s puzzle, on boards that are packed into the type `B`, as the built-in searches
/// pack them. That is `u64` for up to 16 cells, `u128` for up to 25, and `[u8; 256]` for any.
///
/// Every method of [`Search`](crate::Search) takes it, at the speed of the built-in strategies.
/// `examples/own_method.rs` is a whole program.
pub struct PackedProblem<'a, B> {
    puzzle: PackedPuzzle<'a, B>,
    sample: &'a Board,
}

impl<'a, B: Packed> PackedProblem<'a, B> {
    /// The puzzle of which `sample` is a board.
    ///
    /// # Errors
    /// If its boards do not fit in `B`.
    pub fn new(sample: &'a Board) -> Result<Self, Error> {
        match sample.cells.len() {
            cells if cells <= B::CELLS => Ok(Self { puzzle: PackedPuzzle::new(sample), sample }),
            cells => Err(Error::unsupported(format!(
                "this packing holds {} cells, and the board has {cells}",
                B::CELLS
            ))),
        }
    }

    /// # Errors
    /// If `board` is of another puzzle.
    pub fn pack(&self, board: &Board) -> Result<B, Error> {
        Goal::from(board.clone()).check_is_for(self.sample).map(|()| B::pack(&board.cells))
    }

    /// The board that `state` stands for.
    pub fn unpack(&self, state: &B) -> Board {
        self.sample.with_cells(state.unpack(self.sample.cells.len()))
    }

    /// The number of the label on `cell`, which is counted from 0 in reading order. The blank is 0, and every
    /// number is below the number of cells.
    #[inline(always)]
    pub fn label(&self, state: &B, cell: usize) -> usize {
        state.get(cell).into()
    }

    /// The cell of the blank.
    #[inline(always)]
    pub fn blank(&self, state: &B) -> usize {
        state.blank()
    }

    /// The heuristic [`Pdb`](BoardHeuristic::Pdb) or [`PdbLarge`](BoardHeuristic::PdbLarge) toward `goal`, with the
    /// tables of `solver`. It is consistent, and is meant for boards that can reach the goal.
    /// [`Heuristic::update`] is far faster than a new estimate.
    ///
    /// # Errors
    /// If `which` is another heuristic or does not apply, if moves have costs, or if a limit stops the
    /// building of the tables.
    pub fn pattern_databases(
        &self,
        solver: &Solver,
        which: BoardHeuristic,
        goal: &Goal,
    ) -> Result<impl Heuristic<B, Memo: Send + Sync> + Send + Sync + use<B>, Error> {
        let refuse =
            |why: &str| Error::unsupported(format!("`{which}` cannot serve this problem: {why}"));
        let size = match which {
            _ if self.sample.rules.costs.is_some() => Err(refuse("it needs moves that all cost 1")),
            BoardHeuristic::Pdb => Ok(PatternSize::Small),
            BoardHeuristic::PdbLarge => Ok(PatternSize::Large),
            _ => Err(refuse("it is no pattern database")),
        }?;
        let job = solver.job(self.sample, goal)?;
        which.obstacle(goal).map_or(Ok(()), |why| Err(refuse(why)))?;
        let sum = pattern_sum(goal, size, job.table_source(&job.table_store(), true, false))
            .map_err(|stop| refuse(&stop.to_string()))?;
        Ok(PatternDatabases(sum.expect("it may build its tables")))
    }
}

struct PatternDatabases(Arc<PatternSum<10, 2>>);

impl PatternDatabases {
    #[inline(always)]
    fn of<B: Packed>(&self, memo: Cursors<10, 2>) -> Estimate<Cursors<10, 2>> {
        Estimate { moves: Estimator::<B>::cost(&*self.0, &memo) as u32, memo }
    }
}

impl<B: Packed> Heuristic<B> for PatternDatabases {
    type Memo = Cursors<10, 2>;

    fn estimate(&self, state: &B) -> Estimate<Self::Memo> {
        self.of::<B>(self.0.evaluate(state))
    }

    #[inline]
    fn update(&self, before: &Estimate<Self::Memo>, from: &B, to: &B) -> Estimate<Self::Memo> {
        self.of::<B>(self.0.update(&before.memo, from, to))
    }
}

impl<B: Packed> Problem for PackedProblem<'_, B> {
    type State = B;

    #[inline(always)]
    fn successors(&self, board: &B, visit: impl FnMut(B)) {
        self.puzzle.successors(board, visit);
    }

    fn structure(&self) -> Structure {
        self.puzzle.structure()
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.puzzle.inverse_moves()
    }

    fn numbered_move(&self, board: &B, number: usize) -> Option<B> {
        self.puzzle.numbered_move_fn(number)(board)
    }

    #[inline(always)]
    fn numbered_move_fn(&self, number: usize) -> impl Fn(&B) -> Option<B> {
        self.puzzle.numbered_move_fn(number)
    }

    fn cost_model(&self, _: &B) -> CostModel {
        self.sample.rules.costs.as_ref().map_or(CostModel::UNIT, |costs| costs.model)
    }

    #[inline]
    fn successors_with_costs(&self, board: &B, costs: CostModel, visit: impl FnMut(B, Cost)) {
        self.puzzle.with_costs(Side::Forward, board, costs, visit);
    }
}

impl<B: Packed> Predecessors for PackedProblem<'_, B> {
    #[inline(always)]
    fn predecessors(&self, board: &B, visit: impl FnMut(B)) {
        self.puzzle.predecessors(board, visit);
    }

    #[inline]
    fn predecessors_with_costs(&self, board: &B, costs: CostModel, visit: impl FnMut(B, Cost)) {
        self.puzzle.with_costs(Side::Backward, board, costs, visit);
    }
}

impl<B> fmt::Debug for PackedProblem<'_, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "PackedProblem({})", self.sample.puzzle_name())
    }
}
