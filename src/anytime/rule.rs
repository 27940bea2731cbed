//! Placing tiles as people do (Parberry, 1995).
//!
//! A tile is led home a step at a time, with the blank going round it. That always works while two
//! cells of its line are free, as no single cell then cuts the free ones apart. The last two tiles
//! of a line are brought into the 3x2 corner at its end, where a tiny search settles them together.

use std::hash::Hash;
use std::marker::PhantomData;

use super::placement_order::{PlacementStage, TrackedBoard};
use crate::algo::search::Search;
use crate::base::problem::Problem;
use crate::puzzle::graph::Grid;

/// Places the line's next tile, or its last two. Its first `placed` tiles are home.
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

/// Leads `tile` through free cells to the nearest one that `is_end`.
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

/// The steps from `from` to the nearest free cell that `is_end`.
fn route(grid: Grid, from: usize, is_free: &[bool], is_end: impl Fn(usize) -> bool) -> Vec<usize> {
    let steps = |&cell: &usize| grid.neighbours(cell).filter(|&next| is_free[next]).collect();
    shortest(from, steps, |&cell| is_end(cell))
}

/// Brings `tiles` home, with the blank kept to the few cells that are free.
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

/// The states after `start` on a shortest way to one that `is_end`.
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
    outcome.path().expect("the free cells leave a way")[1..].to_vec()
}
