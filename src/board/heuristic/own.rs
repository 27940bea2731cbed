//! A heuristic of the user's own, which nothing is assumed of.

use std::sync::Arc;

use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::{Board, Goal};
use crate::engine::{Cost, Estimator};

/// Any number from 0 up, infinity included.
pub(crate) type Guess = Arc<dyn Fn(&Board) -> f64 + Send + Sync>;

/// What arithmetic on floats may be off by.
pub(crate) const ROUNDING: f64 = 1e-9;

/// Moves are whole, so a guess that never overestimates still does not once it is rounded up.
pub(crate) fn whole_moves(guess: f64) -> u32 {
    ((guess - ROUNDING).ceil() as u32).min(1 << 30)
}

/// How a solver is told to use one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Own {
    /// Its place among the solver's guesses.
    pub number: usize,
    pub name: &'static str,
    /// The user's promise that it never overestimates.
    pub is_admissible: bool,
}

pub(crate) struct Guessed {
    pub guess: Guess,
    pub sample: Board,
    pub goal: Goal,
}

impl<B: Packed> Estimator<B> for Guessed {
    type Value = u32;
    type Lookups = ();

    /// The searches know a goal by its 0, whatever the user would say of it.
    fn evaluate(&self, board: &B) -> u32 {
        let board = self.sample.with_cells(board.unpack(self.sample.cells.len()));
        let moves = whole_moves((self.guess)(&board));
        if self.goal.matches(&board) { 0 } else { moves }
    }

    #[inline(always)]
    fn cost(&self, &moves: &u32) -> Cost {
        moves.into()
    }
}
