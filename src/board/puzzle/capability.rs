//! Questions about the properties of a puzzle, such as whether it has a blank or lies on a grid.
//!
//! Strategies, heuristics and commands use these to decide whether they apply. They never look at
//! the puzzle's name, so they treat a puzzle file like a built-in puzzle with the same properties.

use super::graph::Grid;
use super::rules::{Moves, Rules};
use crate::base::multiset::are_reversible;
use crate::base::problem::Structure;

impl Rules {
    /// Whether tiles slide into a blank. If not, the puzzle has named moves.
    pub fn has_blank(&self) -> bool {
        self.graph().is_some()
    }

    /// The largest number of moves available from any one board.
    pub fn most_moves(&self) -> usize {
        match &self.moves {
            Moves::Slide(graph) => {
                (0..graph.cells()).map(|cell| graph.neighbours(cell).len()).fold(0, usize::max)
            }
            Moves::Permute(moves) => moves.len(),
        }
    }

    pub fn has_distinct_labels(&self) -> bool {
        self.copies.iter().all(|&copies| copies == 1)
    }

    /// Whether the puzzle has a blank and one each of the tiles 1, 2, 3…, and each tile's code is
    /// its number.
    pub fn has_numbered_tiles(&self) -> bool {
        self.has_blank()
            && self.has_distinct_labels()
            && self.labels.iter().enumerate().skip(1).all(|(code, label)| label.parse() == Ok(code))
    }

    /// The grid that the blank moves on, if it moves on one.
    pub fn grid(&self) -> Option<Grid> {
        self.graph()?.grid()
    }

    /// The grid, if this is a sliding-tile puzzle: a blank moves on a grid, and no label repeats.
    pub fn tile_grid(&self) -> Option<Grid> {
        self.grid().filter(|_| self.has_distinct_labels())
    }

    /// Classifies the graph of boards. It is undirected if every move can be undone by one move,
    /// and bipartite if, in addition, no odd number of moves can lead back to the same board.
    pub fn structure(&self) -> Structure {
        match &self.moves {
            // Each move swaps the blank with a tile, and an odd number of swaps cannot restore
            // distinct labels. Nor can the blank return to its cell in an odd number of steps if
            // its graph is bipartite.
            Moves::Slide(graph)
                if self.has_distinct_labels()
                    || (0..graph.cells()).all(|cell| graph.is_bipartite_around(cell)) =>
            {
                Structure::Bipartite
            }
            Moves::Slide(_) => Structure::Undirected,
            Moves::Permute(moves) => {
                let reverses = are_reversible(moves.iter().map(|named| &named.sources[..]));
                if reverses { Structure::Undirected } else { Structure::Directed }
            }
        }
    }
}
