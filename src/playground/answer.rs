//! Answers a request from the playground, the interactive web page. A request is a JSON object with a puzzle,
//! options and a `task`: to describe a board or a map, generate a random one, list its moves, solve it, or set or
//! mark an exercise.

use serde_json::{Value, json};

use super::search::search;
use super::{exercise, menu, play};
use crate::base::error::Error;
use crate::board::drawing::Drawing;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::{BoardHeuristic, as_board};
use crate::board::text::Puzzle;
use crate::catalogue::Catalogue;
use crate::graph::outline::{self, Outline};
use crate::options::table::{ESTIMATES, GOAL, START};
use crate::options::{Opt, Request, values};
use crate::solver::{Algorithm, AnyDomain, AnyInstance, Solver};
use crate::tasks::failure::Failure;
use crate::tasks::generate::generate;
use crate::text::lines::Lines;
use std::path::Path;

const TASK: Opt<String> = Opt::field("task", values::text);
/// The text of the puzzle file, the map or the edge list, and that of the estimates.
const FILE: Opt<String> = Opt::field("file", values::text);
const ESTIMATES_TEXT: Opt<String> = Opt::field("estimates_text", values::text);

/// The files that are built in, by their paths in the project, so that the printed commands work there.
const BUILT_IN: [(&str, &str); 3] = [
    ("examples/romania.csv", include_str!("../../examples/romania.csv")),
    ("examples/romania-estimates.csv", include_str!("../../examples/romania-estimates.csv")),
    ("examples/romania-coordinates.csv", include_str!("../../examples/romania-coordinates.csv")),
];

pub(super) fn answer(solver: &Solver, request: &str) -> Result<Value, Failure> {
    let request = &Request::from_json(request)?;
    let domain = request.domain(&|path| open(request, path))?;
    let solver = &request.configure(solver.clone())?;
    let board = || as_board(&*request.instance(&*domain)?, "this page").cloned();
    match request.get_or_default(&TASK)?.as_str() {
        "set up" => set_up(solver, &board()?),
        "set up map" => set_up_map(solver, &*domain, request),
        "deal" => deal(solver, &*domain, request),
        "moves" => Ok(play::moves(&board()?)),
        "best" => play::best(solver, &board()?),
        "search" => search(solver, request.instance(&*domain)?, request),
        "question" => exercise::question(solver, &board()?, request),
        "mark" => exercise::mark(solver, &board()?, request.grade_options(domain)?, request),
        task => Err(Error::input(format!("there is no task `{task}`")).into()),
    }
}

fn open(request: &Request, path: &Path) -> Result<Lines, Error> {
    let text = match BUILT_IN.iter().find(|(name, _)| path == Path::new(name)) {
        Some((_, text)) => text.to_string(),
        None if request.path(&ESTIMATES)?.as_deref() == Some(path) => {
            request.get_or_default(&ESTIMATES_TEXT)?
        }
        None => request.get_or_default(&FILE)?,
    };
    Lines::of(text.as_bytes())
}

/// Describes the board, and lists the strategies that can serve it.
fn set_up(solver: &Solver, instance: &BoardInstance) -> Result<Value, Failure> {
    Ok(json!({
    "board": Drawing::new(instance),
    "has_costs": instance.has_costs(),
    "catalogue": Catalogue::new(),
    "strategies": menu::offers(solver, instance)?,
    "plain": BoardHeuristic::plain(&instance.start).name(),
    }))
}

/// The same for a map or a graph. If neither the request nor the file gives the start and the goal, they are
/// the first node and the last.
fn set_up_map(
    solver: &Solver,
    domain: &dyn AnyDomain,
    request: &Request,
) -> Result<Value, Failure> {
    let any = domain.with_start(request.get(&START)?.as_deref())?;
    let drawing = Outline::of(&*any)?;
    let last = Some(outline::last_node(&*any)?).filter(|_| domain.with_goal(None).is_err());
    let instance =
        domain.instance(Some(&any.start().to_string()), request.get(&GOAL)?.or(last).as_deref())?;
    let (start, goals) = outline::ends(&*instance)?;
    Ok(json!({
    "outline": drawing,
    "start": start,
    "goals": goals,
    "names": [instance.start().to_string(), instance.goal_text()],
    "notes": domain.notes(),
    "catalogue": Catalogue::new(),
    "strategies": menu::offers(solver, &*instance)?,
    "plain": instance.job(&solver.clone().algorithm(Algorithm::Bfs))?.default_heuristic(),
    }))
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
