//! *Audits* a heuristic: checks that it is admissible and consistent, against the true distances that a
//! uniform-cost search backward from the goals gives.
//!
//! The search settles the states in order of distance. So the first counterexample that it finds is
//! the nearest to the goal, and an audit that a limit stops has still checked all the nearest states.

use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::report::{Side, Stop};
use crate::engine::{Age, Key, Limits, Monitor, OpenList, Reservation, SearchTree, StateId};
use crate::records::audit::{AuditRecord, Counterexample, Findings, exceeds};
use crate::solver::{
    AnyInstance, NumberedStates, Solver, Stage, estimate_toward, settle_heuristic,
};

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
        let searchable = searchable.expect("it may build its tables");
        let monitor = Monitor::with_costs(&limits, searchable.costs());
        let mut states = searchable.numbered_from_goals(&monitor)?;
        let goals = states.space().roots(Side::Backward).to_vec().into_iter();
        let takes_target = custom.is_some_and(|custom| custom.takes_target);
        let targets = Vec::from_iter(goals.filter(|_| takes_target).map(|goal| states.state(goal)));
        let estimate = |states: &dyn NumberedStates, id| match custom {
            Some(custom) => estimate_toward(
                &solver.custom_heuristics[custom.number],
                &*states.state(id),
                &targets,
            ),
            None => monitor.costs.amount(states.estimate(id)),
        };
        explore(&monitor, &mut *states, &estimate, &mut findings)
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
        (Reservation::new(monitor, 0), SearchTree::new(monitor, Side::Backward, states.space())?);
    let (mut open, costs) = (OpenList::new(monitor, Age::Oldest), monitor.costs);
    // States are numbered in the order in which they are first reached, so a state's number is its index here.
    let mut estimates: Vec<f64> = Vec::new();
    let mut settle = |states: &dyn NumberedStates, tree: &SearchTree, id: StateId, estimate| {
        findings.add(estimate, costs.amount(tree.cost(id)), tree.depth(id), &|| {
            states.state(id).to_string()
        });
    };
    // The nearest move that lowers the estimate by more than it costs.
    let mut steepest: Option<[StateId; 2]> = None;

    let mut search = || {
        for goal in states.space().roots(Side::Backward).to_vec() {
            monitor.check()?;
            if tree.add_root(goal)? {
                memory.push(&mut estimates, estimate(states, goal))?;
                open.push(Key::new(0, 0), goal)?;
                settle(states, &tree, goal, estimates[goal.index()]);
            }
        }
        let (mut counters, mut predecessors) = (monitor.counters(), Vec::new());
        while let Some((_, next)) = open.pop()? {
            if !tree.close(next) {
                continue;
            } else if !costs.is_unit && tree.depth(next) > 0 {
                settle(states, &tree, next, estimates[next.index()]);
            }
            counters.expand()?;
            states.space().expand(Side::Backward, next, &mut predecessors)?;
            for &edge in &predecessors {
                let (state, is_new) = (edge.to, !tree.has_reached(edge.to));
                if is_new && !monitor.allows_depth(tree.depth(next) + 1) {
                    return Err(Stop::Depth);
                } else if tree.relax(next, edge)? {
                    open.push(Key::new(tree.cost(state), 0), state)?;
                }
                if is_new {
                    memory.push(&mut estimates, estimate(states, state))?;
                }
                // With unit costs, the first path to a state is already a shortest one.
                if is_new && costs.is_unit {
                    settle(states, &tree, state, estimates[state.index()]);
                }
                let is_too_steep = exceeds(
                    estimates[state.index()],
                    estimates[next.index()] + costs.amount(edge.cost),
                );
                if is_too_steep
                    && steepest.is_none_or(|[known, _]| tree.cost(state) < tree.cost(known))
                {
                    steepest = Some([state, next]);
                }
            }
        }
        Ok(())
    };
    let ended = search();
    findings.inconsistency =
        findings.inconsistency.take().or(steepest.map(|[state, next]| Counterexample {
            board: states.state(state).to_string(),
            estimate: estimates[state.index()],
            distance: Amount::new(costs.amount(tree.cost(state))),
            neighbour: Some(states.state(next).to_string()),
            neighbour_estimate: Some(estimates[next.index()]),
        }));
    ended
}
