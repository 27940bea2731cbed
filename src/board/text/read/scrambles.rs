//! Reads a start that a file gives as a *scramble*: named moves, such as `R U R'`, from the goal.

use super::alphabet::Alphabet;
use super::labels::split_leading;
use super::prose::split_comment;
use crate::base::error::Error;
use crate::board::puzzle::Board;
use crate::board::puzzle::rules::Moves;
use crate::solver::Notation;
use crate::text::vocabulary::{Role, mentions};

/// If `text` is a scramble, returns the board that it makes from `solved`. `name` is the heading of
/// its column, if it has one.
pub(super) fn scrambled(name: &str, text: &str, solved: &Board) -> Option<Result<String, Error>> {
    let Moves::Permute(named) = &solved.rules.moves else { return None };
    let alphabet = Alphabet::Labels(solved.rules.clone());
    let (label, moves) = split_leading(split_comment(text).0, &alphabet);
    let words = Vec::from_iter(moves.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
    if label.and_then(Role::of).is_some_and(|role| !matches!(role, Role::Start | Role::Board)) {
        return None;
    }
    let is_said = mentions(label.unwrap_or(name), "scramble");
    // The faces of a cube may have the same letters as its moves. Words that are all labels are
    // therefore a scramble only if they are far too few for a board, and not as many as a row.
    let is_short =
        (2..=solved.cells.len() / 2).contains(&words.len()) && words.len() != solved.columns();
    let is_scramble = match words.iter().all(|word| alphabet.is_symbol(word)) {
        true if is_said => words.len() != solved.cells.len(),
        true => is_short && moves.contains(char::is_alphabetic),
        false => true,
    };
    let known = words.iter().filter(|&&word| named.iter().any(|named| named.name == word)).count();
    let is_board = 2 * words.iter().filter(|word| alphabet.is_symbol(word)).count() > words.len()
        && words.len() == solved.cells.len();
    match (is_scramble && known > 0)
        .then(|| solved.replay(moves, &solved.clone().into(), Notation::Tile))?
    {
        Ok(mut path) => Some(Ok(path.pop()?.to_string())),
        Err(error) => {
            (2 * known > words.len() && !is_board).then(|| Err(error.within("in the scramble")))
        }
    }
}
