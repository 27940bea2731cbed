//! Replaying a search's path on plain boards, which shares no code with the search.

use super::failure::Failure;
use crate::base::error::Error;
use crate::board::puzzle::{Board, BoardInstance};
use crate::records::route::Route;
use crate::records::search::Record;
use crate::solver::{Notation, SearchResult};

/// The record of `solution`. Fails if its path does not replay.
pub(crate) fn record(
    instance: &BoardInstance,
    solution: SearchResult,
    notation: Notation,
) -> Result<Record, Failure> {
    Record::new(instance, solution, notation).map_err(|error| wrong(instance, &error))
}

/// The unambiguous moves of `path`. Fails unless they lead from the start to the goal.
pub(crate) fn moves(
    instance: &BoardInstance,
    path: &[Board],
    notation: Notation,
) -> Result<Vec<String>, Failure> {
    let route = Route::replayed(instance, path.to_vec(), notation)
        .map_err(|error| wrong(instance, &error))?;
    Ok(route.unambiguous_moves().collect())
}

fn wrong(instance: &BoardInstance, fault: &Error) -> Failure {
    Failure::WrongAnswer(format!("the path found from {} does not replay: {fault}", instance.start))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::text::Puzzle;

    #[test]
    fn a_path_that_skips_a_board_or_falls_short_is_a_wrong_answer() {
        let instance = "sliding".parse::<Puzzle>().unwrap().instance(Some("123045"), None).unwrap();
        let path = instance.start.replay("4 5", &instance.goal, Notation::Tile).unwrap();
        assert_eq!(moves(&instance, &path, Notation::Tile).unwrap(), ["4", "5"]);
        for wrong in [&path[..2], &path[1..], &[path[0].clone(), path[2].clone()]] {
            assert!(matches!(
                moves(&instance, wrong, Notation::Tile),
                Err(Failure::WrongAnswer(_))
            ));
        }
    }
}
