//! Runs one search for the playground, and adds what the page draws: for a board, its first steps as a tree
//! and the size of its layers; for a map or a graph, every expansion in order.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::tree::{self, Ending};
use crate::base::amount::Amount;
use crate::base::report::Side;
use crate::board::solve::{as_board, to_board};
use crate::engine::Expansion;
use crate::graph::number_of;
use crate::options::{Request, command};
use crate::platform::threads::lock;
use crate::records::route::Route;
use crate::solver::{InstanceRef, Solver, StateRef};
use crate::tasks::failure::Failure;
use crate::tasks::solve::{SolveOptions, solve};

/// On a map or a graph, no more expansions than this are sent to the page.
const MOST_VISITS: usize = 200_000;

pub(super) fn search(
    solver: &Solver,
    instance: InstanceRef,
    request: &Request,
) -> Result<Value, Failure> {
    let mut choice = request.choice()?;
    choice.tuning = choice.tuning.only(|setting| choice.takes(setting));
    choice.check("")?;
    let (solver, is_traced) = (solver.choosing(choice), choice.tuning.is_traced);
    let board = as_board(&*instance, "a tree").ok();

    // By side, and then by the moves from that side's end: how many states were expanded.
    let (layers, visits) = (Mutex::new([Vec::<u64>::new(), Vec::new()]), Mutex::new(Vec::new()));
    let watcher = |Expansion { side, node, .. }: Expansion<StateRef>| {
        let (layers, mut visits) = (&mut lock(&layers)[side as usize], lock(&visits));
        layers.resize(layers.len().max(node.moves + 1), 0);
        layers[node.moves] += 1;
        if board.is_none() && visits.len() < MOST_VISITS {
            let (h, f) = node.estimate.map(|(h, f)| (Amount::new(h), Amount::new(f))).unzip();
            visits.push((
                number_of(&*node.state),
                side == Side::Backward,
                node.parent.as_deref().map(number_of),
                Amount::new(node.g),
                h,
                f,
            ));
        }
    };
    let mut record =
        solve(&solver, instance.clone(), SolveOptions::default(), is_traced.then_some(&watcher))?
            .record;
    record.levels.clear();
    let route = record.route.take();
    let states = route.as_ref().map_or(&[][..], Route::states);

    let mut answer = json!({ "record": record, "has_costs": record.has_costs, "command": command::to_repeat(&*instance, choice, request) });
    match board.filter(|_| is_traced) {
        Some(board) => {
            let path = &Vec::from_iter(states.iter().cloned().map(to_board));
            // The tree comes from a second run, so that listing open lists does not add to the reported time.
            answer["tree"] =
                json!(tree::grow(&solver, board, Ending { path, meeting: record.meeting })?);
            answer["layers"] = json!(*lock(&layers));
            answer["meeting"] = json!(record.meeting.map(|index| path[index].to_string()));
        }
        None if board.is_none() => {
            answer["visits"] = json!(*lock(&visits));
            answer["path"] = states.iter().map(|state| number_of(&**state)).collect();
        }
        None => {}
    }
    Ok(answer)
}
