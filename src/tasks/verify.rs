//! Replaying a search's path on plain boards, which shares no code with the search.

use super::failure::Failure;
use crate::puzzle::{Board, Instance, Notation};
use crate::records::search::{Record, Route};
use crate::solver::Solution;

/// The record of `solution`. Fails if its path does not replay.
pub(super) fn record(
    instance: &Instance,
    solution: &Solution,
    notation: Notation,
) -> Result<Record, Failure> {
    let route = |path: &[Board]| -> Result<Route, Failure> {
        Ok(Route {
            moves: moves(instance, path, notation)?,
            path: path.iter().map(Board::to_string).collect(),
        })
    };
    Ok(Record::new(instance, solution, solution.outcome.path().map(route).transpose()?))
}

/// The names of the moves of `path`. Fails unless they lead from the start to the goal.
pub(super) fn moves(
    Instance { start, goal }: &Instance,
    path: &[Board],
    notation: Notation,
) -> Result<Vec<String>, Failure> {
    let wrong =
        |fault: String| Failure::WrongAnswer(format!("the path found from {start} {fault}"));
    if path.first() != Some(start) || !path.last().is_some_and(|last| goal.matches(last)) {
        return Err(wrong("does not join the start to the goal".into()));
    }
    let moves = path.windows(2).map(|step| step[0].name_move(&step[1], notation));
    moves.collect::<Result<_, _>>().map_err(|error| wrong(format!("does not replay: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Puzzle;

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
