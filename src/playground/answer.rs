//! Answers a request from the playground, the interactive web page. A request is a JSON object with a board,
//! options and a `task`: to describe the board, generate a random one, list its moves, solve it, or set or
//! mark an exercise.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{exercise, play, tree};
use crate::base::error::Error;
use crate::board::drawing::Drawing;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::{BoardHeuristic, as_board, to_board};
use crate::board::text::Puzzle;
use crate::catalogue::Catalogue;
use crate::options::{Opt, Request, command, values};
use crate::records::route::Route;
use crate::solver::{Algorithm, AnyDomain, Choice, Setting, Solver};
use crate::tasks::failure::Failure;
use crate::tasks::generate::generate;
use crate::tasks::solve::{SolveOptions, solve};
use crate::text::lines::Lines;

const TASK: Opt<String> = Opt::field("task", values::text);
/// The text of the puzzle file, if the puzzle has one.
const FILE: Opt<String> = Opt::field("file", values::text);

pub(super) fn answer(solver: &Solver, request: &str) -> Result<Value, Failure> {
    let request = &Request::from_json(request)?;
    let file = request.get_or_default(&FILE)?;
    let domain = request.domain(&|_| Lines::of(file.as_bytes()))?;
    let solver = &request.configure(solver.clone())?;
    let board = || as_board(&*request.instance(&*domain)?, "the playground").cloned();
    match request.get_or_default(&TASK)?.as_str() {
        "set up" => Ok(set_up(solver, &board()?)),
        "deal" => deal(solver, &*domain, request),
        "moves" => Ok(play::moves(&board()?)),
        "best" => play::best(solver, request.instance(&*domain)?),
        "search" => search(solver, board()?, request),
        "question" => exercise::question(solver, &board()?, request),
        "mark" => exercise::mark(solver, &board()?, request.grade_options(domain)?, request),
        task => Err(Error::input(format!("there is no task `{task}`")).into()),
    }
}

/// Describes the board, and lists the single-threaded strategies and the heuristics that support it.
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

fn deal(solver: &Solver, domain: &dyn AnyDomain, request: &Request) -> Result<Value, Failure> {
    // A built-in puzzle with no size takes the size of the board that is set up.
    let current = domain.with_start(request.start(domain)?.as_deref()).ok();
    let sized: Option<Puzzle> = current.and_then(|board| board.puzzle_name().parse().ok());
    let options = request.generate_options()?;
    let worksheet = generate(solver, sized.as_ref().map_or(domain, |sized| sized), &options)?;
    worksheet.check_complete()?;
    Ok(json!(worksheet.records().next()))
}

/// Solves the board. If the request has `trace`, the answer also has a tree of the first steps.
/// That comes from a second run, so that tracing does not add to the reported time.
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
        json!({ "record": searched.record, "tree": tree, "command": command::to_repeat(&instance, choice, request) }),
    )
}
