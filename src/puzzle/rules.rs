//! What all the boards of one puzzle share.

use super::graph::Graph;

/// The most cells a board can have, so that a cell and a label each fit a byte.
pub(crate) const MAX_CELLS: usize = 256;

/// A place on the board, counted from 0 in reading order.
pub(crate) type Cell = u8;

/// A label, as an index into [`Rules::labels`].
pub(crate) type Code = u8;

/// The code of the blank, in puzzles that have one. A board has exactly one.
pub(crate) const BLANK: Code = 0;

/// A puzzle of one size: its shape, its labels and its moves.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// As the command line takes it, such as `sliding:3x3`.
    pub name: String,
    /// Cells in a row, for printing. A ring is one row.
    pub columns: usize,
    /// Each label once.
    pub labels: Vec<String>,
    pub moves: Moves,
}

/// How one board becomes another.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Moves {
    /// A tile moves into the blank from a neighbouring cell.
    Slide(Graph),
    /// There is no blank, and each move rearranges the cells.
    Permute(Vec<NamedMove>),
}

/// A rearrangement: `new[i] = old[sources[i]]`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct NamedMove {
    pub name: String,
    pub sources: Vec<Cell>,
}

impl Rules {
    /// The graph that the blank moves on, if there is a blank.
    pub fn graph(&self) -> Option<&Graph> {
        match &self.moves {
            Moves::Slide(graph) => Some(graph),
            Moves::Permute(_) => None,
        }
    }
}
