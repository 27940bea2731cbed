//! The heuristics of a map. Each is the distance that would remain if there were no walls and no
//! costly ground.

use std::f64::consts::SQRT_2;

use crate::base::cost::Cost;
use crate::graph::grid::GridMap;

/// The distance from a cell to the nearest of `targets`, where `norm` measures a step of so many
/// columns and rows.
pub(in crate::graph) fn to_nearest<'a, N: Fn(Cost, Cost) -> Cost>(
    map: &'a GridMap,
    targets: &[u32],
    norm: N,
) -> impl Fn(u32) -> Cost + use<'a, N> {
    let targets = Vec::from_iter(targets.iter().map(|&target| map.layout.place(target)));
    move |cell| {
        let [x, y] = map.layout.place(cell);
        let distance =
            |&[to_x, to_y]: &[u32; 2]| norm(x.abs_diff(to_x).into(), y.abs_diff(to_y).into());
        match &targets[..] {
            [target] => distance(target),
            _ => targets.iter().map(distance).min().unwrap_or(0),
        }
    }
}

/// Goes diagonally as far as that helps, and then straight.
pub(in crate::graph) fn octile(map: &GridMap) -> impl Fn(Cost, Cost) -> Cost + use<> {
    let (one, diagonal) = (map.costs.one(), map.costs.ticks(map.diagonal.unwrap_or(SQRT_2)));
    // Cheap diagonals can zigzag in place of straight steps, and two straight steps can replace a dear one.
    let (straight, diagonal) = (one.min(diagonal), diagonal.min(2 * one));
    move |dx, dy| straight * dx.abs_diff(dy) + diagonal * dx.min(dy)
}

pub(in crate::graph) fn manhattan(map: &GridMap) -> impl Fn(Cost, Cost) -> Cost + use<> {
    let one = map.costs.one();
    move |dx, dy| one * (dx + dy)
}

pub(in crate::graph) fn euclidean(map: &GridMap) -> impl Fn(Cost, Cost) -> Cost + use<> {
    let one = map.costs.one() as f64;
    move |dx, dy| (one * ((dx * dx + dy * dy) as f64).sqrt()) as Cost
}
