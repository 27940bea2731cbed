//! Numbers a puzzle's moves so that a move's number alone tells which move undoes it. Frontier search
//! needs that, to mark the moves that lead back.

use std::collections::BTreeSet;

use super::graph::{Cell, Graph};
use crate::base::multiset::inverse;

/// The moves of a blank on a graph.
pub(super) struct NumberedSlides {
    /// For each move and each cell of the blank: the cell to which it goes, or its own if it cannot.
    pub targets: Vec<[Cell; 256]>,
    pub inverses: Vec<usize>,
}

impl NumberedSlides {
    /// On a grid or a ring, a move is a step by a fixed number of cells. On an irregular graph it takes
    /// fewer numbers to colour the edges.
    pub fn new(graph: &Graph) -> Self {
        let (stepped, coloured) = (Self::by_steps(graph), Self::by_colours(graph));
        if stepped.inverses.len() <= coloured.inverses.len() { stepped } else { coloured }
    }

    fn by_steps(graph: &Graph) -> Self {
        let cells = graph.cells();
        let step = |(from, to): (usize, usize)| (to + cells - from) % cells;
        let steps = Vec::from_iter(BTreeSet::from_iter(arcs(graph).map(step)));
        let number = |step| steps.partition_point(|&other| other < step);
        let mut targets = vec![no_moves(); steps.len()];
        arcs(graph).for_each(|arc| targets[number(step(arc))][arc.0] = arc.1 as Cell);
        Self { targets, inverses: steps.iter().map(|step| number(cells - step)).collect() }
    }

    /// Each edge gets the first number that is free at both of its ends, so each move undoes itself.
    fn by_colours(graph: &Graph) -> Self {
        let mut targets: Vec<[Cell; 256]> = Vec::new();
        for (from, to) in arcs(graph).filter(|(from, to)| from < to) {
            let is_free =
                |row: &[Cell; 256]| [from, to].iter().all(|&cell| usize::from(row[cell]) == cell);
            let number = targets.iter().position(is_free).unwrap_or(targets.len());
            targets.resize(targets.len().max(number + 1), no_moves());
            targets[number].swap(from, to);
        }
        Self { inverses: (0..targets.len()).collect(), targets }
    }
}

fn no_moves() -> [Cell; 256] {
    std::array::from_fn(|cell| cell as Cell)
}

fn arcs(graph: &Graph) -> impl Iterator<Item = (usize, usize)> {
    (0..graph.cells())
        .flat_map(|from| graph.neighbours(from).iter().map(move |&to| (from, to.into())))
}

/// The number of the inverse of each of `permutations`. It is empty unless each has one.
pub(super) fn inverse_permutations(permutations: &[&[Cell]]) -> Vec<usize> {
    let number = |sources: &&[Cell]| {
        let wanted = inverse(sources);
        permutations.iter().position(|other| *other == wanted)
    };
    permutations.iter().map(number).collect::<Option<_>>().unwrap_or_default()
}
