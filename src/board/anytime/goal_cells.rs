//! Gives each tile of a sliding puzzle one goal cell. The anytime search, which finds some path quickly and
//! then improves it, needs to know where each tile must go.
//!
//! A goal with repeated labels or open cells (`?`, which matches any label) matches many boards. This file
//! picks one of them that can be reached from the start.

use crate::base::multiset::is_odd;
use crate::board::puzzle::graph::{Cell, Grid};
use crate::board::puzzle::{Board, Goal};

/// Returns the goal cell of the tile on each cell of `start`, including the blank. Returns `None`
/// if every board that matches the goal has the wrong parity.
///
/// The matching is greedy: the closest pairs of a tile and a cell that accepts it are matched
/// first. Open cells take the tiles that are left over.
pub(super) fn assign(grid: Grid, start: &Board, goal: &Goal) -> Option<Vec<Cell>> {
    let (cells, blank) = (grid.cells(), start.blank()?);
    let fits = |tile: usize, goal_cell: usize| {
        goal.cells[goal_cell].is_none_or(|label| label == start.cells[tile])
    };
    let all_pairs = || (0..cells).flat_map(|a| (0..cells).map(move |b| (a, b)));

    let mut pairs: Vec<(usize, usize)> =
        all_pairs().filter(|&(tile, goal_cell)| fits(tile, goal_cell)).collect();
    pairs.sort_by_key(|&(tile, goal_cell)| {
        (goal.cells[goal_cell].is_none(), grid.distance(tile, goal_cell))
    });
    let (mut goal_cells, mut is_taken) = (vec![None; cells], vec![false; cells]);
    for (tile, goal_cell) in pairs {
        if goal_cells[tile].is_none() && !is_taken[goal_cell] {
            (goal_cells[tile], is_taken[goal_cell]) = (Some(goal_cell as Cell), true);
        }
    }
    let mut goal_cells: Vec<Cell> = goal_cells.into_iter().collect::<Option<_>>()?;

    let goal_cell = |tile: usize| usize::from(goal_cells[tile]);
    // The assignment can be reached only if its parity equals the parity of the blank's distance
    // from its goal cell.
    if is_odd(&goal_cells) != (grid.distance(blank, goal_cell(blank)) % 2 == 1) {
        // Swapping the goal cells of two tiles fixes the parity, unless the swap also moves the
        // blank's goal cell by an odd distance.
        let fixes_parity = |&(a, b): &(usize, usize)| {
            let keeps_blank_parity = a != blank && b != blank
                || grid.distance(goal_cell(a), goal_cell(b)).is_multiple_of(2);
            a < b && fits(a, goal_cell(b)) && fits(b, goal_cell(a)) && keeps_blank_parity
        };
        let (a, b) = all_pairs()
            .filter(fixes_parity)
            .min_by_key(|&(a, b)| grid.distance(goal_cell(a), goal_cell(b)))?;
        goal_cells.swap(a, b);
    }
    Some(goal_cells)
}
