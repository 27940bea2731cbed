//! Supports playing a puzzle by hand on the playground web page: lists the legal moves from a board, and
//! finds the best way to the goal.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::board::puzzle::rules::Moves;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::solve::to_board;
use crate::records::route::Route;
use crate::records::search::Status;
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
        json!({ "name": name.map(escape::line), "cell": cell, "direction": direction, "board": next.to_string(), "cost": start.move_cost(&next) })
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

/// Finds a best path from the start. If a grid is too hard for that, it finds a good one.
pub(super) fn best(solver: &Solver, board: &BoardInstance) -> Result<Value, Failure> {
    let instance: InstanceRef = Arc::new(board.clone());
    let run = |solver: &Solver| {
        solve(solver, instance.clone(), SolveOptions::default(), None)
            .map(|searched| searched.record)
    };
    let anytime = solver
        .limited(|limits| limits.timeout = Some(TIME_FOR_A_GOOD_PATH))
        .algorithm(Algorithm::Anytime);
    let mut record = run(if instance.looks_out_of_reach(solver) { &anytime } else { solver })?;
    if record.status == Status::Stopped && instance.first_stage(&anytime).is_ok() {
        record = run(&anytime)?;
    }
    record.levels.clear();
    let path = Vec::from_iter(record.route.iter().flat_map(Route::states).cloned().map(to_board));
    let costs = Vec::from_iter(path.windows(2).map(|step| step[0].move_cost(&step[1])));
    Ok(json!({ "run": record, "costs": costs }))
}
