//! Chooses how to solve a board when the user leaves the algorithm at `auto`. The result is a *portfolio*: a
//! list of search algorithms with their heuristics, the order in which to try them, and how long each may
//! run.
//!
//! Each method runs until it has cost a fraction of what the next would need to get started, such
//! as the time to build its tables. So an easy board is solved at once, and a hard one loses
//! little.

use super::estimator::partitions;
use super::heuristics::BoardHeuristic;
use super::heuristics::BoardHeuristic::*;
use super::job::BoardJob;
use crate::base::cost::Cost;
use crate::board::bitset::Plan;
use crate::board::heuristic::pdb::PatternSize;
use crate::engine::Limits;
use crate::solver::Algorithm::*;
use crate::solver::{Algorithm, Job, Preparation, Stage};

/// The memory that `auto` lets a bitset BFS take when the caller has set no memory limit.
const UNLIMITED_BITSET_BYTES: u64 = 4 << 30;

/// If [`least_blind_work`] is at least this, IDA* is tried first.
const WORTH_A_TRY: f64 = 1e2;
/// If [`least_blind_work`] is at least this, IDA* is also the last resort.
const STRONG_HEURISTIC: f64 = 1e5;
/// If [`least_blind_work`] is at least this, no blind search would fit in memory.
const PAST_BLIND_SEARCH: f64 = 1e9;

fn informed(algorithm: Algorithm, heuristic: BoardHeuristic) -> Stage {
    Stage::informed(algorithm, heuristic.name())
}

/// IDA* with move pruning.
fn pruned(heuristic: BoardHeuristic) -> Stage {
    Stage { preparation: Preparation::Light, ..informed(Idastar, heuristic) }
}

/// The budget of expansions for a hash-based search that is tried before a bitset BFS. The budget
/// takes about a quarter of the time that the bitset BFS would.
///
/// `ends` is 1 for a census and 2 for a bidirectional search. `bytes` is the memory that the bitset
/// BFS needs, and the result is `None` if that does not fit.
pub(super) fn budget_before_bitset(
    plan: &Plan,
    ends: usize,
    bytes: u64,
    limits: &Limits,
) -> Option<u64> {
    const NANOSECONDS_PER_EXPANSION: f64 = 100.0;
    const LEAST_BUDGET: u64 = 1_000;
    let budget = plan.nanoseconds(ends) / 4.0 / NANOSECONDS_PER_EXPANSION;
    (bytes <= limits.max_memory.unwrap_or(UNLIMITED_BITSET_BYTES))
        .then_some(LEAST_BUDGET.max(budget as u64))
}

/// The strongest heuristic that is quick to prepare.
pub(super) fn default_heuristic(job: &BoardJob) -> BoardHeuristic {
    if !job.start.rules.has_blank() {
        return best_for_named_moves(job).0;
    }
    let mut worth_it = [Pdb, Conflict].into_iter().skip(usize::from(job.start.cells.len() <= 9));
    worth_it.find(|heuristic| heuristic.obstacle(job.goal).is_none()).unwrap_or(Distance)
}

/// The heuristic that gives the highest estimate at the start, and that estimate.
fn best_for_named_moves(job: &BoardJob) -> (BoardHeuristic, Cost) {
    let [gap, misplaced] = [Gap, Misplaced].map(|heuristic| (heuristic, job.estimate(heuristic)));
    if gap.1 >= misplaced.1 { gap } else { misplaced }
}

/// Chooses between IDA* and A*. IDA* is faster, unless there may be no solution or many paths lead
/// to each board.
pub(super) fn best_informed(job: &BoardJob) -> Algorithm {
    if job.has_costs() {
        return if job.is_solvable()
            && job.start.cells.len() > 10
            && job.start.rules.tile_grid().is_some()
        {
            Idastar
        } else {
            Astar
        };
    }
    let has_few_paths = match job.start.rules.has_blank() {
        true => job.start.rules.grid().is_some() || job.start.is_ring(),
        false => least_blind_work(job).1 >= STRONG_HEURISTIC,
    };
    if job.is_solvable() && has_few_paths { Idastar } else { Astar }
}

/// For a puzzle with named moves, returns the best heuristic and a measure of how much it can save.
/// The measure is b^(h/2), for branching factor b and estimate h at the start. That is about how
/// many boards a bidirectional BFS must visit to find a path of h moves.
fn least_blind_work(job: &BoardJob) -> (BoardHeuristic, f64) {
    let (heuristic, estimate) = best_for_named_moves(job);
    let branching = job.start.rules.most_moves().saturating_sub(1) as f64;
    let boards = || job.reachable().map_or(f64::MAX, |boards| boards as f64);
    let work = branching.powf(estimate as f64 / 2.0);
    (heuristic, if work < WORTH_A_TRY { work } else { work.min(boards()) })
}

/// The stages of IDA* with the large pattern databases. On more than 16 cells a search may run for
/// hours, so a second stage uses every partition.
pub(super) fn large_tables(job: &BoardJob) -> Vec<Stage> {
    const BEFORE_FULL_PREPARATION: u64 = 2_000_000;
    let light = pruned(PdbLarge);
    match job.start.cells.len() {
        ..=16 => vec![light],
        _ => vec![
            light.within(BEFORE_FULL_PREPARATION),
            Stage { preparation: Preparation::Full, ..light },
        ],
    }
}

pub(super) fn automatic(job: &BoardJob) -> Vec<Stage> {
    /// The search from a pattern stops here, since a heuristic may do better on so large a problem.
    const MOST_PATTERNS: u64 = 1_000_000;
    if job.has_costs() {
        return weighted_portfolio(job);
    }
    let from_pattern = Stage { is_variant: true, ..Stage::blind(Bfs) }.within(MOST_PATTERNS);
    (!job.can_list_goals()).then_some(from_pattern).into_iter().chain(unit_portfolio(job)).collect()
}

fn unit_portfolio(job: &BoardJob) -> Vec<Stage> {
    let (serial, parallel) =
        if job.can_list_goals() { (Bidir, ParallelBidir) } else { (Bfs, Parallel) };
    let thorough = Stage::blind(if rayon::current_num_threads() > 1 { parallel } else { serial });
    let plan = job.can_list_goals().then(|| job.bitset_plan());
    let fits = |plan: &Plan| budget_before_bitset(plan, 2, plan.bytes(2), &job.context.limits());
    let before_bitset = plan.as_ref().and_then(fits);
    if job.start.rules.tile_grid().is_some() && job.is_solvable() {
        return tile_portfolio(job, before_bitset);
    }
    let suits = |plan: Plan| job.reachable().is_none_or(|boards| plan.suits(boards));
    let before_bitset = before_bitset.filter(|_| plan.is_some_and(suits));
    if is_large_ring(job) {
        let first =
            informed(ParallelBaestar, Distance).within(before_bitset.map(|budget| 2 * budget));
        let bitset = before_bitset.map(|_| Stage::blind(Bitset));
        return [Some(first), bitset, Some(thorough)].into_iter().flatten().collect();
    }
    let mut portfolio = vec![Stage::blind(serial).within(before_bitset.unwrap_or(50_000))];
    portfolio.extend(before_bitset.map(|_| Stage::blind(Bitset)));
    if job.start.rules.has_blank() {
        let heuristic = Some(default_heuristic(job)).filter(|_| before_bitset.is_none());
        portfolio.extend(heuristic.map(|heuristic| informed(Astar, heuristic).within(500_000)));
        portfolio.push(thorough);
        return portfolio;
    }
    portfolio.push(thorough);
    let (heuristic, blind_work) = least_blind_work(job);
    let idastar = pruned(heuristic);
    if blind_work >= PAST_BLIND_SEARCH {
        return vec![idastar];
    } else if blind_work >= WORTH_A_TRY {
        portfolio.insert(0, idastar.within(blind_work as u64));
    }
    portfolio.extend((blind_work >= STRONG_HEURISTIC).then_some(idastar));
    portfolio
}

/// On such a ring, BAE* by buckets solves a random board over ten times as fast as any blind search. An
/// expansion takes about half as long as the budgets assume.
fn is_large_ring(job: &BoardJob) -> bool {
    job.start.is_ring()
        && job.start.cells.len() > 9
        && job.start.rules.has_blank()
        && job.start.rules.has_distinct_labels()
        && job.goal.board().is_some()
}

/// The portfolio for sliding tiles. Heuristics are strong there, so it relies mostly on IDA*.
fn tile_portfolio(job: &BoardJob, before_bitset: Option<u64>) -> Vec<Stage> {
    /// An IDA* expansion is about this many times cheaper than a hash-based one.
    const CHEAPER: u64 = 4;
    const BEFORE_LOADING: u64 = 10_000;
    const BEFORE_BUILDING: u64 = 500_000;
    let (cells, before_bitset) =
        (job.start.cells.len(), before_bitset.map(|budget| budget * CHEAPER));
    // This many expansions take about as long as building the large tables.
    let before_large = if cells <= 16 { 50_000_000 } else { 10_000_000 };
    let probe = |budget| informed(Idastar, Conflict).within(budget);
    let mut portfolio = Vec::new();
    if cells > 10 && Pdb.obstacle(job.goal).is_none() {
        let is_ready = |size| has_tables(job, size);
        let large =
            large_tables(job).into_iter().map(|stage| stage.within(stage.budget.or(before_bitset)));
        let is_quick = is_ready(PatternSize::Small) || is_ready(PatternSize::Large) || cells <= 12;
        portfolio.push(probe(if is_quick { BEFORE_LOADING } else { BEFORE_BUILDING }));
        if is_ready(PatternSize::Large) {
            portfolio.extend(
                large.clone().map(|stage| Stage {
                    may_build: stage.preparation == Preparation::Full,
                    ..stage
                }),
            );
        }
        portfolio.push(pruned(Pdb).within(before_bitset.unwrap_or(u64::MAX).min(before_large)));
        if before_bitset.is_none_or(|budget| budget > before_large) {
            portfolio.extend(large);
        }
        portfolio.extend(before_bitset.map(|_| Stage::blind(Bitset)));
        portfolio.push(pruned(Pdb));
    } else if let Some(budget) = before_bitset {
        portfolio.extend([probe(budget), Stage::blind(Bitset)]);
    } else {
        portfolio.push(probe(BEFORE_BUILDING));
    }
    // The last resort needs no memory.
    portfolio.push(pruned(Conflict));
    portfolio
}

fn has_tables(job: &BoardJob, size: PatternSize) -> bool {
    partitions(job.goal, size, job.has_costs())
        .first()
        .is_some_and(|best| job.table_store().has_tables(best))
}

/// The portfolio for moves with costs. BAE* is the fastest method without tables, for as long as memory lasts.
fn weighted_portfolio(job: &BoardJob) -> Vec<Stage> {
    const BEFORE_LOADING: u64 = 20_000;
    const BEFORE_BUILDING: u64 = 500_000;
    const BEFORE_LARGE: u64 = 200_000_000;
    let best_first = if job.can_list_goals() { Baestar } else { Astar };
    let heuristic = default_heuristic(job);
    if heuristic != Pdb || !job.is_solvable() {
        let heuristic = if heuristic == Pdb { Conflict } else { heuristic };
        let last_resort = job.is_solvable().then(|| informed(Idastar, heuristic));
        return std::iter::once(informed(best_first, heuristic)).chain(last_resort).collect();
    }
    let is_quick = has_tables(job, PatternSize::Small) || has_tables(job, PatternSize::Large);
    vec![
        informed(best_first, Conflict).within(if is_quick {
            BEFORE_LOADING
        } else {
            BEFORE_BUILDING
        }),
        Stage { may_build: false, ..informed(Idastar, PdbLarge) },
        informed(Idastar, Pdb).within(BEFORE_LARGE),
        informed(Idastar, PdbLarge),
        informed(Idastar, Pdb),
        informed(Idastar, Conflict),
    ]
}
