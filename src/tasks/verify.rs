//! Checks a search's path by replaying it. A path that does not replay is a bug in this program.

use super::failure::Failure;
use crate::base::error::Error;
use crate::records::route::Route;
use crate::records::search::Record;
use crate::solver::{AnyInstance, Notation, SearchResult, StateRef};

/// The record of `solution`. Fails if its path does not replay.
pub(crate) fn record(
    instance: &dyn AnyInstance,
    solution: SearchResult,
    notation: Notation,
) -> Result<Record, Failure> {
    Record::new(instance, solution, notation).map_err(|error| wrong(instance, &error))
}

/// Fails unless `path` leads from the start to the goal.
pub(crate) fn route(
    instance: &dyn AnyInstance,
    path: Vec<StateRef>,
    notation: Notation,
) -> Result<Route, Failure> {
    Route::replayed(instance, path, notation).map_err(|error| wrong(instance, &error))
}

/// The unambiguous moves of such a path.
pub(crate) fn moves(
    instance: &dyn AnyInstance,
    path: Vec<StateRef>,
    notation: Notation,
) -> Result<Vec<String>, Failure> {
    Ok(route(instance, path, notation)?.unambiguous_moves().collect())
}

fn wrong(instance: &dyn AnyInstance, fault: &Error) -> Failure {
    Failure::WrongAnswer(format!(
        "the path found from {} does not replay: {fault}",
        instance.start()
    ))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::solver::counting::Counting;

    #[test]
    fn a_path_that_skips_a_state_or_falls_short_is_a_wrong_answer() {
        let moves_of = |path: &[i32]| {
            let states = path.iter().map(|&number| Arc::new(number) as StateRef);
            moves(&Counting { start: 0, goal: 2 }, states.collect(), Notation::Tile)
        };
        assert_eq!(moves_of(&[0, 1, 2]).unwrap(), ["add", "add"]);
        for wrong in [[0, 1], [1, 2], [0, 2]] {
            assert!(matches!(moves_of(&wrong), Err(Failure::WrongAnswer(_))));
        }
    }
}
