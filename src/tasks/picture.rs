//! Draws where a search went. The search is run again with a trace, so that drawing adds nothing to
//! its measured time.

use std::sync::Mutex;

use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::words::grouped;
use crate::engine::{Expansion, Limits};
use crate::platform::threads::lock;
use crate::records::route::Route;
use crate::records::search::{Record, Status};
use crate::solver::{AnyInstance, Choice, HeuristicChoice, Sketch, Solver, StateRef, Tuning};

/// Adds a panel for the search that gave `record`, which had the settings `tuning`.
pub(crate) fn add_panel(
    sketch: &mut dyn Sketch,
    solver: &Solver,
    instance: &dyn AnyInstance,
    record: &Record,
    tuning: Tuning,
) -> Result<(), Error> {
    let algorithm = record.algo.traceable();
    let tuning = Tuning { is_traced: true, weight: record.weight, width: record.width, ..tuning }
        .only(|setting| algorithm.takes(setting));
    let choice = Choice {
        algorithm: Some(algorithm),
        heuristic: record.heuristic.map(HeuristicChoice::BuiltIn),
        tuning,
    };
    // A traced IDA* repeats far more states, so it is held to the work of the first run.
    let most = (algorithm == record.algo).then_some(record.expanded);
    let solver = solver
        .choosing(choice)
        .limited(|limits| *limits = Limits { observer: None, ..limits.clone().within(most) });
    let shared = Mutex::new(&mut *sketch);
    let watcher = |Expansion { side, node, .. }: Expansion<StateRef>| {
        lock(&shared).add(side, &*node.state, node.parent.as_deref())
    };
    instance.solve(&solver, Some(&watcher))?;
    let outcome = record.cost.map_or(record.status.to_string(), |cost| {
        format!("cost {}", Amount((cost.0 * 1e3).round() / 1e3).grouped())
    });
    let doubt = if record.status == Status::Feasible { " (not proved best)" } else { "" };
    let caption =
        [record.method(), format!("{} expanded, {outcome}{doubt}", grouped(record.expanded))];
    sketch.end_panel(caption, record.route.as_ref().map_or(&[], Route::states), record.meeting);
    Ok(())
}
