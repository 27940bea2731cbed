//! One board that matches the goal and can be reached, as a home for each tile.

use crate::base::multiset::is_odd;
use crate::puzzle::graph::{Cell, Grid};
use crate::puzzle::{Board, Goal};

/// Where the tile on each cell is to go, the blank included. `None` if parity forbids the goal.
///
/// Where labels repeat or cells are open, the nearest pairs of a tile and a cell are matched first.
pub(super) fn assign(grid: Grid, start: &Board, goal: &Goal) -> Option<Vec<Cell>> {
    let (cells, blank) = (grid.cells(), start.blank()?);
    let fits =
        |tile: usize, home: usize| goal.cells[home].is_none_or(|label| label == start.cells[tile]);
    let all_pairs = || (0..cells).flat_map(|a| (0..cells).map(move |b| (a, b)));

    let mut pairs: Vec<(usize, usize)> =
        all_pairs().filter(|&(tile, home)| fits(tile, home)).collect();
    pairs.sort_by_key(|&(tile, home)| (goal.cells[home].is_none(), grid.distance(tile, home)));
    let (mut homes, mut is_taken) = (vec![None; cells], vec![false; cells]);
    for (tile, home) in pairs {
        if homes[tile].is_none() && !is_taken[home] {
            (homes[tile], is_taken[home]) = (Some(home as Cell), true);
        }
    }
    let mut homes: Vec<Cell> = homes.into_iter().collect::<Option<_>>()?;

    let home = |tile: usize| usize::from(homes[tile]);
    if is_odd(&homes) != (grid.distance(blank, home(blank)) % 2 == 1) {
        // A swap mends the parity, unless it also moves the blank's home by an odd distance.
        let mends = |&(a, b): &(usize, usize)| {
            let spares_blank =
                a != blank && b != blank || grid.distance(home(a), home(b)).is_multiple_of(2);
            a < b && fits(a, home(b)) && fits(b, home(a)) && spares_blank
        };
        let (a, b) =
            all_pairs().filter(mends).min_by_key(|&(a, b)| grid.distance(home(a), home(b)))?;
        homes.swap(a, b);
    }
    Some(homes)
}
