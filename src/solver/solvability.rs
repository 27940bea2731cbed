//! The types that say whether a goal can be reached and, if it cannot, how that was proved.

use std::fmt;

/// What is known about a goal without a search. The variants are ordered from best to worst, so the
/// minimum over several goals tells whether any of them can be reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Solvability {
    Solvable,
    /// Nothing was proved, so only a search can tell.
    Unknown,
    /// The goal cannot be reached. The string gives the reason in a sentence.
    Unsolvable(Proof, String),
}

/// How it is known that a goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Proof {
    /// The goal needs an odd number of swaps where the moves can only make an even number.
    Parity,
    /// Tiles on one line or loop cannot pass each other.
    Order,
    /// A tile that the blank cannot get to would have to move.
    StuckTile,
    /// A label would have to leave the cells among which it moves.
    Orbit,
    /// No member of the group that the moves generate turns the start into the goal.
    Group,
    /// A search visited every reachable state without finding the goal.
    Exhausted,
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Parity => "parity",
            Self::Order => "order",
            Self::StuckTile => "stuck-tile",
            Self::Orbit => "orbit",
            Self::Group => "group",
            Self::Exhausted => "exhausted",
        })
    }
}
