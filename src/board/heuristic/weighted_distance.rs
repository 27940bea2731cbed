//! Heuristics for sliding puzzles whose moves have different costs. Each adds up one term for each tile: the
//! cost of its cheapest route to a goal cell if no other tile were in the way, its straight-line distance
//! times its cheapest move, or just its cheapest move if it is misplaced.
//!
//! A move changes the term of one tile, and by no more than the move costs. So each heuristic is consistent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tile_move::TileMove;
use crate::base::cost::{Cost, MAX_COST, plus};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::graph::{Graph, Grid};
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::Code;
use crate::engine::Estimator;

pub(crate) struct WeightedDistance {
    cells: usize,
    /// Each tile's term, by label and then by cell.
    terms: Vec<Cost>,
}

/// A puzzle whose tiles slide, with the ticks that a slide of a tile from one cell to another costs.
#[derive(Clone, Copy)]
pub(crate) struct Slides<'a> {
    pub graph: &'a Graph,
    pub labels: usize,
    pub ticks: &'a dyn Fn(Code, usize, usize) -> Cost,
}

impl Slides<'_> {
    fn cheapest(self, tile: Code) -> Cost {
        let around = |from| {
            self.graph.neighbours(from).iter().map(move |&to| (self.ticks)(tile, from, to.into()))
        };
        (0..self.graph.cells()).flat_map(around).min().unwrap_or(0)
    }
}

impl WeightedDistance {
    /// The cheapest way to a goal cell for each tile by itself, found by Dijkstra's algorithm. With the
    /// cost `tile` on a grid, it is the tile's Manhattan distance times its number.
    pub fn cheapest_ways(puzzle: Slides, goal: &Completions) -> Self {
        Self::new(puzzle, goal, &|tile, goal_cells| {
            let mut costs = vec![None; puzzle.graph.cells()];
            let mut open = BinaryHeap::from_iter(goal_cells.iter().map(|&cell| Reverse((0, cell))));
            while let Some(Reverse((cost, cell))) = open.pop() {
                if costs[cell].is_none() {
                    costs[cell] = Some(cost);
                    let around =
                        puzzle.graph.neighbours(cell).iter().map(|&next| usize::from(next));
                    let unsettled = around.filter(|&next| costs[next].is_none());
                    open.extend(
                        unsettled.map(|next| {
                            Reverse((plus(cost, (puzzle.ticks)(tile, next, cell)), next))
                        }),
                    );
                }
            }
            costs.into_iter().map(Option::unwrap_or_default).collect()
        })
    }

    /// The cheapest move of each tile that is not on a goal cell.
    pub fn misplaced(puzzle: Slides, goal: &Completions) -> Self {
        Self::new(puzzle, goal, &|tile, goal_cells| {
            let cheapest = puzzle.cheapest(tile);
            (0..puzzle.graph.cells())
                .map(|cell| if goal_cells.contains(&cell) { 0 } else { cheapest })
                .collect()
        })
    }

    /// Each tile's straight-line distance from a goal cell, times its cheapest move.
    pub fn euclidean(puzzle: Slides, grid: Grid, goal: &Completions) -> Self {
        let apart = |a, b| {
            let (a, b) = (grid.locate(a), grid.locate(b));
            ((a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2)) as f64).sqrt()
        };
        Self::new(puzzle, goal, &|tile, goal_cells| {
            let cheapest = puzzle.cheapest(tile) as f64;
            let nearest =
                |cell| goal_cells.iter().map(|&goal_cell| apart(cell, goal_cell)).reduce(f64::min);
            (0..grid.cells())
                .map(|cell| (nearest(cell).unwrap_or(0.0) * cheapest) as Cost)
                .collect()
        })
    }

    pub fn zero(puzzle: Slides, goal: &Completions) -> Self {
        Self::new(puzzle, goal, &|_, _| vec![0; puzzle.graph.cells()])
    }

    /// `terms_of` is given a tile and the cells where it may end, and returns its term for each cell.
    fn new(
        puzzle: Slides,
        goal: &Completions,
        terms_of: &dyn Fn(Code, &[usize]) -> Vec<Cost>,
    ) -> Self {
        let cells = puzzle.graph.cells();
        let mut terms = vec![0; cells];
        for tile in (1..puzzle.labels).map(|code| code as Code) {
            terms.extend(terms_of(
                tile,
                &Vec::from_iter((0..cells).filter(|&cell| goal.allows(cell, tile))),
            ));
        }
        // The sum of all the terms must not overflow.
        terms.iter_mut().for_each(|term| *term = (*term).min(MAX_COST / 4 / cells as Cost));
        Self { cells, terms }
    }

    #[inline(always)]
    fn term(&self, tile: Code, cell: usize) -> Cost {
        self.terms[usize::from(tile) * self.cells + cell]
    }

    /// Returns the sum after `step`, given the sum before it.
    #[inline(always)]
    pub(super) fn after(&self, before: Cost, step: TileMove) -> Cost {
        before + self.term(step.tile, step.to) - self.term(step.tile, step.from)
    }
}

impl<B: Packed> Estimator<B> for WeightedDistance {
    type Value = Cost;
    type Lookups = ();
    const NEEDS_COSTS: bool = true;

    fn evaluate(&self, board: &B) -> Cost {
        (0..self.cells).map(|cell| self.term(board.get(cell), cell)).sum()
    }

    fn cost(&self, &cost: &Cost) -> Cost {
        cost
    }

    #[inline(always)]
    fn update(&self, &before: &Cost, from: &B, to: &B) -> Cost {
        self.after(before, TileMove::between(from, to))
    }
}
