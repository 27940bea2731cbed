//! Runs a search under a [`Monitor`], which counts its work and enforces its limits, and makes a [`Report`]
//! of its answer and those counts.
//!
//! No algorithm says that its own path is the best. A path is called shortest or cheapest here, and
//! only if its cost meets the lower bound that the search has proved.

use super::limits::monitor::Monitor;
use super::limits::search_limits::Limits;
use super::moves::{Moves, move_costs};
use crate::base::cost::{Cost, CostModel, INVALID_COST, MAX_COST};
use crate::base::report::{Answer, Outcome, Report, Stop};

/// What an algorithm minimises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Objective {
    /// It is blind to costs, as breadth-first search is.
    FewestMoves,
    LeastCost,
}

pub(crate) fn run_search<S: Eq>(
    limits: &Limits,
    (moves, costs): (&dyn Moves<S>, CostModel),
    objective: Objective,
    search: impl FnOnce(&Monitor) -> Answer<S>,
) -> Report<S> {
    let sees_costs = objective == Objective::LeastCost;
    let monitor = Monitor::with_costs(limits, if sees_costs { costs } else { CostModel::UNIT });
    let answer = search(&monitor);
    let (proved, stats) = (monitor.lower_bound(), monitor.into_stats());

    // The proved bound, in ticks and in moves.
    let (bound, lower_bound) = match sees_costs && !costs.is_unit {
        true => (proved, usize::from(proved > 0)),
        false => (proved.saturating_mul(costs.least), proved as usize),
    };
    let stopped = |cause, stats| Report {
        outcome: Outcome::Stopped { cause, lower_bound },
        stats,
        cost: None,
        ticks: 0,
        cost_bound: costs.amount(bound),
    };
    let path = match answer {
        Ok(Some(path)) => path,
        Ok(None) => return Report::of_unit_costs(Outcome::Unreachable, stats),
        Err(cause) => return stopped(cause, stats),
    };
    let cost = match path_cost(moves, costs, &path) {
        Ok(cost) => cost,
        Err(cause) => return stopped(cause, stats),
    };
    let is_best = path.len() == 1 || cost <= bound && (sees_costs || costs.is_unit);
    let outcome =
        if is_best { Outcome::Found(path) } else { Outcome::Feasible { path, lower_bound } };
    Report {
        outcome,
        stats,
        cost: Some(costs.amount(cost)),
        ticks: cost,
        cost_bound: costs.amount(bound.min(cost)),
    }
}

fn path_cost<S: Eq>(moves: &dyn Moves<S>, costs: CostModel, path: &[S]) -> Result<Cost, Stop> {
    if costs.is_unit {
        return Ok(path.len() as Cost - 1);
    }
    move_costs(moves, costs, path).into_iter().try_fold(0, |total: Cost, cost| match cost {
        INVALID_COST => Err(Stop::InvalidCost),
        _ => Some(total + cost).filter(|&sum| sum < MAX_COST).ok_or(Stop::CostOverflow),
    })
}
