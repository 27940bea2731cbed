//! Presents a board puzzle to the generic search algorithms as a [`Problem`]. It generates a board's
//! successors and predecessors, with their costs, and tests for the goal. The states are *packed* boards:
//! compact values of a fixed size, such as one `u64`.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::board::{Board, Goal};
use super::costs::MoveCosts;
use super::graph::{Cell, Graph};
use super::numbered_moves::{NumberedSlides, inverse_permutations};
use super::packed::Packed;
use super::rules::{Code, Moves};
use crate::base::cost::{Cost, CostModel};
use crate::base::multiset::inverse;
use crate::base::problem::{Predecessors, Problem, Structure};
use crate::base::report::Side;
use crate::engine::Target;

pub(crate) struct PackedPuzzle<'a, B> {
    moves: PackedMoves<'a>,
    structure: Structure,
    costs: Option<&'a MoveCosts>,
    /// Only a large search needs these.
    slides: OnceLock<NumberedSlides>,
    packing: PhantomData<B>,
}

enum PackedMoves<'a> {
    Slide(&'a Graph),
    Permute { forward: Vec<&'a [Cell]>, backward: Vec<Vec<Cell>> },
}

impl<'a, B> PackedPuzzle<'a, B> {
    /// The puzzle that `board` belongs to.
    pub fn new(board: &'a Board) -> Self {
        let moves = match &board.rules.moves {
            Moves::Slide(graph) => PackedMoves::Slide(graph),
            Moves::Permute(moves) => PackedMoves::Permute {
                forward: moves.iter().map(|named| named.sources.as_slice()).collect(),
                backward: moves.iter().map(|named| inverse(&named.sources)).collect(),
            },
        };
        Self {
            moves,
            structure: board.rules.structure(),
            costs: board.rules.costs.as_ref(),
            slides: OnceLock::new(),
            packing: PhantomData,
        }
    }

    #[inline(always)]
    fn slides(&self, graph: &Graph) -> &NumberedSlides {
        self.slides.get_or_init(|| NumberedSlides::new(graph))
    }

    /// The same puzzle, with the blank's moves in the order of `graph`.
    pub fn along(self, graph: &'a Graph) -> Self {
        Self { moves: PackedMoves::Slide(graph), ..self }
    }
}

impl<B: Packed> PackedPuzzle<'_, B> {
    /// Visits the neighbours of `board` in `direction`, with their costs in `model`. That is either the
    /// puzzle's own model, or one in which each move costs 1.
    #[inline(always)]
    pub fn with_costs(
        &self,
        direction: Side,
        board: &B,
        model: CostModel,
        mut visit: impl FnMut(B, Cost),
    ) {
        let (costs, one) = (self.costs.filter(|_| !model.is_unit), model.one());
        match &self.moves {
            PackedMoves::Slide(graph) => {
                let blank = board.blank();
                for from in graph.neighbours(blank).iter().map(|&cell| usize::from(cell)) {
                    visit(
                        board.slide(from, blank),
                        costs.map_or(one, |costs| costs.slide_ticks(board.get(from), from, blank)),
                    );
                }
            }
            PackedMoves::Permute { forward, backward } => {
                for number in 0..forward.len() {
                    let sources = if direction == Side::Forward {
                        forward[number]
                    } else {
                        &backward[number]
                    };
                    visit(board.permute(sources), costs.map_or(one, |costs| costs.ticks()[number]));
                }
            }
        }
    }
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

    fn inverse_moves(&self) -> Vec<usize> {
        match &self.moves {
            PackedMoves::Slide(graph) => self.slides(graph).inverses.clone(),
            PackedMoves::Permute { forward, .. } => inverse_permutations(forward),
        }
    }

    fn numbered_move(&self, board: &B, number: usize) -> Option<B> {
        self.numbered_move_fn(number)(board)
    }

    #[inline(always)]
    fn numbered_move_fn(&self, number: usize) -> impl Fn(&B) -> Option<B> {
        let (targets, sources) = match &self.moves {
            PackedMoves::Slide(graph) => (Some(&self.slides(graph).targets[number]), &[][..]),
            PackedMoves::Permute { forward, .. } => (None, forward[number]),
        };
        #[inline(always)]
        move |board: &B| {
            let Some(targets) = targets else { return Some(board.permute(sources)) };
            let blank = board.blank();
            let from = usize::from(targets[blank % 256]);
            (from != blank).then_some(board.slide(from, blank))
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
}

impl<B: Packed> Target<B> for PackedGoal<B> {
    fn find(&self, boards: &[B]) -> Option<usize> {
        match self {
            Self::Board(goal) => boards.iter().position(|board| board == goal),
            Self::Cells(cells) => boards
                .iter()
                .position(|board| cells.iter().all(|&(cell, code)| board.get(cell) == code)),
        }
    }
}
