//! Decides whether a goal can be reached, and counts the reachable boards, without searching the boards.
//!
//! The simple rules in [`by_rule`], such as the 15-puzzle's rule about even and odd numbers of swaps, are
//! tried first. If none of them gives an answer, [`by_group`] uses the puzzle's *permutation group*, the set
//! of all rearrangements that sequences of its moves can make.

mod by_group;
mod by_rule;
use crate::solver::Solvability;
#[cfg(test)]
mod tests;

use super::board::{Board, Goal};
use super::reach::Reaches;
use crate::group::ShouldStop;

impl Reaches {
    /// Decides whether `goal` can be reached from `start`. The answer is unknown if the proof runs
    /// out of its budget, or `should_stop` ends it.
    pub fn solvability(&self, start: &Board, goal: &Goal, should_stop: ShouldStop) -> Solvability {
        if start.rules != goal.rules {
            return Solvability::Unknown;
        }
        match by_rule::apply_rules(start, goal) {
            Solvability::Unsolvable(proof, reason) => {
                Solvability::Unsolvable(proof, reason + &by_rule::other_goals(start))
            }
            Solvability::Unknown => by_group::judge(&self.of(start), start, goal, should_stop),
            Solvability::Solvable => Solvability::Solvable,
        }
    }

    /// Like [`Board::reachable_count`], but it reuses cached groups and can be stopped.
    pub fn count(&self, start: &Board, should_stop: ShouldStop) -> Option<u128> {
        by_rule::reachable_count(start).or_else(|| self.of(start).count(start, should_stop))
    }
}

impl Board {
    /// Counts the boards that can be reached from this one, without a search. `u128::MAX` stands
    /// for that many or more. Returns `None` for the rare puzzle where counting would take more
    /// than a few seconds.
    pub fn reachable_count(&self) -> Option<u128> {
        Reaches::default().count(self, &|| false)
    }
}
