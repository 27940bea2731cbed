//! The public types for a board (a label on each cell), a goal (a board in which `?` matches any label), and
//! the pair of a start and its goal. They can be inspected, compared and printed. The searches use the more
//! compact boards of [`packed`](super::packed) instead.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::rules::{BLANK, Code, Rules};
use crate::base::error::Error;

/// One arrangement of a puzzle's labels. It knows the rules of its puzzle.
///
/// It prints as labels joined by spaces and rows joined by `/`, which its puzzle reads back.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub(crate) rules: Arc<Rules>,
    pub(crate) cells: Vec<Code>,
}

/// The board to reach, in which some cells may be left open with `?`.
#[derive(Clone, PartialEq, Eq)]
pub struct Goal {
    pub(crate) rules: Arc<Rules>,
    /// The label wanted on each cell. `None` is an open cell, which matches any label.
    pub(crate) cells: Vec<Option<Code>>,
}

/// A board to solve, and its goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoardInstance {
    pub start: Board,
    pub goal: Goal,
}

impl BoardInstance {
    /// An instance that is already solved, for work that needs only a start.
    pub fn at(start: Board) -> Self {
        Self { goal: start.clone().into(), start }
    }
}

impl Board {
    /// The name of the puzzle, with its size: `sliding:3x3`, `grasshopper:9`, or a file's name.
    pub fn puzzle_name(&self) -> &str {
        &self.rules.name
    }

    /// The labels in reading order.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cells.iter().map(|&code| self.rules.labels[usize::from(code)].as_str())
    }

    /// The number of cells in a row. A ring is one row.
    pub fn columns(&self) -> usize {
        self.rules.columns
    }

    /// Whether the cells form a ring, as in `grasshopper` or a puzzle file with `wrap = true`.
    pub fn is_ring(&self) -> bool {
        self.rules.is_ring
    }

    /// The blank's cell, counted from 0 in reading order; `None` in a puzzle of named moves.
    pub fn blank(&self) -> Option<usize> {
        self.rules.graph()?;
        self.cells.iter().position(|&code| code == BLANK)
    }

    /// Returns a board of the same puzzle with these labels.
    pub(crate) fn with_cells(&self, cells: Vec<Code>) -> Self {
        Self { rules: Arc::clone(&self.rules), cells }
    }
}

impl Goal {
    /// Whether `board` solves the puzzle.
    pub fn matches(&self, board: &Board) -> bool {
        self.rules == board.rules
            && self
                .cells
                .iter()
                .zip(&board.cells)
                .all(|(want, have)| want.is_none_or(|want| want == *have))
    }

    pub(crate) fn check_is_for(&self, board: &Board) -> Result<(), Error> {
        if self.rules == board.rules {
            return Ok(());
        }
        let (board, goal) = (&board.rules.name, &self.rules.name);
        Err(Error::input(format!(
            "the board is of `{board}` and the goal of another puzzle, `{goal}`"
        )))
    }

    /// Returns the goal as a board, or `None` if the goal has open cells.
    pub fn board(&self) -> Option<Board> {
        let cells = self.cells.iter().copied().collect::<Option<_>>()?;
        Some(Board { rules: Arc::clone(&self.rules), cells })
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self { cells: board.cells.into_iter().map(Some).collect(), rules: board.rules }
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cells.hash(hasher);
    }
}

impl Hash for Goal {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cells.hash(hasher);
    }
}

fn join_rows(labels: &[&str], columns: usize) -> String {
    labels.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&join_rows(&self.labels().collect::<Vec<_>>(), self.columns()))
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label =
            |cell: &Option<Code>| cell.map_or("?", |code| &self.rules.labels[usize::from(code)]);
        formatter
            .pad(&join_rows(&self.cells.iter().map(label).collect::<Vec<_>>(), self.rules.columns))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self})")
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Goal({self})")
    }
}
