//! Takes a *census*, which counts the boards at each depth from a start, and chooses the breadth-first search
//! for it. It also starts the censuses that use a disk or several processes.
//!
//! The *bitset BFS* keeps one bit for every arrangement of the labels. It suits a *dense* space, in which
//! enough of those arrangements are reachable. A BFS with hash tables suits a *sparse* one.

use std::cell::OnceCell;

use super::job::BoardJob;
use super::portfolio::budget_before_bitset;
use super::solution::erase;
use crate::base::error::Error;
use crate::base::report::{Census, Stop};
use crate::board::bitset::Plan;
use crate::board::census::{CandidateRule, in_memory};
#[cfg(feature = "cli")]
use crate::board::census::{LongCensus, LongOptions};
use crate::engine::{Limits, Monitor};
use crate::solver::{Algorithm, Searchable, StateRef, gives_way};

pub(super) fn census(job: &BoardJob, blind: &dyn Searchable) -> Census<StateRef> {
    let space = Space::new(job);
    space.with_advice(match job.context.solver.choice.algorithm {
        Some(Algorithm::Bitset) => space.by_bitset(),
        Some(algorithm) => blind.census(&space.limits(), algorithm),
        None => space.by_best_method(blind),
    })
}

/// Runs a census that uses a work folder or a cluster. The second part of the result is `None` if a
/// limit stopped the census before it opened its work folder.
#[cfg(feature = "cli")]
pub(super) fn long_census(
    job: &BoardJob,
    options: &LongOptions,
) -> Result<(Census<StateRef>, Option<LongCensus>), Error> {
    let (solver, start) = (job.context.solver, job.start);
    if let Some(other) = solver.choice.algorithm.filter(|&algorithm| algorithm != Algorithm::Bitset)
    {
        return Err(Error::unsupported(format!(
            "a work folder or a cluster needs the bitset BFS, which `{other}` is not; use bitset or auto"
        )));
    }
    let space = Space::new(job);
    let candidates = match space.candidates() {
        Ok(candidates) => candidates,
        Err(cause) => return Ok((Monitor::run_census(&space.limits(), |_| Err(cause)), None)),
    };
    let (plan, simd) = (space.plan().clone(), !solver.is_portable);
    let (census, long) = LongCensus::run(&space.limits(), plan, candidates, simd, start, options)?;
    Ok((space.with_advice(census.map(erase)), Some(long)))
}

/// The boards that can be reached from a start, and what has been worked out about them so far.
struct Space<'a> {
    job: &'a BoardJob<'a>,
    plan: OnceCell<Plan>,
    size: OnceCell<Option<u128>>,
}

impl<'a> Space<'a> {
    fn new(job: &'a BoardJob<'a>) -> Self {
        Self { job, plan: OnceCell::new(), size: OnceCell::new() }
    }

    /// The limits that remain for this census.
    fn limits(&self) -> Limits {
        self.job.context.solver.limits.remaining(self.job.context.started, 0)
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(self.job.start, false))
    }

    /// The number of reachable boards, if it can be computed from the puzzle's permutation group.
    fn size(&self) -> Result<Option<u128>, Stop> {
        let check = || self.job.context.solver.limits.check_running(self.job.context.started);
        let count = || self.job.cache.reaches.count(self.job.start, &|| check().is_err());
        self.size.get_or_init(count).map_or_else(|| check().map(|()| None), |size| Ok(Some(size)))
    }

    fn candidates(&self) -> Result<CandidateRule, Stop> {
        CandidateRule::for_space(self.plan(), || self.size())
    }

    fn by_best_method(&self, blind: &dyn Searchable) -> Census<StateRef> {
        /// A small budget of expansions, to show the first levels of a census that cannot finish.
        const PREVIEW: u64 = 500_000;
        let (plan, limits) = (self.plan(), &self.job.context.solver.limits);
        let only_memory_is_limited = limits.max_memory.is_some()
            && limits.max_depth.is_none()
            && limits.timeout.is_none()
            && limits.max_expanded.is_none();
        let could_fit = budget_before_bitset(plan, 1, plan.half_bytes(), limits).is_some();
        if !could_fit && !only_memory_is_limited {
            return blind.census(&self.limits(), Algorithm::Parallel);
        }
        let boards = self.size().unwrap_or(None);
        let is_surely_dense = boards.is_some_and(|boards| plan.suits(boards));
        // Unless the space is known to be dense, allow for two halves of the bitset. (The glossary
        // in `bitset/mod.rs` defines a half.)
        let least_bytes = if is_surely_dense { plan.half_bytes() } else { plan.bytes(2) };
        let budget = match budget_before_bitset(plan, 1, least_bytes, limits) {
            Some(_) if is_surely_dense && limits.max_depth.is_none() => return self.by_bitset(),
            // A space known to be sparse gets the bitset BFS only if hash tables run out of memory.
            Some(budget) => Some(budget).filter(|_| is_surely_dense || boards.is_none()),
            // The bitset BFS does not fit, and hash tables would take far more. So count only the
            // first levels, and then let the bitset BFS report how much memory it needs.
            None if is_surely_dense && only_memory_is_limited => Some(PREVIEW),
            None => return blind.census(&self.limits(), Algorithm::Parallel),
        };
        // Try hash tables first, since the reachable part of the space, or the part within the
        // depth limit, may be tiny.
        let trial = blind.census(&self.limits().within(budget), Algorithm::Parallel);
        if !trial.stopped.is_some_and(|cause| gives_way(cause, budget, limits)) {
            return trial;
        }
        let mut census = self.by_bitset();
        if census.counts.len() < trial.counts.len() {
            census = Census { stopped: census.stopped, ..trial };
        }
        census.stats.elapsed = self.job.context.started.elapsed();
        census
    }

    fn by_bitset(&self) -> Census<StateRef> {
        let (plan, simd) = (self.plan().clone(), !self.job.context.solver.is_portable);
        Monitor::run_census(&self.limits(), |monitor| {
            in_memory(monitor, plan, self.candidates()?, simd, self.job.start)
        })
        .map(erase)
    }

    /// If `census` ran out of memory, records whether a hash-based BFS would suit the space better
    /// than the bitset BFS.
    fn with_advice(&self, census: Census<StateRef>) -> Census<StateRef> {
        /// Roughly the most boards that a hash-based BFS can count on a large machine.
        const WITHIN_REACH: u128 = 1 << 34;
        let is_sparse = matches!(census.stopped, Some(Stop::Memory | Stop::WillNotFit { .. }))
            && self
                .size()
                .unwrap_or(None)
                .is_some_and(|boards| boards < WITHIN_REACH && !self.plan().suits(boards));
        Census { is_sparse, ..census }
    }
}
