//! A census of a board's space, by the sweep or level by level.

use super::choice::Choice;
use super::job::Resources;
use super::ladder::{budget_before_sweep, gives_way};
use super::strategy::Algorithm;
use crate::algo::census;
use crate::base::error::Error;
use crate::base::report::{Census, Side};
use crate::census::in_memory;
#[cfg(feature = "cli")]
use crate::census::{LongCensus, LongOptions};
use crate::engine::{Limits, Meter, TwoWay};
use crate::platform::clock::Instant;
use crate::puzzle::Board;
use crate::puzzle::packed::{Packed, with_packing};
use crate::puzzle::packing::PackedPuzzle;
use crate::sweep::Plan;

pub(super) fn census(
    resources: &Resources,
    choice: Choice,
    start: &Board,
) -> Result<Census<Board>, Error> {
    if choice.heuristic.is_some() {
        return Err(Error::unsupported("a census takes no heuristic"));
    }
    choice.check("")?;
    let (limits, simd) = (&resources.limits, !resources.is_portable);
    match (choice.algorithm, sweep_plan(start)) {
        (Some(Algorithm::Bitset), Some(plan)) => Ok(by_sweep(limits, simd, plan, start)),
        (Some(Algorithm::Bfs), _) => Ok(by_levels(limits, start, false)),
        (Some(Algorithm::Parallel), _) | (None, None) => Ok(by_levels(limits, start, true)),
        (None, Some(plan)) => Ok(automatic_census(limits, simd, plan, start)),
        (Some(Algorithm::Bitset), None) => Err(Error::unsupported(
            "`bitset` needs a blank that slides, and this puzzle has named moves; use bfs or parallel",
        )),
        (Some(other), _) => Err(Error::unsupported(format!(
            "`{other}` cannot take a census; use bitset, bfs or parallel"
        ))),
    }
}

#[cfg(feature = "cli")]
pub(super) fn long_census(
    resources: &Resources,
    choice: Choice,
    start: &Board,
    options: &LongOptions,
) -> Result<LongCensus, Error> {
    let refuse = |why: &str| {
        Error::unsupported(format!("a work folder or a cluster needs the sweep, {why}"))
    };
    if let Some(other) = choice.algorithm.filter(|&algorithm| algorithm != Algorithm::Bitset) {
        return Err(refuse(&format!("which `{other}` is not; use bitset or auto")));
    }
    let plan = sweep_plan(start).ok_or_else(|| refuse("which needs a blank that slides"))?;
    LongCensus::run(&resources.limits, plan, !resources.is_portable, start, options)
}

fn automatic_census(limits: &Limits, simd: bool, plan: Plan, start: &Board) -> Census<Board> {
    /// A moment's work, to show the first levels of a space that cannot be finished.
    const GLIMPSE: u64 = 500_000;
    let is_surely_dense = start
        .reachable_count()
        .is_some_and(|count| count == u128::MAX || count as f64 >= plan.states() / 2.0);
    let is_open_ended =
        limits.max_depth.is_none() && limits.timeout.is_none() && limits.max_expanded.is_none();
    // A space that may not fill keeps two halves.
    let least_bytes = if is_surely_dense { plan.half_bytes() } else { plan.bytes(2) };
    let budget = match budget_before_sweep(&plan, 1, least_bytes, limits) {
        Some(_) if is_surely_dense && limits.max_depth.is_none() => {
            return by_sweep(limits, simd, plan, start);
        }
        Some(budget) => budget,
        // Hash tables take far more than the sweep, which is about to say what it needs.
        None if is_surely_dense && is_open_ended && limits.max_memory.is_some() => GLIMPSE,
        None => return by_levels(limits, start, true),
    };
    // The reachable part, or the part within the depth limit, may be tiny.
    let started = Instant::now();
    let trial = by_levels(&limits.clone().within(Some(budget)), start, true);
    if !trial.stopped.is_some_and(|cause| gives_way(cause, Some(budget), limits)) {
        return trial;
    }
    let mut census = by_sweep(&limits.remaining(started, 0), simd, plan, start);
    if census.counts.len() < trial.counts.len() {
        census = Census { stopped: census.stopped, ..trial };
    }
    census.stats.elapsed = started.elapsed();
    census
}

fn by_sweep(limits: &Limits, simd: bool, plan: Plan, start: &Board) -> Census<Board> {
    Meter::run_census(limits, |meter| in_memory(meter, plan, simd, start))
}

fn sweep_plan(start: &Board) -> Option<Plan> {
    Some(Plan::new(start.rules.graph()?, &start.cells, false))
}

fn by_levels(limits: &Limits, start: &Board, parallel: bool) -> Census<Board> {
    with_packing!(start.cells.len(), B => {
        let (puzzle, packed) = (PackedPuzzle::new(start), B::pack(&start.cells));
        let forward = TwoWay(&puzzle, Side::Forward);
        let census = Meter::run_census(limits, |meter| match parallel {
            true => census::parallel(meter, forward, packed),
            false => census::serial(meter, forward, packed),
        });
        census.map(|board| start.with_cells(board.unpack(start.cells.len())))
    })
}
