//! The graph that the blank moves on. A grid and a ring differ only in this table.

use std::collections::VecDeque;
use std::fmt;

use super::order::MoveOrder;

/// A place on the board, counted from 0 in reading order.
pub(crate) type Cell = u8;

/// An undirected graph on the cells, without loops or double edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    neighbours: Vec<Vec<Cell>>,
    grid: Option<Grid>,
}

/// The shape of a graph whose edges are exactly those of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    /// A single row.
    pub fn row(columns: usize) -> Self {
        Self { rows: 1, columns }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The row and column of `cell`.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// `U`, `D`, `L` or `R`: the way from a cell to its neighbour.
    pub fn direction(self, from: usize, to: usize) -> &'static str {
        match (self.locate(from).0 == self.locate(to).0, from < to) {
            (true, true) => "R",
            (true, false) => "L",
            (false, true) => "D",
            (false, false) => "U",
        }
    }

    /// The cells beside `cell`.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.locate(cell);
        let up = (row > 0).then(|| cell - self.columns);
        let down = (row + 1 < self.rows).then_some(cell + self.columns);
        [up, (column > 0).then(|| cell - 1), (column + 1 < self.columns).then_some(cell + 1), down]
            .into_iter()
            .flatten()
    }

    /// The steps between two cells.
    pub fn distance(self, a: usize, b: usize) -> usize {
        let (a, b) = (self.locate(a), self.locate(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

impl Graph {
    /// Joins two different cells where `joined` holds in either order. `columns` is the row length
    /// of the board, against which a grid is recognised however its edges were given.
    pub fn new(cells: usize, columns: usize, joined: impl Fn(usize, usize) -> bool) -> Self {
        let table = |joined: &dyn Fn(usize, usize) -> bool| -> Vec<Vec<Cell>> {
            let around = |a| (0..cells).filter(move |&b| a != b && (joined(a, b) || joined(b, a)));
            (0..cells).map(|a| around(a).map(|b| b as Cell).collect()).collect()
        };
        let shape = Grid { rows: cells / columns, columns };
        let neighbours = table(&joined);
        let is_grid = neighbours == table(&|a, b| shape.distance(a, b) == 1);
        Self { neighbours, grid: is_grid.then_some(shape) }
    }

    /// The sliding-tile board.
    pub fn from_grid(grid: Grid) -> Self {
        Self::new(grid.rows * grid.columns, grid.columns, |a, b| grid.distance(a, b) == 1)
    }

    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    /// In ascending order.
    pub fn neighbours(&self, cell: usize) -> &[Cell] {
        &self.neighbours[cell]
    }

    /// The same grid, on which the blank tries its moves in `order`.
    pub fn in_order(&self, order: MoveOrder) -> Self {
        let mut ordered = self.clone();
        for (cell, around) in ordered.neighbours.iter_mut().enumerate() {
            around.sort_by_key(|&next| {
                self.grid.map(|grid| order.rank(grid.direction(cell, next.into())))
            });
        }
        ordered
    }

    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// Steps from the nearest of `sources` to each cell; `None` where there is no way.
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>) -> Vec<Option<u8>> {
        let mut distances = vec![None; self.cells()];
        let mut queue = VecDeque::with_capacity(self.cells());
        let mut reach = |cell: usize, steps: u8, queue: &mut VecDeque<(usize, u8)>| {
            if distances[cell].is_none() {
                distances[cell] = Some(steps);
                queue.push_back((cell, steps));
            }
        };
        sources.into_iter().for_each(|cell| reach(cell, 0, &mut queue));
        while let Some((cell, steps)) = queue.pop_front() {
            // Only the far end of the longest path is 255 steps away, and nothing lies beyond it.
            self.neighbours(cell)
                .iter()
                .for_each(|&next| reach(next.into(), steps.saturating_add(1), &mut queue));
        }
        distances
    }

    /// Whether the part of the graph around `cell` has no odd cycle.
    pub fn is_bipartite_around(&self, cell: usize) -> bool {
        if self.grid.is_some() {
            return true;
        }
        let distances = self.distances([cell]);
        (0..self.cells())
            .filter(|&a| distances[a].is_some())
            .all(|a| self.neighbours(a).iter().all(|&b| distances[usize::from(b)] != distances[a]))
    }
}
