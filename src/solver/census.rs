//! A census of a board's space, by the sweep or level by level.

use std::time::Instant;

use super::Solver;
use super::choice::budget_before_sweep;
use super::job::gives_way;
use crate::algo::{Algorithm, bitset, census};
use crate::engine::{Limits, Meter, TwoWay};
use crate::error::Error;
use crate::puzzle::Board;
use crate::puzzle::packed::{Packed, with_packing};
use crate::puzzle::packing::PackedPuzzle;
use crate::report::{Census, Side};
use crate::sweep::{Layout, Plan};

impl Solver {
    /// Counts the boards at each depth from `start`.
    ///
    /// Left to itself it uses the sweep where that applies and fits, and goes level by level
    /// otherwise. It can be held to [`Algorithm::Bitset`], [`Algorithm::Bfs`] or [`Algorithm::Parallel`].
    ///
    /// ```
    /// use hopsearch::{Puzzle, Solver};
    ///
    /// let solved = "sliding:3x3".parse::<Puzzle>()?.origin()?;
    /// let census = Solver::default().census(&solved)?;
    /// assert_eq!((census.total(), census.radius()), (181_440, Some(31)));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a heuristic or another algorithm was chosen, or the sweep for a puzzle of named moves.
    pub fn census(&self, start: &Board) -> Result<Census<Board>, Error> {
        if self.heuristic.is_some() {
            return Err(Error::unsupported("a census takes no heuristic"));
        }
        let limits = &self.search.limits;
        match (self.algorithm, sweep_plan(start)) {
            (Some(Algorithm::Bitset), Some(plan)) => Ok(self.sweep(limits, plan, start)),
            (Some(Algorithm::Bfs), _) => Ok(by_levels(limits, start, false)),
            (Some(Algorithm::Parallel), _) | (None, None) => Ok(by_levels(limits, start, true)),
            (None, Some(plan)) => Ok(self.automatic_census(limits, plan, start)),
            (Some(Algorithm::Bitset), None) => Err(Error::unsupported(
                "`bitset` needs a blank that slides, and this puzzle has named moves; use bfs or parallel",
            )),
            (Some(other), _) => Err(Error::unsupported(format!(
                "`{other}` cannot take a census; use bitset, bfs or parallel"
            ))),
        }
    }

    fn automatic_census(&self, limits: &Limits, plan: Plan, start: &Board) -> Census<Board> {
        /// A moment's work, to show the first levels of a space that cannot be finished.
        const GLIMPSE: u64 = 500_000;
        let is_surely_dense = start
            .reachable_count()
            .is_some_and(|count| count == u128::MAX || count as f64 >= plan.states() / 2.0);
        let is_open_ended =
            limits.max_depth.is_none() && limits.timeout.is_none() && limits.max_expanded.is_none();
        let budget = match budget_before_sweep(&plan, 1, limits) {
            Some(_) if is_surely_dense && limits.max_depth.is_none() => {
                return self.sweep(limits, plan, start);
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
        let mut census = self.sweep(&limits.remaining(started, 0), plan, start);
        if census.counts.len() < trial.counts.len() {
            census = Census { stopped: census.stopped, ..trial };
        }
        census.stats.elapsed = started.elapsed();
        census
    }

    fn sweep(&self, limits: &Limits, plan: Plan, start: &Board) -> Census<Board> {
        let census = Meter::run_census(limits, |meter| {
            bitset::census(
                meter,
                &Layout::new(meter.account(0), plan, 1, !self.portable)?,
                &start.cells,
            )
        });
        census.map(|cells| start.with_cells(cells))
    }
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
