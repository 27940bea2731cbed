//! A census of a board's space, by the bitset BFS or by a hash-based BFS.

use std::cell::OnceCell;

use super::job::BoardCache;
use super::portfolio::budget_before_bitset;
use crate::algo::census;
use crate::base::error::Error;
use crate::base::report::{Census, Stop};
use crate::board::bitset::Plan;
use crate::board::census::{CandidateRule, in_memory};
#[cfg(feature = "cli")]
use crate::board::census::{LongCensus, LongOptions};
use crate::board::puzzle::Board;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packing::PackedPuzzle;
use crate::engine::{Limits, Monitor, TwoWay};
use crate::platform::clock::Instant;
use crate::solver::{Algorithm, Solver, gives_way};

pub(super) fn census(solver: &Solver, start: &Board) -> Result<Census<Board>, Error> {
    if solver.choice.heuristic.is_some() {
        return Err(Error::unsupported("a census takes no heuristic"));
    }
    solver.choice.check("")?;
    let space = Space::new(solver, start);
    Ok(space.with_advice(match solver.choice.algorithm {
        Some(Algorithm::Bitset) => space.by_bitset(),
        Some(Algorithm::Bfs) => by_levels(&solver.limits, start, false),
        Some(Algorithm::Parallel) => by_levels(&solver.limits, start, true),
        None => space.by_best_method(),
        Some(other) => {
            return Err(Error::unsupported(format!(
                "`{other}` cannot take a census; use bitset, bfs or parallel"
            )));
        }
    }))
}

/// The second part is `None` if a limit stopped the census before it opened its work folder.
#[cfg(feature = "cli")]
pub(super) fn long_census(
    solver: &Solver,
    start: &Board,
    options: &LongOptions,
) -> Result<(Census<Board>, Option<LongCensus>), Error> {
    if let Some(other) = solver.choice.algorithm.filter(|&algorithm| algorithm != Algorithm::Bitset)
    {
        return Err(Error::unsupported(format!(
            "a work folder or a cluster needs the bitset BFS, which `{other}` is not; use bitset or auto"
        )));
    }
    let space = Space::new(solver, start);
    let candidates = match space.candidates() {
        Ok(candidates) => candidates,
        Err(cause) => return Ok((Monitor::run_census(&space.limits(), |_| Err(cause)), None)),
    };
    let (plan, simd) = (space.plan().clone(), !solver.is_portable);
    let (census, long) = LongCensus::run(&space.limits(), plan, candidates, simd, start, options)?;
    Ok((space.with_advice(census), Some(long)))
}

/// The boards that can be reached from a start, and what has been worked out about them so far.
struct Space<'a> {
    solver: &'a Solver,
    start: &'a Board,
    started: Instant,
    plan: OnceCell<Plan>,
    size: OnceCell<Option<u128>>,
}

impl<'a> Space<'a> {
    fn new(solver: &'a Solver, start: &'a Board) -> Self {
        Self {
            solver,
            start,
            started: Instant::now(),
            plan: OnceCell::new(),
            size: OnceCell::new(),
        }
    }

    /// What is left of the limits.
    fn limits(&self) -> Limits {
        self.solver.limits.remaining(self.started, 0)
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(self.start, false))
    }

    /// The number of boards, if the puzzle's group gives it.
    fn size(&self) -> Result<Option<u128>, Stop> {
        let check = || self.solver.limits.check_running(self.started);
        let count =
            || self.solver.cache::<BoardCache>().reaches.count(self.start, &|| check().is_err());
        self.size.get_or_init(count).map_or_else(|| check().map(|()| None), |size| Ok(Some(size)))
    }

    fn candidates(&self) -> Result<CandidateRule, Stop> {
        CandidateRule::for_space(self.plan(), || self.size())
    }

    fn by_best_method(&self) -> Census<Board> {
        /// A moment's work, to show the first levels of a space that cannot be finished.
        const PREVIEW: u64 = 500_000;
        let (plan, limits) = (self.plan(), &self.solver.limits);
        let only_memory_is_limited = limits.max_memory.is_some()
            && limits.max_depth.is_none()
            && limits.timeout.is_none()
            && limits.max_expanded.is_none();
        let could_fit = budget_before_bitset(plan, 1, plan.half_bytes(), limits).is_some();
        if !could_fit && !only_memory_is_limited {
            return by_levels(&self.limits(), self.start, true);
        }
        let boards = self.size().unwrap_or(None);
        let is_surely_dense = boards.is_some_and(|boards| plan.suits(boards));
        // A space that may not fill keeps two halves.
        let least_bytes = if is_surely_dense { plan.half_bytes() } else { plan.bytes(2) };
        let budget = match budget_before_bitset(plan, 1, least_bytes, limits) {
            Some(_) if is_surely_dense && limits.max_depth.is_none() => return self.by_bitset(),
            // A space known to be sparse gets the bitset BFS only if hash tables run out of memory.
            Some(budget) => Some(budget).filter(|_| is_surely_dense || boards.is_none()),
            // Hash tables take far more than the bitset BFS, which is about to say what it needs.
            None if is_surely_dense && only_memory_is_limited => Some(PREVIEW),
            None => return by_levels(&self.limits(), self.start, true),
        };
        // The reachable part, or the part within the depth limit, may be tiny.
        let trial = by_levels(&self.limits().within(budget), self.start, true);
        if !trial.stopped.is_some_and(|cause| gives_way(cause, budget, limits)) {
            return trial;
        }
        let mut census = self.by_bitset();
        if census.counts.len() < trial.counts.len() {
            census = Census { stopped: census.stopped, ..trial };
        }
        census.stats.elapsed = self.started.elapsed();
        census
    }

    fn by_bitset(&self) -> Census<Board> {
        let (plan, simd) = (self.plan().clone(), !self.solver.is_portable);
        Monitor::run_census(&self.limits(), |monitor| {
            in_memory(monitor, plan, self.candidates()?, simd, self.start)
        })
    }

    /// If memory stopped `census`, notes whether a hash search would suit the space better than the bitset BFS.
    fn with_advice(&self, census: Census<Board>) -> Census<Board> {
        /// About the most that a hash search counts on a large machine.
        const WITHIN_REACH: u128 = 1 << 34;
        let is_sparse = matches!(census.stopped, Some(Stop::Memory | Stop::WillNotFit { .. }))
            && self
                .size()
                .unwrap_or(None)
                .is_some_and(|boards| boards < WITHIN_REACH && !self.plan().suits(boards));
        Census { is_sparse, ..census }
    }
}

fn by_levels(limits: &Limits, start: &Board, parallel: bool) -> Census<Board> {
    with_packing!(start.cells.len(), B => {
        let (puzzle, packed) = (PackedPuzzle::new(start), B::pack(&start.cells));
        let forward = &TwoWay(&puzzle);
        let census = Monitor::run_census(limits, |monitor| match parallel {
            true => census::parallel(monitor, forward, packed),
            false => census::serial(monitor, forward, packed),
        });
        census.map(|board| start.with_cells(board.unpack(start.cells.len())))
    })
}
