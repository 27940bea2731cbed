//! Bundles a puzzle, a start and a goal into the problem that the generic search algorithms run on, with
//! successors, predecessors and a goal test. Its states are *packed* boards: compact values of a fixed size,
//! such as one `u64`. It also converts them back to ordinary boards for the result.

use std::sync::Arc;

use crate::base::cost::{Cost, CostModel};
use crate::base::problem::{Predecessors, Problem, Structure};
use crate::base::report::Side;
use crate::board::puzzle::Board;
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::packed_puzzle::{PackedGoal, PackedPuzzle};
use crate::engine::Target;
use crate::solver::{StateRef, TypedInstance};

pub(super) struct PackedInstance<'a, B> {
    pub puzzle: PackedPuzzle<'a, B>,
    pub start: &'a Board,
    pub goal: PackedGoal<B>,
    pub goals: &'a Completions<'a>,
}

impl<B: Packed> Problem for PackedInstance<'_, B> {
    type State = B;

    #[inline(always)]
    fn successors(&self, board: &B, visit: impl FnMut(B)) {
        self.puzzle.successors(board, visit);
    }

    #[inline]
    fn successors_with_costs(&self, board: &B, costs: CostModel, visit: impl FnMut(B, Cost)) {
        self.puzzle.with_costs(Side::Forward, board, costs, visit);
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.puzzle.inverse_moves()
    }

    fn numbered_move(&self, board: &B, number: usize) -> Option<B> {
        self.numbered_move_fn(number)(board)
    }

    #[inline(always)]
    fn numbered_move_fn(&self, number: usize) -> impl Fn(&B) -> Option<B> {
        self.puzzle.numbered_move_fn(number)
    }

    fn structure(&self) -> Structure {
        self.puzzle.structure()
    }
}

impl<B: Packed> Predecessors for PackedInstance<'_, B> {
    #[inline(always)]
    fn predecessors(&self, board: &B, visit: impl FnMut(B)) {
        self.puzzle.predecessors(board, visit);
    }

    #[inline]
    fn predecessors_with_costs(&self, board: &B, costs: CostModel, visit: impl FnMut(B, Cost)) {
        self.puzzle.with_costs(Side::Backward, board, costs, visit);
    }
}

impl<B: Packed> Target<B> for PackedInstance<'_, B> {
    fn find(&self, boards: &[B]) -> Option<usize> {
        self.goal.find(boards)
    }
}

impl<B: Packed> TypedInstance for PackedInstance<'_, B> {
    fn start(&self) -> B {
        B::pack(&self.start.cells)
    }

    fn goals(&self) -> Box<dyn Iterator<Item = B> + '_> {
        Box::new(self.goals.packed())
    }

    fn erase(&self, board: B) -> StateRef {
        Arc::new(self.start.with_cells(board.unpack(self.start.cells.len())))
    }

    fn erased_bytes(&self) -> usize {
        /// The bytes of the reference counts, plus the allocator's overhead for two small blocks.
        const OVERHEAD: usize = 48;
        size_of::<StateRef>() + size_of::<Board>() + self.start.cells.len() + OVERHEAD
    }
}
