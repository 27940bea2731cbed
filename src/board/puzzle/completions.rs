//! Lists and counts the *completions* of a goal: the boards that match it.
//!
//! A goal may leave cells open with `?`. The labels that it does not mention can fill those cells
//! in any order. For example, with the labels 0 to 3, `1 ? ? 0` has the completions `1 2 3 0` and
//! `1 3 2 0`.

use super::board::{Board, Goal};
use super::packed::Packed;
use super::rules::Code;
use crate::base::multiset::{advance, arrangements};

/// A goal, with the labels that are left for its open cells.
pub(crate) struct Completions<'a> {
    goal: &'a Goal,
    /// The labels for the open cells, sorted.
    spare: Vec<Code>,
}

impl<'a> Completions<'a> {
    /// `board` may be any board of the goal's puzzle. It supplies the full set of labels.
    pub fn new(goal: &'a Goal, board: &Board) -> Self {
        let mut spare = board.cells.clone();
        spare.sort_unstable();
        for code in goal.cells.iter().flatten() {
            if let Ok(at) = spare.binary_search(code) {
                spare.remove(at);
            }
        }
        Self { goal, spare }
    }

    pub fn count(&self) -> f64 {
        arrangements(self.spare.chunk_by(|a, b| a == b).map(<[_]>::len))
    }

    /// Whether some matching board has `code` in `cell`.
    pub fn allows(&self, cell: usize, code: Code) -> bool {
        self.goal.cells[cell].map_or_else(|| self.spare.contains(&code), |wanted| wanted == code)
    }

    pub fn includes(&self, board: &Board) -> bool {
        self.goal.matches(board)
    }

    pub fn packed<B: Packed>(&self) -> impl Iterator<Item = B> {
        self.boards().map(|cells| B::pack(&cells))
    }

    pub fn boards(&self) -> impl Iterator<Item = Vec<Code>> {
        let fillings = std::iter::successors(Some(self.spare.clone()), |filling| {
            let mut next = filling.clone();
            advance(&mut next).then_some(next)
        });
        fillings.map(|filling| self.filled_with(&filling))
    }

    /// The labels for the open cells, sorted.
    pub fn spare(&self) -> &[Code] {
        &self.spare
    }

    /// Returns the goal with its open cells filled by the labels of `spare`, in order.
    pub fn filled_with(&self, spare: &[Code]) -> Vec<Code> {
        let mut spare = spare.iter().copied();
        self.goal.cells.iter().filter_map(|wanted| wanted.or_else(|| spare.next())).collect()
    }
}
