//! Sets and marks the exercises of the playground web page: give a board's heuristic value h, pick the board
//! that A* expands next, or find a shortest solution. The first two use the puzzle's basic heuristic.

use serde_json::{Value, json};
use std::collections::HashSet;

use super::tree;
use super::tree::{Ending, Node};
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::problem::Problem;
use crate::base::report::Side;
use crate::board::puzzle::Board;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic;
use crate::board::solve::{BoardJob, PackedProblem};
use crate::options::{Opt, Request, values};
use crate::records::mark::Verdict;
use crate::solver::{Algorithm, Choice, Solver, Tuning};
use crate::tasks::failure::Failure;
use crate::tasks::grade::{GradeOptions, Grader};
use crate::text::numbers::decimal_number;
use crate::text::sheet::SheetRow;

const MOST_CHOICES: usize = 6;
const MOST_ESTIMATES: usize = 50;

const KIND: Opt<String> = Opt::field("kind", values::text);
const NUMBER: Opt<usize> = Opt::field("number", values::whole);
const ANSWER: Opt<String> = Opt::field("answer", values::text);

/// The first boards of each of A*'s open lists that offer a choice.
fn open_lists(solver: &Solver, instance: &BoardInstance) -> Result<Vec<Vec<Node>>, Error> {
    let choice = Choice {
        algorithm: Some(Algorithm::Astar),
        heuristic: Some(BoardHeuristic::plain(&instance.start).into()),
        tuning: Tuning { is_traced: true, ..Tuning::default() },
    };
    let tree = tree::grow(&solver.choosing(choice), instance, Ending::default())?;
    let lists = tree.steps.iter().filter(|step| step.open.len() > 1);
    Ok(lists
        .map(|step| {
            step.open.iter().take(MOST_CHOICES).map(|&node| tree.nodes[node].clone()).collect()
        })
        .collect())
}

/// The one of `items` that the question's `number` picks.
fn pick<T>(mut items: Vec<T>, request: &Request, lack: &str) -> Result<T, Error> {
    let index = request.get(&NUMBER)?.unwrap_or(0).checked_rem(items.len());
    Ok(items.swap_remove(index.ok_or_else(|| {
        Error::unsupported(format!("{lack}; set up a harder board that has a solution"))
    })?))
}

fn open_list(
    solver: &Solver,
    instance: &BoardInstance,
    request: &Request,
) -> Result<Vec<Node>, Error> {
    pick(open_lists(solver, instance)?, request, "A* has no choice to make on this board")
}

/// A board near the start whose h no question about an open list prints.
fn unseen_board(
    solver: &Solver,
    instance: &BoardInstance,
    request: &Request,
) -> Result<Board, Error> {
    let shown = HashSet::<String>::from_iter(
        open_lists(solver, instance)?.into_iter().flatten().map(|node| node.board),
    );
    let problem = PackedProblem::<[u8; 256]>::new(&instance.start)?;
    let (mut near, mut unseen) = (vec![problem.pack(&instance.start)?], Vec::new());
    let mut met = HashSet::from([near[0]]);
    for at in 0.. {
        let Some(&state) = near.get(at).filter(|_| unseen.len() < MOST_ESTIMATES) else { break };
        problem.successors(&state, |next| near.extend(met.insert(next).then_some(next)));
        let board = problem.unpack(&state);
        unseen.extend(
            (at > 0 && !instance.goal.matches(&board) && !shown.contains(&board.to_string()))
                .then_some(board),
        );
    }
    pick(unseen, request, "the other exercise shows the h of every board")
}

/// Builds a question. It does not give the answer away: the open list is sorted by the boards'
/// text, and f is left out.
pub(super) fn question(
    solver: &Solver,
    instance: &BoardInstance,
    request: &Request,
) -> Result<Value, Failure> {
    if request.get(&KIND)?.as_deref() == Some("estimate") {
        return Ok(json!({ "board": unseen_board(solver, instance, request)?.to_string() }));
    }
    let mut open = open_list(solver, instance, request)?;
    open.sort_by(|a, b| a.board.cmp(&b.board));
    Ok(
        json!({ "open": Vec::from_iter(open.iter().map(|node| json!({ "board": node.board, "g": node.g, "h": node.h }))) }),
    )
}

pub(super) fn mark(
    solver: &Solver,
    instance: &BoardInstance,
    options: GradeOptions,
    request: &Request,
) -> Result<Value, Failure> {
    let answer: String = request.get_or_default(&ANSWER)?;
    let (is_right, reason) = match request.get_or_default(&KIND)?.as_str() {
        "estimate" => mark_estimate(
            &solver.job(&instance.start, &instance.goal)?,
            &unseen_board(solver, instance, request)?,
            &answer,
        )?,
        "next" => mark_next(&open_list(solver, instance, request)?, &answer)?,
        _ => {
            let mark = Grader::new(solver, &options, None)
                .grade(&SheetRow { moves: answer, ..SheetRow::default() })?;
            (
                mark.verdict == Verdict::Optimal,
                format!("the answer is {}: {}", mark.verdict, mark.reason),
            )
        }
    };
    Ok(json!({ "is_right": is_right, "reason": reason }))
}

fn mark_estimate(job: &BoardJob, board: &Board, answer: &str) -> Result<(bool, String), Error> {
    let given = Amount::new(decimal_number(answer).ok_or_else(|| Error::input("h is a number"))?);
    let h = Amount::new(
        job.estimates(BoardHeuristic::plain(board).name(), false)?.at(Side::Forward, board),
    );
    Ok(match given == h {
        true => (true, format!("h is {h}")),
        false => (
            false,
            format!(
                "h is {} than {given}: {}",
                if h > given { "more" } else { "less" },
                job.explain_plain(board)?
            ),
        ),
    })
}

/// Marks a choice of the board that A* expands next. Textbooks break ties in different ways, so any
/// board with the least f is right.
fn mark_next(open: &[Node], answer: &str) -> Result<(bool, String), Error> {
    let place = open.iter().position(|node| node.board == answer);
    let place = place.ok_or_else(|| Error::input("choose one of the boards"))?;
    let (f, least) = (open[place].f.unwrap_or_default(), open[0].f.unwrap_or_default());
    Ok(match place {
        0 => (true, format!("its f is {f}, and none is less")),
        _ if f == least => (
            true,
            format!(
                "its f of {f} ties for the least; this engine breaks ties by the least h and then the newest, and so takes {}",
                open[0].board
            ),
        ),
        _ => (false, format!("its f is {f}, and another's is {least}")),
    })
}
