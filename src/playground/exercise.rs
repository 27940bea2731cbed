//! Sets and marks the exercises of the playground web page: give a board's heuristic value h, pick the board
//! that A* expands next, or find a shortest solution. The first two come from a step-by-step log of A* with
//! the puzzle's basic heuristic.

use serde_json::{Value, json};

use super::tree;
use super::tree::Node;
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic;
use crate::options::{Opt, Request, values};
use crate::records::mark::Verdict;
use crate::solver::{Algorithm, Choice, Solver, Tuning};
use crate::tasks::failure::Failure;
use crate::tasks::grade::{GradeOptions, Grader};
use crate::text::sheet::SheetRow;

const MOST_CHOICES: usize = 6;

const KIND: Opt<String> = Opt::field("kind", values::text);
const NUMBER: Opt<usize> = Opt::field("number", values::whole);
const ANSWER: Opt<String> = Opt::field("answer", values::text);

/// The first boards of the open list at the step that the question's `number` picks.
fn open_list(
    solver: &Solver,
    instance: &BoardInstance,
    request: &Request,
) -> Result<Vec<Node>, Error> {
    let choice = Choice {
        algorithm: Some(Algorithm::Astar),
        heuristic: Some(BoardHeuristic::plain(&instance.start).into()),
        tuning: Tuning { is_traced: true, ..Tuning::default() },
    };
    let tree = tree::grow(&solver.choosing(choice), instance, &[])?;
    let steps: Vec<_> = tree.steps.iter().filter(|step| step.open.len() > 1).collect();
    let number: usize = request.get(&NUMBER)?.unwrap_or(0);
    let step = steps.get(number % steps.len().max(1));
    let step = step.ok_or_else(|| {
        Error::unsupported(
            "A* has no choice to make on this board; set up a harder one that has a solution",
        )
    })?;
    Ok(step.open.iter().take(MOST_CHOICES).map(|&node| tree.nodes[node].clone()).collect())
}

/// Builds a question. It does not give the answer away: the open list is sorted by the boards'
/// text, and f is left out.
pub(super) fn question(
    solver: &Solver,
    instance: &BoardInstance,
    request: &Request,
) -> Result<Value, Failure> {
    let mut open = open_list(solver, instance, request)?;
    if request.get(&KIND)?.as_deref() == Some("estimate") {
        return Ok(json!({ "board": open[0].board }));
    }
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
    let open = || open_list(solver, instance, request);
    let (is_right, reason) = match request.get_or_default(&KIND)?.as_str() {
        "estimate" => mark_estimate(&open()?[0], &answer)?,
        "next" => mark_next(&open()?, &answer)?,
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

fn mark_estimate(node: &Node, answer: &str) -> Result<(bool, String), Error> {
    let given = Amount(
        answer
            .trim()
            .parse()
            .ok()
            .filter(|h: &f64| h.is_finite())
            .ok_or_else(|| Error::input("h is a number"))?,
    );
    let h = node.h.unwrap_or_default();
    Ok(match given == h {
        true => (true, format!("h is {h}")),
        false => (false, format!("h is {} than {given}", if h > given { "more" } else { "less" })),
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
