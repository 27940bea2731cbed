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
    match choice.algorithm {
        Some(Algorithm::Bitset) => Ok(by_sweep(limits, simd, Plan::new(start, false), start)),
        Some(Algorithm::Bfs) => Ok(by_levels(limits, start, false)),
        Some(Algorithm::Parallel) => Ok(by_levels(limits, start, true)),
        None => Ok(automatic_census(limits, simd, start, resources.reaches.count(start))),
        Some(other) => Err(Error::unsupported(format!(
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
) -> Result<(Census<Board>, LongCensus), Error> {
    if let Some(other) = choice.algorithm.filter(|&algorithm| algorithm != Algorithm::Bitset) {
        return Err(Error::unsupported(format!(
            "a work folder or a cluster needs the sweep, which `{other}` is not; use bitset or auto"
        )));
    }
    let plan = Plan::new(start, false);
    LongCensus::run(&resources.limits, plan, !resources.is_portable, start, options)
}

fn automatic_census(
    limits: &Limits,
    simd: bool,
    start: &Board,
    boards: Option<u128>,
) -> Census<Board> {
    /// A moment's work, to show the first levels of a space that cannot be finished.
    const GLIMPSE: u64 = 500_000;
    let plan = Plan::new(start, false);
    let is_surely_dense = boards.is_some_and(|boards| plan.suits(boards));
    let is_open_ended =
        limits.max_depth.is_none() && limits.timeout.is_none() && limits.max_expanded.is_none();
    // A space that may not fill keeps two halves.
    let least_bytes = if is_surely_dense { plan.half_bytes() } else { plan.bytes(2) };
    let budget = match budget_before_sweep(&plan, 1, least_bytes, limits) {
        Some(_) if is_surely_dense && limits.max_depth.is_none() => {
            return by_sweep(limits, simd, plan, start);
        }
        // A space known to be sparse is swept only if hash tables run out of memory.
        Some(budget) => Some(budget).filter(|_| is_surely_dense || boards.is_none()),
        // Hash tables take far more than the sweep, which is about to say what it needs.
        None if is_surely_dense && is_open_ended && limits.max_memory.is_some() => Some(GLIMPSE),
        None => return by_levels(limits, start, true),
    };
    // The reachable part, or the part within the depth limit, may be tiny.
    let started = Instant::now();
    let trial = by_levels(&limits.clone().within(budget), start, true);
    if !trial.stopped.is_some_and(|cause| gives_way(cause, budget, limits)) {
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
