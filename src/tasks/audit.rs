//! Checks a heuristic against the true distances, which a breadth-first search from the goals
//! gives.
//!
//! The search meets the states in order of distance. So the first counterexample that it finds is
//! the nearest to the goal, and an audit that a limit stops has still checked all the nearest
//! states.

use crate::base::error::Error;
use crate::base::report::{Side, Stop};
use crate::engine::{Limits, Monitor, Reservation, SearchTree, StateId};
use crate::records::audit::{AuditRecord, Counterexample, Findings};
use crate::solver::{AnyInstance, NumberedStates, ROUNDING, Solver, Stage, settle_heuristic};

pub(crate) fn audit(solver: &Solver, instance: &dyn AnyInstance) -> Result<AuditRecord, Error> {
    let job = instance.job(solver)?;
    if let Some(why) = job.backward_obstacle() {
        return Err(Error::unsupported(format!("an audit cannot be made: {why}")));
    }
    let custom = solver.choice.custom_heuristic();
    let built_in = custom.is_none().then(|| settle_heuristic(&*job)).transpose()?;
    let mut findings = Findings::default();
    let ended = job.prepare(Stage::estimating(built_in)).and_then(|searchable| {
        let limits = Limits {
            max_depth: solver.limits.max_depth,
            has_slow_steps: custom.is_some(),
            ..job.context().limits().unobserved()
        };
        let (monitor, searchable) =
            (Monitor::new(&limits), searchable.expect("it may build its tables"));
        let estimate = |states: &dyn NumberedStates, id| match custom {
            Some(custom) => solver.custom_heuristics[custom.number](&*states.state(id)),
            None => states.estimate(id) as f64,
        };
        explore(&monitor, &mut *searchable.numbered_from_goals(&monitor)?, &estimate, &mut findings)
    });
    Ok(AuditRecord::new(instance, solver.choice.heuristic_name(), findings, ended.err()))
}

fn explore(
    monitor: &Monitor,
    states: &mut dyn NumberedStates,
    estimate: &dyn Fn(&dyn NumberedStates, StateId) -> f64,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let (memory, mut tree) =
        (Reservation::new(monitor, 0), SearchTree::new(monitor, Side::Backward));
    // States are numbered in the order in which they join the queue, so a state's ID is also its
    // index in the queue.
    let mut queue: Vec<(StateId, f64)> = Vec::new();
    let check = |states: &dyn NumberedStates, findings: &mut Findings, id, distance| {
        let estimate = estimate(states, id);
        findings.add(estimate, distance, &|| states.state(id).to_string());
        (id, estimate)
    };
    for goal in states.space().roots(Side::Backward).to_vec() {
        monitor.check()?;
        if tree.add_root(goal)? {
            memory.push(&mut queue, check(states, findings, goal, 0))?;
        }
    }
    let (mut counters, mut predecessors, mut done) = (monitor.counters(), Vec::new(), 0);
    while let Some(&(next, next_estimate)) = queue.get(done) {
        counters.expand()?;
        done += 1;
        states.space().expand(Side::Backward, next, &mut predecessors)?;
        for &edge in &predecessors {
            let state = edge.to;
            if !tree.has_reached(state) && !monitor.allows_depth(tree.depth(next) + 1) {
                return Err(Stop::Depth);
            } else if tree.relax(next, edge)? {
                memory.push(&mut queue, check(states, findings, state, tree.depth(state)))?;
            }
            let (estimate, distance) = (queue[state.index()].1, tree.depth(state));
            let is_nearest =
                findings.inconsistency.as_ref().is_none_or(|known| distance < known.distance);
            if estimate > next_estimate + 1.0 + ROUNDING && is_nearest {
                findings.inconsistency = Some(Counterexample {
                    board: states.state(state).to_string(),
                    estimate,
                    distance,
                    neighbour: Some(states.state(next).to_string()),
                    neighbour_estimate: Some(next_estimate),
                });
            }
        }
    }
    Ok(())
}
