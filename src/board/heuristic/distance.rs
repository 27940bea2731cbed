//! The heuristic that adds up each tile's distance from the nearest cell where the goal allows it.
//! On a grid, this is the Manhattan distance.
//!
//! A move takes one tile one step, so it changes the sum by at most 1. The heuristic is therefore
//! consistent.

use super::tile_move::TileMove;
use crate::base::cost::Cost;
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::graph::Graph;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::{BLANK, Code};
use crate::engine::{Estimator, Memo};

pub(crate) struct Distance {
    cells: usize,
    /// The distances, indexed by label and then by cell. A tile that cannot reach any goal cell
    /// counts as 0, so the sum is still a lower bound.
    steps: Vec<u8>,
}

impl Distance {
    pub fn new(graph: &Graph, labels: usize, goal: &Completions) -> Self {
        let cells = graph.cells();
        let steps_to_goal = |code: Code| {
            let goal_cells = (0..cells).filter(|&cell| code != BLANK && goal.allows(cell, code));
            graph.distances(goal_cells).into_iter().map(Option::unwrap_or_default)
        };
        Self { cells, steps: (0..labels).flat_map(|code| steps_to_goal(code as Code)).collect() }
    }

    /// Counts each tile's distance only up to `most`. With `most` = 1, the heuristic is the number
    /// of misplaced tiles.
    pub fn capped(mut self, most: u8) -> Self {
        self.steps.iter_mut().for_each(|steps| *steps = most.min(*steps));
        self
    }

    #[inline(always)]
    fn steps(&self, tile: Code, cell: usize) -> u32 {
        self.steps[usize::from(tile) * self.cells + cell].into()
    }

    /// Returns the sum after `step`, given the sum before it.
    #[inline(always)]
    pub(super) fn after(&self, before: u32, step: TileMove) -> u32 {
        before + self.steps(step.tile, step.to) - self.steps(step.tile, step.from)
    }
}

impl<B: Packed> Estimator<B> for Distance {
    type Value = u32;
    type Lookups = ();

    fn evaluate(&self, board: &B) -> u32 {
        (0..self.cells).map(|cell| self.steps(board.get(cell), cell)).sum()
    }

    #[inline(always)]
    fn cost(&self, &moves: &u32) -> Cost {
        moves.into()
    }

    #[inline(always)]
    fn recall(&self, _: &B, cost: Cost, _: Option<&Memo>) -> u32 {
        cost as u32
    }

    #[inline(always)]
    fn update(&self, &before: &u32, from: &B, to: &B) -> u32 {
        self.after(before, TileMove::between(from, to))
    }
}
