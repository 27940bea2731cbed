//! Supports playing a puzzle by hand on the playground web page: lists the legal moves from a board, and
//! finds the best way to the goal.

use std::time::Duration;

use serde_json::{Value, json};

use crate::board::drawing::labels;
use crate::board::puzzle::rules::Moves;
use crate::board::puzzle::{Board, BoardInstance};
use crate::solver::{Algorithm, InstanceRef, Notation, Solver};
use crate::tasks::failure::Failure;
use crate::tasks::solve::{SolveOptions, solve};
use crate::text::escape;

/// The time that `anytime` gets on a board that is too hard to solve exactly. There, a good path is
/// better than a long wait.
const TIME_FOR_A_GOOD_PATH: Duration = Duration::from_secs(2);

/// Lists the legal moves from `start`. A move that slides a tile gives the tile's `cell` and, on a
/// grid, the `direction` that the tile goes in.
pub(super) fn moves(BoardInstance { start, goal }: &BoardInstance) -> Value {
    let to = |next: Board, name: Option<&str>, cell: Option<usize>| {
        let direction = cell.and_then(|cell| start.name_slide(cell, Notation::TileDirection));
        json!({ "name": name.map(escape::line), "cell": cell, "direction": direction, "board": next.to_string(), "labels": labels(&next) })
    };
    let moves: Vec<Value> = match &start.rules.moves {
        Moves::Slide(_) => start
            .movable_cells()
            .map(|cell| to(start.slide(cell), start.name_slide(cell, Notation::Tile), Some(cell)))
            .collect(),
        Moves::Permute(moves) => {
            moves.iter().map(|named| to(start.permute(named), Some(&named.name), None)).collect()
        }
    };
    json!({ "moves": moves, "is_solved": goal.matches(start) })
}

pub(super) fn best(solver: &Solver, instance: InstanceRef) -> Result<Value, Failure> {
    let solver = match instance.looks_out_of_reach(solver) {
        true => solver
            .limited(|limits| limits.timeout = Some(TIME_FOR_A_GOOD_PATH))
            .algorithm(Algorithm::Anytime),
        false => solver.clone(),
    };
    let mut record = solve(&solver, instance, SolveOptions::default(), None)?.record;
    record.levels.clear();
    Ok(json!(record))
}
