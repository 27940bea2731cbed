//! What comes of playing a written answer on an instance.

use std::fmt;

use super::notation::Notation;
use super::state::StateRef;
use crate::base::error::Error;

/// How an answer was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Moves(Notation),
    /// Each move is a tile and a direction, as in `5U 8L`.
    TileAndDirection,
    /// The answer lists the states along the way.
    Boards,
    /// The answer says in words that there is no solution.
    Claim,
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Moves(notation) => notation.name(),
            Self::TileAndDirection => "tile-and-direction",
            Self::Boards => "boards",
            Self::Claim => "words",
        })
    }
}

/// The result of playing an answer.
pub(crate) enum Played {
    /// Every move was legal. The state `end` need not be the goal.
    Ended { length: usize, end: StateRef },
    /// The answer could not be read, or one of its moves was illegal.
    Refused(Error),
    /// The answer claims that there is no solution.
    Unsolvable,
}
