//! The graph on which the blank moves. Its vertices are the cells, and a tile can slide into the blank along
//! any edge. The moves of a grid and of a ring differ only in this graph. The file also computes distances
//! between cells, and has the geometry of a rectangular grid: rows, columns and directions.

use std::collections::VecDeque;
use std::fmt;

use crate::solver::MoveOrder;

/// A place on the board, counted from 0 in reading order.
pub(crate) type Cell = u8;

/// An undirected graph on the cells, without loops or double edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    neighbours: Vec<Vec<Cell>>,
    grid: Option<Grid>,
}

/// A rectangle of cells. It describes a board's shape, or a graph whose edges are exactly those of
/// a grid.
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

    /// The direction from a cell to its neighbour: `U`, `D`, `L` or `R`.
    pub fn direction(self, from: usize, to: usize) -> &'static str {
        match (self.locate(from).0 == self.locate(to).0, from < to) {
            (true, true) => "R",
            (true, false) => "L",
            (false, true) => "D",
            (false, false) => "U",
        }
    }

    /// The cells next to `cell`, in the order up, left, right, down.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.locate(cell);
        let up = (row > 0).then(|| cell - self.columns);
        let down = (row + 1 < self.rows).then_some(cell + self.columns);
        [up, (column > 0).then(|| cell - 1), (column + 1 < self.columns).then_some(cell + 1), down]
            .into_iter()
            .flatten()
    }

    /// The Manhattan distance between two cells.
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
    /// Creates the graph with an edge between different cells `a` and `b` wherever `joined(a, b)`
    /// or `joined(b, a)` holds. If the edges are exactly those of a grid with `columns` columns,
    /// the graph is recognised as that grid, however the edges were specified.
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

    /// The graph of a sliding-tile puzzle.
    pub fn from_grid(grid: Grid) -> Self {
        Self::new(grid.rows * grid.columns, grid.columns, |a, b| grid.distance(a, b) == 1)
    }

    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    /// The neighbours of `cell`. They are in ascending order, unless the graph came from
    /// [`in_order`](Self::in_order).
    pub fn neighbours(&self, cell: usize) -> &[Cell] {
        &self.neighbours[cell]
    }

    /// Returns the same grid with each cell's neighbours sorted, so that the blank tries its moves
    /// in `order`.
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

    /// Returns each cell's distance from the nearest of `sources`, or `None` for a cell that cannot
    /// be reached.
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
            // Saturating loses nothing. A distance of 255 occurs only at the end of a path through
            // all 256 cells, when no cell is left to reach.
            self.neighbours(cell)
                .iter()
                .for_each(|&next| reach(next.into(), steps.saturating_add(1), &mut queue));
        }
        distances
    }

    /// Whether the connected component of `cell` is bipartite, that is, has no cycle of odd length.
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
