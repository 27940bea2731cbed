//! What can be proved about reaching a goal without searching: by a plain rule, or else by the puzzle's group.

mod by_group;
mod by_rule;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use verdict::{Proof, Solvability};

use super::board::{Board, Goal};
use super::reach::Reaches;
use crate::group::ShouldStop;

impl Reaches {
    /// Whether `goal` can be reached from `start`. It is unknown if the proof is told to stop.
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

    /// As [`Board::reachable_count`].
    pub fn count(&self, start: &Board, should_stop: ShouldStop) -> Option<u128> {
        by_rule::reachable_count(start).or_else(|| self.of(start).count(start, should_stop))
    }
}

impl Board {
    /// How many boards can be reached from this one, worked out without a search. `u128::MAX` stands
    /// for that many or more. It is `None` for the rare puzzle where that would take more than a few seconds.
    pub fn reachable_count(&self) -> Option<u128> {
        Reaches::default().count(self, &|| false)
    }
}
