//! Which methods can serve a board, and which to try when the caller names none.
//!
//! How hard a board is shows only by searching it. So the choice is a portfolio: each method runs
//! until it has cost a fraction of what the next would take to get started, and then gives way.

use super::choice::Choice;
use super::estimator::BoardHeuristic::{self, *};
use super::estimator::{partitions, refusal};
use super::job::Job;
use super::preparation::Preparation;
use super::strategy::Algorithm::{self, *};
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::board::bitset::Plan;
use crate::board::heuristic::pdb::PatternSize;
use crate::engine::Limits;

/// What the sweep may take unasked when the caller has set no memory limit.
const UNLIMITED_SWEEP_BYTES: u64 = 4 << 30;

/// From this much [`least_blind_work`], IDA* is tried first.
const WORTH_A_TRY: f64 = 1e2;
/// From this much, it is also the last resort.
const STRONG_HEURISTIC: f64 = 1e5;
/// From this much, no blind search would fit.
const PAST_BLIND_SEARCH: f64 = 1e9;

/// One stage of the portfolio.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub algorithm: Algorithm,
    pub heuristic: Option<BoardHeuristic>,
    /// Expansions after which the next stage is tried.
    pub budget: Option<u64>,
    /// Whether missing tables are built, or the stage is passed over.
    pub may_build: bool,
    pub preparation: Preparation,
}

impl Stage {
    fn blind(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: None,
            budget: None,
            may_build: true,
            preparation: Preparation::None,
        }
    }

    fn informed(algorithm: Algorithm, heuristic: BoardHeuristic) -> Self {
        Self { heuristic: Some(heuristic), ..Self::blind(algorithm) }
    }

    fn pruned(heuristic: BoardHeuristic) -> Self {
        Self { preparation: Preparation::Light, ..Self::informed(Idastar, heuristic) }
    }

    fn within(self, budget: impl Into<Option<u64>>) -> Self {
        Self { budget: budget.into(), ..self }
    }
}

/// If the `bytes` of a sweep with so many `balls` fit, the expansions of a hash-based search that take about a quarter of
/// the sweep's time.
pub(super) fn budget_before_sweep(
    plan: &Plan,
    balls: usize,
    bytes: u64,
    limits: &Limits,
) -> Option<u64> {
    const NANOSECONDS_PER_EXPANSION: f64 = 100.0;
    const LEAST_BUDGET: u64 = 1_000;
    let budget = plan.nanoseconds(balls) / 4.0 / NANOSECONDS_PER_EXPANSION;
    (bytes <= limits.max_memory.unwrap_or(UNLIMITED_SWEEP_BYTES))
        .then_some(LEAST_BUDGET.max(budget as u64))
}

/// Whether a stage that stopped so leaves room for the next: it does unless it hit a limit of the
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
pub(super) fn portfolio(job: &Job, choice: Choice) -> Result<Vec<Stage>, Error> {
    let algorithm = match (choice.algorithm, choice.heuristic) {
        (None, _) if choice.own.is_some() => Astar,
        (None, None) if choice.tuning.is_stepwise() && !job.start.rules.has_blank() => Bfs,
        (None, _) if choice.tuning.is_stepwise() => Astar,
        (None, None) => return choice.check("").map(|()| automatic_portfolio(job)),
        (None, Some(_)) => best_informed(job),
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
    if choice.own.is_some() {
        let is_able = |other: Algorithm| {
            other.is_informed() && !other.is_two_ended() && other.default_timeout().is_none()
        };
        let able = Algorithm::those(is_able);
        let refusal = || {
            Error::unsupported(format!(
                "`{algorithm}` takes only a built-in heuristic; {able} take yours"
            ))
        };
        return is_able(algorithm).then(|| vec![Stage::blind(algorithm)]).ok_or_else(refusal);
    }
    // A strategy that runs against the clock does not wait for tables.
    let heuristic = choice.heuristic.or(algorithm.default_timeout().map(|_| Conflict));
    let heuristic = algorithm.is_informed().then(|| BoardHeuristic::settle(job, heuristic));
    let may_prune = algorithm == Idastar && !choice.tuning.is_stepwise();
    Ok(match heuristic.transpose()? {
        Some(PdbLarge) if may_prune => large_tables(job),
        Some(heuristic) if may_prune && heuristic.prunes_idastar(job.start) => {
            vec![Stage::pruned(heuristic)]
        }
        Some(heuristic) => vec![Stage::informed(algorithm, heuristic)],
        None => vec![Stage::blind(algorithm)],
    })
}

/// IDA* is the faster, but slow to prove that there is no solution, and where many paths meet.
fn best_informed(job: &Job) -> Algorithm {
    let has_few_paths = match job.start.rules.has_blank() {
        true => job.start.rules.grid().is_some() || job.start.is_ring(),
        false => least_blind_work(job).1 >= STRONG_HEURISTIC,
    };
    if job.is_solvable() && has_few_paths { Idastar } else { Astar }
}

/// For named moves: the best heuristic, and about how many boards a blind search from both ends must
/// meet to go as deep as that says. Where they are many, the heuristic knows much.
fn least_blind_work(job: &Job) -> (BoardHeuristic, f64) {
    let (heuristic, estimate) = BoardHeuristic::for_named_moves(job);
    let branching = job.start.rules.most_moves().saturating_sub(1) as f64;
    let boards = || job.reachable().map_or(f64::MAX, |boards| boards as f64);
    let work = branching.powf(f64::from(estimate) / 2.0);
    (heuristic, if work < WORTH_A_TRY { work } else { work.min(boards()) })
}

/// IDA* with the large tables. Past 16 cells a search may run for hours, and is worth more of them.
fn large_tables(job: &Job) -> Vec<Stage> {
    const BEFORE_FULL_PREPARATION: u64 = 2_000_000;
    let light = Stage::pruned(PdbLarge);
    match job.start.cells.len() {
        ..=16 => vec![light],
        _ => vec![
            light.within(BEFORE_FULL_PREPARATION),
            Stage { preparation: Preparation::Full, ..light },
        ],
    }
}

fn automatic_portfolio(job: &Job) -> Vec<Stage> {
    let (serial, parallel) =
        if job.can_list_goals() { (Bidir, ParallelBidir) } else { (Bfs, Parallel) };
    let thorough = Stage::blind(if rayon::current_num_threads() > 1 { parallel } else { serial });
    let plan = job.can_list_goals().then(|| job.plan());
    let fits = |plan: &Plan| budget_before_sweep(plan, 2, plan.bytes(2), &job.limits());
    let before_sweep = plan.as_ref().and_then(fits);
    if job.start.rules.tile_grid().is_some() && job.is_solvable() {
        return tile_portfolio(job, before_sweep);
    }
    let suits = |plan: Plan| job.reachable().is_none_or(|boards| plan.suits(boards));
    let before_sweep = before_sweep.filter(|_| plan.is_some_and(suits));
    let mut portfolio = vec![Stage::blind(serial).within(before_sweep.unwrap_or(50_000))];
    portfolio.extend(before_sweep.map(|_| Stage::blind(Bitset)));
    if job.start.rules.has_blank() {
        let heuristic = BoardHeuristic::settle(job, None).ok().filter(|_| before_sweep.is_none());
        portfolio
            .extend(heuristic.map(|heuristic| Stage::informed(Astar, heuristic).within(500_000)));
        portfolio.push(thorough);
        return portfolio;
    }
    portfolio.push(thorough);
    let (heuristic, blind_work) = least_blind_work(job);
    let informed = Stage::pruned(heuristic);
    if blind_work >= PAST_BLIND_SEARCH {
        return vec![informed];
    } else if blind_work >= WORTH_A_TRY {
        portfolio.insert(0, informed.within(blind_work as u64));
    }
    portfolio.extend((blind_work >= STRONG_HEURISTIC).then_some(informed));
    portfolio
}

/// For sliding tiles, where heuristics are strong.
fn tile_portfolio(job: &Job, before_sweep: Option<u64>) -> Vec<Stage> {
    /// An IDA* expansion takes about this fraction of a hash-based one.
    const CHEAPER: u64 = 4;
    const BEFORE_LOADING: u64 = 10_000;
    const BEFORE_BUILDING: u64 = 500_000;
    let (cells, before_sweep) =
        (job.start.cells.len(), before_sweep.map(|budget| budget * CHEAPER));
    // About what the large tables take to build.
    let before_large = if cells <= 16 { 50_000_000 } else { 10_000_000 };
    let glance = |budget| Stage::informed(Idastar, Conflict).within(budget);
    let mut portfolio = Vec::new();
    if cells > 10 && Pdb.obstacle(job).is_none() {
        let is_ready = |size| {
            partitions(job.goal, size)
                .first()
                .is_some_and(|best| job.resources.tables.has_tables(best))
        };
        let large =
            large_tables(job).into_iter().map(|stage| stage.within(stage.budget.or(before_sweep)));
        let is_quick = is_ready(PatternSize::Small) || is_ready(PatternSize::Large) || cells <= 12;
        portfolio.push(glance(if is_quick { BEFORE_LOADING } else { BEFORE_BUILDING }));
        if is_ready(PatternSize::Large) {
            portfolio.extend(
                large.clone().map(|stage| Stage {
                    may_build: stage.preparation == Preparation::Full,
                    ..stage
                }),
            );
        }
        portfolio
            .push(Stage::pruned(Pdb).within(before_sweep.unwrap_or(u64::MAX).min(before_large)));
        if before_sweep.is_none_or(|budget| budget > before_large) {
            portfolio.extend(large);
        }
        portfolio.extend(before_sweep.map(|_| Stage::blind(Bitset)));
        portfolio.push(Stage::pruned(Pdb));
    } else if let Some(budget) = before_sweep {
        portfolio.extend([glance(budget), Stage::blind(Bitset)]);
    } else {
        portfolio.push(glance(BEFORE_BUILDING));
    }
    // The last resort needs no memory.
    portfolio.push(Stage::pruned(Conflict));
    portfolio
}
