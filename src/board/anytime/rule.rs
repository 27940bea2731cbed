//! Solves a line (an outer row or column) of a sliding puzzle by a fixed rule, one tile at a time,
//! as people do (Parberry, 1995). The paths are long, but the rule always finishes.
//!
//! A cell is *free* if the blank may enter it, because no tile has been placed there for good. To
//! move a tile one step, the blank goes round the tile through free cells, and then swaps with it.
//! That always works while at least two cells of the line are free, because no single cell then
//! disconnects the free cells.
//!
//! The last two tiles of a line must therefore be placed together. Both are brought into the 3x2
//! corner at the end of the line, where a small breadth-first search finishes the job.

use std::hash::Hash;
use std::marker::PhantomData;

use super::placement_order::{PlacementStage, TrackedBoard};
use crate::algo::search::Search;
use crate::base::problem::Problem;
use crate::board::puzzle::graph::Grid;

/// Places the next tile of the stage's line, or the last two tiles together. The first `placed`
/// tiles of the line must already be on their goal cells. In the last stage, this solves the whole
/// 2x2.
pub(super) fn place_next(stage: PlacementStage, board: &mut TrackedBoard, placed: usize) {
    let (grid, line) = (stage.grid, stage.line());
    if stage.is_last() {
        return place_together(grid, board, line, &stage.free_cells(board, 0));
    }
    let next = placed.min(line.len() - 2);
    let mut is_free = stage.free_cells(board, next);
    move_tile(grid, board, line[next], &is_free, |cell| cell == line[next]);
    let &[first, last] = &line[next..] else { return };

    let is_in_corner = |cell| {
        [first, last].iter().any(|&end| grid.distance(cell, end) <= 2)
            && grid.distance(cell, first).min(grid.distance(cell, last))
                == distance_from(grid, line, cell)
    };
    let corner: Vec<bool> =
        (0..grid.cells()).map(|cell| is_free[cell] && is_in_corner(cell)).collect();
    is_free[first] = false;
    if !corner[board.find(last)] {
        move_tile(grid, board, last, &is_free, |cell| corner[cell]);
    }
    is_free[board.find(last)] = false;
    move_blank(board, route(grid, board.blank(), &is_free, |cell| corner[cell]));
    place_together(grid, board, &[first, last], &corner);
}

fn distance_from(grid: Grid, line: &[usize], cell: usize) -> usize {
    line.iter().map(|&other| grid.distance(cell, other)).min().unwrap_or(0)
}

/// Moves `tile` through free cells to the nearest cell for which `is_end` holds.
fn move_tile(
    grid: Grid,
    board: &mut TrackedBoard,
    tile: usize,
    is_free: &[bool],
    is_end: impl Fn(usize) -> bool,
) {
    let mut is_free = is_free.to_vec();
    let mut at = board.find(tile);
    for ahead in route(grid, at, &is_free, is_end) {
        is_free[at] = false;
        move_blank(board, route(grid, board.blank(), &is_free, |cell| cell == ahead));
        is_free[at] = true;
        board.step(at);
        at = ahead;
    }
}

fn move_blank(board: &mut TrackedBoard, cells: Vec<usize>) {
    cells.into_iter().for_each(|cell| board.step(cell));
}

/// Returns a shortest route through free cells from `from` to a cell for which `is_end` holds. The
/// route does not include `from`.
fn route(grid: Grid, from: usize, is_free: &[bool], is_end: impl Fn(usize) -> bool) -> Vec<usize> {
    let steps = |&cell: &usize| grid.neighbours(cell).filter(|&next| is_free[next]).collect();
    shortest(from, steps, |&cell| is_end(cell))
}

/// Puts all of `tiles` on their goal cells by breadth-first search. A state is the cell of the
/// blank and the cells of these tiles, so the search is small if few cells are free.
fn place_together(grid: Grid, board: &mut TrackedBoard, tiles: &[usize], is_free: &[bool]) {
    let steps = |(blank, cells): &(usize, Vec<usize>)| {
        let after = |next: usize| {
            cells.iter().map(|&cell| if cell == next { *blank } else { cell }).collect()
        };
        grid.neighbours(*blank)
            .filter(|&next| is_free[next])
            .map(|next| (next, after(next)))
            .collect()
    };
    let start = (board.blank(), tiles.iter().map(|&tile| board.find(tile)).collect());
    move_blank(
        board,
        shortest(start, steps, |(_, cells)| cells == tiles)
            .into_iter()
            .map(|(blank, _)| blank)
            .collect(),
    );
}

/// Returns the states after `start` on a shortest path to a state for which `is_end` holds.
fn shortest<S: Clone + Eq + Hash>(
    start: S,
    steps: impl Fn(&S) -> Vec<S>,
    is_end: impl Fn(&S) -> bool,
) -> Vec<S> {
    struct Steps<S, F>(F, PhantomData<S>);
    impl<S: Clone + Eq + Hash, F: Fn(&S) -> Vec<S>> Problem for Steps<S, F> {
        type State = S;

        fn successors(&self, state: &S, visit: impl FnMut(S)) {
            self.0(state).into_iter().for_each(visit);
        }
    }
    let outcome = Search::new().bfs(&Steps(steps, PhantomData), start, is_end).outcome;
    outcome.path().expect("a path through the free cells exists")[1..].to_vec()
}
