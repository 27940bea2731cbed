//! Plays a written answer, such as a student's list of moves, and describes the result.

use std::fmt;

use super::notation::Notation;
use super::state::{AnyState, StateRef};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::claims::claims_no_solution;

/// The form in which an answer was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Moves(Notation),
    /// Each move is a tile and a direction, as in `5U 8L`.
    TileAndDirection,
    /// The answer lists the states along the way.
    Boards,
    /// The answer lists the nodes of a graph, or the cells of a map.
    Nodes,
    /// The answer lists directions on a map.
    Directions,
    /// The answer says in words that there is no solution.
    Claim,
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Moves(notation) => notation.name(),
            Self::TileAndDirection => "tile-and-direction",
            Self::Boards => "boards",
            Self::Nodes => "nodes",
            Self::Directions => "directions",
            Self::Claim => "words",
        })
    }
}

/// How much of a refused answer is written as moves, legal or not.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// Not even its first word is.
    Prose,
    Mixed,
    /// Every word is.
    Moves,
}

/// The result of playing an answer.
pub(crate) enum Played {
    /// Every move was legal. The state `end` need not be the goal.
    Ended { length: usize, cost: f64, end: StateRef },
    /// The answer could not be read, or one of its moves was illegal.
    Refused { error: Error, form: Form },
    /// The answer claims that there is no solution.
    Unsolvable,
}

/// A function that lists the moves from a state. Each has its name, its cost and the state that it leads to.
type ListMoves<'a> = &'a dyn Fn(&dyn AnyState) -> Vec<(String, f64, StateRef)>;

/// Plays an answer that lists the names of its moves, with spaces or commas between them.
pub(crate) fn play_named_moves(
    start: StateRef,
    answer: &str,
    moves_from: ListMoves,
) -> (Style, Played) {
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    let (mut state, mut length, mut rest) = (start, 0, answer.trim_start_matches(is_separator));
    let mut cost = 0.0;
    while !rest.is_empty() {
        let is_next = |name: &str| {
            !name.is_empty()
                && rest
                    .strip_prefix(name)
                    .is_some_and(|after| after.chars().next().is_none_or(is_separator))
        };
        // A name may contain spaces, so take the longest name that matches.
        let played = moves_from(&*state)
            .into_iter()
            .filter(|(name, ..)| is_next(name))
            .max_by_key(|(name, ..)| name.len());
        let Some((name, move_cost, next)) = played else {
            if length == 0 && claims_no_solution(answer) {
                return (Style::Claim, Played::Unsolvable);
            }
            let form = if length == 0 { Form::Prose } else { Form::Mixed };
            let message = format!(
                "move {}: no move from {state} has the name that begins {}",
                length + 1,
                quote(rest)
            );
            return (
                Style::Moves(Notation::Tile),
                Played::Refused { error: Error::input(message), form },
            );
        };
        cost += move_cost;
        (state, length, rest) =
            (next, length + 1, rest[name.len()..].trim_start_matches(is_separator));
    }
    (Style::Moves(Notation::Tile), Played::Ended { length, cost, end: state })
}
