//! A board puzzle as a [`Problem`] over packed states.

use std::marker::PhantomData;

use super::board::{Board, Goal};
use super::graph::Graph;
use super::packed::Packed;
use super::rules::{Cell, Code, Moves};
use crate::space::{Predecessors, Problem, Structure};

pub(crate) struct PackedPuzzle<'a, B> {
    moves: PackedMoves<'a>,
    structure: Structure,
    packing: PhantomData<B>,
}

enum PackedMoves<'a> {
    Slide(&'a Graph),
    Permute { forward: Vec<&'a [Cell]>, backward: Vec<Vec<Cell>> },
}

impl<'a, B> PackedPuzzle<'a, B> {
    /// The puzzle that `board` belongs to.
    pub fn new(board: &'a Board) -> Self {
        let (moves, structure) = match &board.rules.moves {
            Moves::Slide(graph) => {
                // Each move swaps the blank with a tile, and an odd number of swaps cannot put
                // distinct things back. Nor can an odd number of steps on a bipartite graph.
                let is_bipartite = board.has_distinct_labels()
                    || (0..graph.cells()).all(|cell| graph.is_bipartite_around(cell));
                (
                    PackedMoves::Slide(graph),
                    if is_bipartite { Structure::Bipartite } else { Structure::Undirected },
                )
            }
            Moves::Permute(moves) => {
                let forward: Vec<&[Cell]> =
                    moves.iter().map(|named| named.sources.as_slice()).collect();
                let backward: Vec<Vec<Cell>> =
                    forward.iter().map(|sources| inverse(sources)).collect();
                let reverses = backward.iter().all(|inverse| forward.contains(&inverse.as_slice()));
                let structure = if reverses { Structure::Undirected } else { Structure::Directed };
                (PackedMoves::Permute { forward, backward }, structure)
            }
        };
        Self { moves, structure, packing: PhantomData }
    }
}

fn inverse(sources: &[Cell]) -> Vec<Cell> {
    let mut inverse = vec![0; sources.len()];
    for (cell, &source) in sources.iter().enumerate() {
        inverse[usize::from(source)] = cell as Cell;
    }
    inverse
}

impl<B: Packed> Problem for PackedPuzzle<'_, B> {
    type State = B;

    #[inline(always)]
    fn successors(&self, board: &B, mut visit: impl FnMut(B)) {
        match &self.moves {
            PackedMoves::Slide(graph) => {
                let blank = board.blank();
                for &from in graph.neighbours(blank) {
                    visit(board.slide(from.into(), blank));
                }
            }
            PackedMoves::Permute { forward, .. } => {
                forward.iter().for_each(|sources| visit(board.permute(sources)))
            }
        }
    }

    fn structure(&self) -> Structure {
        self.structure
    }
}

impl<B: Packed> Predecessors for PackedPuzzle<'_, B> {
    #[inline(always)]
    fn predecessors(&self, board: &B, mut visit: impl FnMut(B)) {
        match &self.moves {
            PackedMoves::Slide(_) => self.successors(board, visit),
            PackedMoves::Permute { backward, .. } => {
                backward.iter().for_each(|sources| visit(board.permute(sources)))
            }
        }
    }
}

/// A goal as a test on packed boards.
pub(crate) enum PackedGoal<B> {
    Board(B),
    /// The cells that are not open, and what they must hold.
    Cells(Vec<(usize, Code)>),
}

impl<B: Packed> PackedGoal<B> {
    pub fn new(goal: &Goal) -> Self {
        match goal.board() {
            Some(board) => Self::Board(B::pack(&board.cells)),
            None => Self::Cells(
                goal.cells
                    .iter()
                    .enumerate()
                    .filter_map(|(cell, code)| Some((cell, (*code)?)))
                    .collect(),
            ),
        }
    }

    #[inline(always)]
    pub fn matches(&self, board: &B) -> bool {
        match self {
            Self::Board(goal) => goal == board,
            Self::Cells(cells) => cells.iter().all(|&(cell, code)| board.get(cell) == code),
        }
    }
}
