//! Which methods can serve a board, and which to try when the caller names none.
//!
//! How hard a board is shows only by searching it. So the choice is a ladder: each method runs
//! until it has cost a fraction of what the next would take to get started, and then gives way.

use super::choice::Choice;
use super::estimator::BoardHeuristic::{self, *};
use super::estimator::{partition, refusal};
use super::job::Job;
use super::strategy::Algorithm::{self, *};
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::engine::Limits;
use crate::heuristic::pdb::Size;
use crate::sweep::Plan;

/// What the sweep may take unasked when the caller has set no memory limit.
const UNLIMITED_SWEEP_BYTES: u64 = 4 << 30;

/// One rung of the ladder.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub algorithm: Algorithm,
    pub heuristic: Option<BoardHeuristic>,
    /// Expansions after which the next rung is tried.
    pub budget: Option<u64>,
    /// Whether missing tables are built, or the rung is passed over.
    pub may_build: bool,
}

impl Rung {
    fn blind(algorithm: Algorithm) -> Self {
        Self { algorithm, heuristic: None, budget: None, may_build: true }
    }

    fn informed(algorithm: Algorithm, heuristic: BoardHeuristic) -> Self {
        Self { heuristic: Some(heuristic), ..Self::blind(algorithm) }
    }

    fn within(self, budget: impl Into<Option<u64>>) -> Self {
        Self { budget: budget.into(), ..self }
    }
}

/// If `balls` of the sweep fit, the expansions of a hash-based search that take about a quarter of
/// the sweep's time.
pub(super) fn budget_before_sweep(plan: &Plan, balls: usize, limits: &Limits) -> Option<u64> {
    const NANOSECONDS_PER_EXPANSION: f64 = 100.0;
    const LEAST_BUDGET: u64 = 1_000;
    let budget = plan.nanoseconds(balls) / 4.0 / NANOSECONDS_PER_EXPANSION;
    (plan.bytes(balls) <= limits.max_memory.unwrap_or(UNLIMITED_SWEEP_BYTES))
        .then_some(LEAST_BUDGET.max(budget as u64))
}

/// Whether a rung that stopped so leaves room for the next: it does unless it hit a limit of the
/// caller's that would stop the next one too.
pub(super) fn gives_way(cause: Stop, budget: Option<u64>, limits: &Limits) -> bool {
    match cause {
        Stop::Memory | Stop::WillNotFit { .. } => true,
        Stop::Expansions => {
            budget.is_some_and(|budget| limits.max_expanded.is_none_or(|most| budget < most))
        }
        _ => false,
    }
}

/// The methods to try, in order. There is at least one.
pub(super) fn ladder(job: &Job, choice: Choice) -> Result<Vec<Rung>, Error> {
    // IDA* is the faster, but slow to prove that there is no solution.
    let best_informed = if job.is_solvable() { Idastar } else { Astar };
    let algorithm = match (choice.algorithm, choice.heuristic) {
        (None, _) if choice.tuning.is_stepwise() && job.start.rules.has_blank() => Astar,
        (None, None) if choice.tuning.is_stepwise() => Bfs,
        (None, None) => return choice.check("").map(|()| automatic_ladder(job)),
        (None, Some(_)) => best_informed,
        (Some(algorithm), _) => algorithm,
    };
    if let Some(obstacle) = algorithm.obstacle(job) {
        let able = Algorithm::EVERY.iter().filter(|other| other.obstacle(job).is_none());
        return Err(refusal(algorithm.name(), &obstacle, able.map(|other| other.name())));
    }
    choice.check("")?;
    if choice.tuning.order.is_some() && (job.start.rules.grid().is_none() || job.start.is_ring()) {
        return Err(Error::unsupported("an order of moves needs a grid"));
    }
    // A strategy that runs against the clock does not wait for tables.
    let heuristic = choice.heuristic.or(algorithm.default_timeout().map(|_| Conflict));
    Ok(vec![match algorithm.is_informed() {
        true => Rung::informed(algorithm, BoardHeuristic::settle(job, heuristic)?),
        false => Rung::blind(algorithm),
    }])
}

fn automatic_ladder(job: &Job) -> Vec<Rung> {
    let (serial, parallel) =
        if job.can_list_goals() { (Bidir, ParallelBidir) } else { (Bfs, Parallel) };
    let thorough = Rung::blind(if rayon::current_num_threads() > 1 { parallel } else { serial });
    let plan = job.plan().filter(|_| job.can_list_goals());
    let before_sweep = plan.and_then(|plan| budget_before_sweep(&plan, 2, &job.limits()));
    let is_grid = job.start.rules.tile_grid().is_some();
    if is_grid && job.is_solvable() {
        return tile_ladder(job, before_sweep);
    }
    let quick = Rung::blind(serial).within(before_sweep.unwrap_or(50_000));
    match (before_sweep, BoardHeuristic::settle(job, None)) {
        (Some(_), _) => vec![quick, Rung::blind(Bitset), thorough],
        (None, Ok(heuristic)) => {
            vec![quick, Rung::informed(Astar, heuristic).within(500_000), thorough]
        }
        (None, Err(_)) => vec![quick, thorough],
    }
}

/// For sliding tiles, where heuristics are strong.
fn tile_ladder(job: &Job, before_sweep: Option<u64>) -> Vec<Rung> {
    /// An IDA* expansion takes about this fraction of a hash-based one.
    const CHEAPER: u64 = 4;
    const BEFORE_LOADING: u64 = 10_000;
    const BEFORE_BUILDING: u64 = 500_000;
    /// A few seconds, about what the large tables take to build.
    const BEFORE_LARGE_TABLES: u64 = 150_000_000;
    let idastar = |heuristic| Rung::informed(Idastar, heuristic);
    let (cells, before_sweep) =
        (job.start.cells.len(), before_sweep.map(|budget| budget * CHEAPER));
    let mut ladder = Vec::new();
    if cells > 10 && Pdb.obstacle(job).is_none() {
        let is_cached = |size| {
            partition(job.goal, size).is_some_and(|tables| job.resources.tables.has_files(&tables))
        };
        let before_tables = if is_cached(Size::Small) || is_cached(Size::Large) || cells <= 12 {
            BEFORE_LOADING
        } else {
            BEFORE_BUILDING
        };
        ladder.push(idastar(Conflict).within(before_tables));
        if is_cached(Size::Large) {
            ladder.push(Rung { may_build: false, ..idastar(PdbLarge).within(before_sweep) });
        }
        ladder.push(idastar(Pdb).within(before_sweep.unwrap_or(u64::MAX).min(BEFORE_LARGE_TABLES)));
        if before_sweep.is_none_or(|budget| budget > BEFORE_LARGE_TABLES / 2) {
            ladder.push(idastar(PdbLarge).within(before_sweep));
        }
        ladder.extend(before_sweep.map(|_| Rung::blind(Bitset)));
        ladder.push(idastar(Pdb));
    } else if before_sweep.is_some() {
        ladder.extend([idastar(Conflict).within(before_sweep), Rung::blind(Bitset)]);
    }
    // The last resort takes no memory.
    ladder.push(idastar(Conflict));
    ladder
}
