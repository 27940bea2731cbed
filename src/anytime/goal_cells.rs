//! One board that matches the goal and can be reached, as a home for each tile.

use crate::base::multiset::is_odd;
use crate::puzzle::graph::{Cell, Grid};
use crate::puzzle::{Board, Goal};

/// Where the tile on each cell is to go, the blank included. `None` if parity forbids the goal.
///
/// Where labels repeat or cells are open, the nearest pairs of a tile and a cell are matched first.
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
    if is_odd(&goal_cells) != (grid.distance(blank, goal_cell(blank)) % 2 == 1) {
        // A swap mends the parity, unless it also moves the blank's home by an odd distance.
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
