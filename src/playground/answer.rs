//! Each request names its `task`, and gives a board and options as the command takes them.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::{exercise, play, tree};
use crate::base::error::Error;
use crate::board::drawing::Drawing;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::{BoardHeuristic, to_board};
use crate::board::text::Puzzle;
use crate::catalogue::Catalogue;
use crate::records::command;
use crate::records::route::Route;
use crate::request::Request;
use crate::solver::{Algorithm, Choice, Setting, Solver};
use crate::tasks::failure::Failure;
use crate::tasks::generate::generate;
use crate::tasks::solve::{SolveOptions, solve};

pub(super) fn answer(solver: &Solver, request: &str) -> Result<Value, Failure> {
    let request = &Request::parse(request)?;
    let file = request.get::<String>("file")?;
    let puzzle = &request.puzzle(file.as_deref().map(str::as_bytes))?;
    let (max_expanded, seconds) = (request.get("max_expanded")?, request.get("timeout")?);
    let solver = &solver.limited(|limits| {
        (limits.max_expanded, limits.timeout) = (max_expanded, seconds.map(Duration::from_secs));
    });
    let instance = || request.instance(puzzle);
    match request.get::<String>("task")?.unwrap_or_default().as_str() {
        "set up" => Ok(set_up(solver, &instance()?)),
        "deal" => deal(solver, puzzle, request),
        "moves" => Ok(play::moves(&instance()?)),
        "best" => play::best(solver, Arc::new(instance()?)),
        "search" => search(solver, instance()?, request),
        "question" => exercise::question(solver, &instance()?, request),
        "mark" => exercise::mark(solver, puzzle, request),
        task => Err(Error::input(format!("there is no task `{task}`")).into()),
    }
}

/// The board, and the strategies and heuristics that can serve it on one thread.
fn set_up(solver: &Solver, instance: &BoardInstance) -> Value {
    let BoardInstance { start, goal } = instance;
    let serves = |&&algorithm: &&Algorithm| {
        let has_steps = algorithm.takes(Setting::Steps) || algorithm.is_anytime();
        has_steps && solver.clone().algorithm(algorithm).supports(start, goal).is_ok()
    };
    let about = |algorithm: &Algorithm| {
        json!({
            "algo": algorithm.name(),
            "heuristic": algorithm.is_informed(),
            "weight": algorithm.takes(Setting::Weight),
            "width": algorithm.takes(Setting::Width),
        })
    };
    let heuristics =
        BoardHeuristic::EVERY.iter().filter(|&&heuristic| heuristic.obstacle(goal).is_none());
    json!({
        "board": Drawing::new(instance),
        "catalogue": Catalogue::new(),
        "strategies": Vec::from_iter(Algorithm::EVERY.iter().filter(serves).map(about)),
        "heuristics": Vec::from_iter(heuristics.map(|heuristic| heuristic.name())),
        "plain": BoardHeuristic::plain(start).name(),
    })
}

fn deal(solver: &Solver, puzzle: &Puzzle, request: &Request) -> Result<Value, Failure> {
    // A puzzle with no size takes that of the board in hand.
    let sized: Option<Puzzle> = match (request.get::<String>("file")?, request.start(puzzle)?) {
        (None, Some(start)) if puzzle.family.shape().is_none() => {
            puzzle.board(&start).ok().and_then(|board| board.puzzle_name().parse().ok())
        }
        _ => None,
    };
    let options = request.generate_options()?;
    let worksheet = generate(solver, sized.as_ref().unwrap_or(puzzle), &options)?;
    worksheet.check_complete()?;
    Ok(json!(worksheet.records().next()))
}

/// With `trace`, the first steps too. They come from a run of their own, so that the time is the search's.
fn search(solver: &Solver, instance: BoardInstance, request: &Request) -> Result<Value, Failure> {
    let mut choice: Choice = request.choice()?;
    choice.tuning = choice.tuning.only(|setting| choice.takes(setting));
    choice.check("--")?;
    let solver = solver.choosing(choice);
    let mut searched = solve(&solver, Arc::new(instance.clone()), SolveOptions::default(), None)?;
    let route = searched.record.route.take();
    let path = &Vec::from_iter(route.iter().flat_map(Route::states).cloned().map(to_board));
    let tree = choice.tuning.is_traced.then(|| tree::grow(&solver, &instance, path)).transpose()?;
    searched.record.levels.clear();
    Ok(
        json!({ "record": searched.record, "tree": tree, "command": command::to_solve(&instance, choice) }),
    )
}
