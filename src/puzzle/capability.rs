//! What a puzzle is capable of. Strategies, heuristics and commands ask here, and never go by a name.

use super::graph::Grid;
use super::rules::{Moves, Rules};
use crate::base::problem::Structure;

impl Rules {
    /// Whether one blank slides on a graph, where other puzzles have named moves.
    pub fn has_blank(&self) -> bool {
        self.graph().is_some()
    }

    /// The most moves that a board has.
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

    /// Whether there is a blank, and one each of the tiles 1, 2, 3… with its number as its code.
    pub fn has_numbered_tiles(&self) -> bool {
        self.has_blank()
            && self.has_distinct_labels()
            && self.labels.iter().enumerate().skip(1).all(|(code, label)| label.parse() == Ok(code))
    }

    /// The grid that the blank moves on, if it moves on one.
    pub fn grid(&self) -> Option<Grid> {
        self.graph()?.grid()
    }

    /// The grid of a sliding-tile puzzle: one on which no label repeats.
    pub fn tile_grid(&self) -> Option<Grid> {
        self.grid().filter(|_| self.has_distinct_labels())
    }

    /// Whether moves can be undone, and whether an odd number of them can lead back.
    pub fn structure(&self) -> Structure {
        match &self.moves {
            // Each move swaps the blank with a tile, and an odd number of swaps cannot put
            // distinct things back. Nor can an odd number of steps on a bipartite graph.
            Moves::Slide(graph)
                if self.has_distinct_labels()
                    || (0..graph.cells()).all(|cell| graph.is_bipartite_around(cell)) =>
            {
                Structure::Bipartite
            }
            Moves::Slide(_) => Structure::Undirected,
            Moves::Permute(moves) => {
                let is_move = |sources| moves.iter().any(|named| named.sources == sources);
                let reverses = moves.iter().all(|named| is_move(named.inverse()));
                if reverses { Structure::Undirected } else { Structure::Directed }
            }
        }
    }
}
