//! Whether a goal can be reached, and how that is known.

use std::fmt;

/// The answer of the rules that need no search, from the most hopeful to the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Solvability {
    Solvable,
    /// No rule applies: only a search can tell.
    Unknown,
    /// With the reason, in a sentence.
    Unsolvable(Proof, String),
}

/// How it is known that a goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Proof {
    Parity,
    /// Tiles on one line or loop cannot pass each other.
    Order,
    /// A tile that the blank cannot get to would have to move.
    StuckTile,
    /// A label would have to leave the cells among which it moves.
    Orbit,
    /// No member of the group that the moves generate will do.
    Group,
    /// A search ran out of boards.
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
