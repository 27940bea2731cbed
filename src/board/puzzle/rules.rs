//! The rules of a puzzle, which all of its boards share: the shape, the labels, the moves and their costs. A
//! move either slides a tile into the blank or, like a pancake flip, applies a fixed permutation to the
//! cells.

use super::costs::MoveCosts;
use super::graph::{Cell, Graph, Grid};
use crate::CostRule;

/// The most cells a board can have, so that a cell and a label each fit a byte.
pub(crate) const MAX_CELLS: usize = 256;

/// A label, as an index into [`Rules::labels`].
pub(crate) type Code = u8;

/// The code of the blank, in puzzles that have one. A board has exactly one.
pub(crate) const BLANK: Code = 0;

/// A puzzle of one size: its shape, its labels and its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// The puzzle's name as it is written on the command line, such as `sliding:3x3`.
    pub name: String,
    /// The number of cells in a printed row. A ring is one row.
    pub columns: usize,
    /// The text of each distinct label, indexed by its [`Code`].
    pub labels: Vec<String>,
    /// How many cells carry each label.
    pub copies: Vec<usize>,
    pub moves: Moves,
    /// Whether the last cell is drawn next to the first.
    pub is_ring: bool,
    /// `None` if every move costs 1.
    pub costs: Option<MoveCosts>,
    /// The rule that replaced the puzzle's own costs, if one did.
    pub cost_rule: Option<CostRule>,
}

/// How one board becomes another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Moves {
    /// A tile moves into the blank from a neighbouring cell.
    Slide(Graph),
    /// There is no blank, and each move rearranges the cells.
    Permute(Vec<NamedMove>),
}

/// A move that permutes the cells: `new[i] = old[sources[i]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedMove {
    pub name: String,
    pub sources: Vec<Cell>,
}

impl NamedMove {
    /// The move that turns over the top `count` of a stack of `cells` pancakes.
    pub fn flip(count: usize, cells: usize) -> Self {
        Self {
            name: count.to_string(),
            sources: (0..count).rev().chain(count..cells).map(|cell| cell as Cell).collect(),
        }
    }
}

impl Rules {
    /// The rows and columns that a board is written in.
    pub fn shape(&self) -> Grid {
        Grid { rows: self.copies.iter().sum::<usize>() / self.columns, columns: self.columns }
    }

    pub fn label(&self, code: Code) -> &str {
        &self.labels[usize::from(code)]
    }

    pub fn code(&self, label: &str) -> Option<Code> {
        self.labels.iter().position(|known| known == label).map(|code| code as Code)
    }

    /// The graph that the blank moves on, if there is a blank.
    pub fn graph(&self) -> Option<&Graph> {
        match &self.moves {
            Moves::Slide(graph) => Some(graph),
            Moves::Permute(_) => None,
        }
    }
}
