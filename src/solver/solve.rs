//! Climbing the portfolio of methods until one has the last word.

use super::choice::Choice;
use super::estimator::{BoardHeuristic, Estimator, Needs};
use super::job::{Job, Resources};
use super::portfolio::{Stage, gives_way, portfolio};
use super::preparation::Preparation;
use super::run::Run;
use super::solution::Solution;
use super::solutions::Solutions;
use super::strategy::Algorithm;
use super::tuning::{DEFAULT_WIDTH, Setting};
use crate::base::error::Error;
use crate::base::report::{Outcome, Report, Stats, Stop};
use crate::board::anytime::ProofMethods;
use crate::board::puzzle::Board;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packing::PackedPuzzle;
use crate::board::puzzle::solvable::{Proof, Solvability};
use crate::engine::{Expansion, Limits, Monitor, MovePruning, PruningState};
use crate::platform::clock;

/// About what the allocator adds to a small block.
const ALLOCATION_BYTES: usize = 16;

pub(super) fn solve(job: &Job, choice: Choice) -> Result<Solution, Error> {
    let portfolio = portfolio(job, choice)?;
    let (mut last, mut estimate, mut cpu_seconds) = (portfolio[0], None, Some(0.0));
    let mut report = Report { outcome: Outcome::Unreachable, stats: Stats::default() };
    let mut proof = Proof::Exhausted;
    if let Solvability::Unsolvable(rule, _) = *job.solvability() {
        let needs = Needs { only_if_ready: true, ..Needs::default() };
        let estimator =
            last.heuristic.and_then(|heuristic| Estimator::new(job, heuristic, needs).ok()?);
        (proof, estimate) = (rule, estimator.map(|estimator| estimator.at_start(job)));
    }
    for &stage in portfolio.iter().filter(|_| proof == Proof::Exhausted) {
        let spent = report.stats.expanded;
        let Some(attempt) = attempt(job, stage, choice, spent) else { continue };
        (last, estimate) = (stage, attempt.estimate);
        cpu_seconds = cpu_seconds.zip(attempt.cpu_seconds).map(|(before, more)| before + more);
        report = report.followed_by(attempt.report);
        let Outcome::Stopped { cause, .. } = report.outcome else { break };
        if !gives_way(cause, stage.budget, &job.resources.limits.clone().after(spent)) {
            break;
        }
    }
    if choice.may_overestimate() {
        report.outcome = report.outcome.without_bounds();
    }
    let is_parallel = last.algorithm.is_parallel() && !choice.is_stepwise();
    Ok(Solution {
        reason: reason(job, &report.outcome),
        setup: job.started.elapsed().saturating_sub(report.stats.elapsed),
        proof: (report.outcome == Outcome::Unreachable).then_some(proof),
        outcome: report.outcome,
        stats: report.stats,
        solutions: None,
        algorithm: last.algorithm,
        heuristic: last.heuristic,
        own: choice.own,
        threads: if is_parallel { rayon::current_num_threads() } else { 1 },
        estimate,
        cpu_seconds,
        weight: choice.tuning.weight,
        width: choice
            .tuning
            .width
            .or(last.algorithm.takes(Setting::Width).then_some(DEFAULT_WIDTH)),
    })
}

/// Whether an exact search would take minutes or more: the board is too large for strong tables, far
/// from its goal, and not solved by a glance.
pub(super) fn looks_out_of_reach(job: &Job) -> bool {
    const FAR: usize = 50;
    const GLANCE: u64 = 50_000;
    let is_large =
        job.start.cells.len() > 16 && job.start.rules.grid().is_some() && job.is_solvable();
    let glance = || {
        let limits = job.limits().unobserved().within(Some(GLANCE));
        prove(job, None, limits, ProofMethods::NoTables).outcome
    };
    is_large && matches!(glance(), Outcome::Stopped { lower_bound: FAR.., cause: Stop::Expansions })
}

/// An exact search of the job's board under other `limits`.
fn prove(
    job: &Job,
    heuristic: Option<BoardHeuristic>,
    limits: Limits,
    effort: ProofMethods,
) -> Report<Board> {
    // The tables are taken from the memory again.
    let max_memory =
        limits.max_memory.map(|left| left.saturating_add(job.resources.tables.bytes()));
    let resources = Resources { limits: Limits { max_memory, ..limits }, ..job.resources.clone() };
    let choice = match effort {
        ProofMethods::AnyMethod => Choice { heuristic, ..Choice::default() },
        ProofMethods::NoTables => Choice {
            algorithm: Some(Algorithm::Idastar),
            heuristic: heuristic.or(Some(BoardHeuristic::Conflict)),
            ..Choice::default()
        },
    };
    let solution = Job::new(&resources, job.start, job.goal).and_then(|job| solve(&job, choice));
    let Solution { outcome, stats, .. } = solution.expect("these serve every grid");
    Report { outcome, stats }
}

/// Solves, and then finds every other solution of that length.
pub(super) fn solve_all(job: &Job, choice: Choice) -> Result<Solution, Error> {
    choice.check_exact("listing every solution")?;
    let solution = solve(job, choice)?;
    let Some(length) = solution.outcome.length() else { return Ok(solution) };
    Ok(match Solutions::find(job, solution.heuristic, length) {
        Ok(solutions) => Solution { solutions: Some(solutions), ..solution },
        Err(cause) => Solution {
            outcome: Outcome::Stopped { cause, lower_bound: length },
            reason: Some(format!(
                "{cause} while the solutions, which have {length} moves, were being counted"
            )),
            ..solution
        },
    })
}

fn reason(job: &Job, outcome: &Outcome<Board>) -> Option<String> {
    match (outcome, job.solvability()) {
        (Outcome::Found(_) | Outcome::Feasible { .. }, _) => None,
        (Outcome::Unreachable, Solvability::Unsolvable(_, reason)) => Some(reason.clone()),
        (Outcome::Unreachable, _) => Some(
            "the search ran out of boards: no sequence of moves leads from the start to the goal"
                .into(),
        ),
        (Outcome::Stopped { cause, .. }, _) => Some(cause.to_string()),
    }
}

/// What one stage came to.
struct Tried {
    report: Report<Board>,
    estimate: Option<u32>,
    cpu_seconds: Option<f64>,
}

/// Runs a stage after others have `spent` so many expansions.
/// `None` if its tables are missing and not to be built.
fn attempt(job: &Job, stage: Stage, choice: Choice, spent: u64) -> Option<Tried> {
    let Stage { algorithm, heuristic, budget, may_build, preparation } = stage;
    let needs = Needs {
        both_ends: algorithm.is_two_ended(),
        only_if_ready: !may_build,
        all_partitions: preparation == Preparation::Full,
    };
    // First, since the tables may take all the memory.
    let pruning = job.resources.prunings.get(job.start, preparation, job.limits());
    let pruning = pruning.as_ref().map(|(pruning, site)| (&**pruning, *site));
    let prepare = |heuristic| Estimator::new(job, heuristic, needs);
    let estimator = match heuristic.map(prepare) {
        None => choice.own.map(|own| Estimator::own(job, own)),
        Some(Ok(estimator)) => Some(estimator?),
        Some(Err(cause)) => {
            let outcome =
                Outcome::Stopped { cause, lower_bound: usize::from(!job.goal.matches(job.start)) };
            let report = Report { outcome, stats: Stats::default() };
            return Some(Tried { report, estimate: None, cpu_seconds: Some(0.0) });
        }
    };
    let mut limits = job.limits().after(spent).within(budget);
    limits.timeout = limits.timeout.or(algorithm.default_timeout());
    limits.has_slow_steps = choice.own.is_some();
    let (report, cpu_seconds) = clock::with_cpu_seconds(
        || with_packing!(job.start.cells.len(), B => search::<B>(job, algorithm, estimator.as_ref(), pruning, choice, &limits)),
    );
    Some(Tried {
        report,
        estimate: estimator.map(|estimator| estimator.at_start(job)),
        cpu_seconds,
    })
}

fn search<B: Packed>(
    job: &Job,
    algorithm: Algorithm,
    estimator: Option<&Estimator>,
    pruning: Option<(&MovePruning, PruningState)>,
    choice: Choice,
    limits: &Limits,
) -> Report<Board> {
    let tuning = choice.tuning;
    // IDA* pushes the successors on a stack, and so tries the last one first.
    let order = tuning
        .order
        .map(|order| if algorithm == Algorithm::Idastar { order.reversed() } else { order });
    let graph = order.zip(job.start.rules.graph()).map(|(order, graph)| graph.in_order(order));
    let puzzle = graph.iter().fold(PackedPuzzle::new(job.start), PackedPuzzle::along);
    let watch = |expansion: Expansion<B>| {
        if let Some(watcher) = &job.resources.watcher {
            expansion.tell_as(&**watcher, &|board| job.unpack(board));
        }
    };
    let prover = |limits, effort| prove(job, choice.heuristic, limits, effort);
    let monitor = Monitor::new(limits);
    let mut run =
        Run::<B>::new(job, &monitor, &puzzle, estimator.map_or([None; 2], Estimator::erased));
    (run.tuning, run.pruning) = (tuning, pruning);
    run.prover = Some(&prover);
    if choice.is_stepwise() {
        run.trace = Some(&watch);
    }
    let mut outcome = monitor.conclude(algorithm.search(&run));
    drop(run);
    let board_bytes =
        size_of::<B>() + size_of::<Board>() + job.start.cells.len() + ALLOCATION_BYTES;
    if let Err(cause) = monitor.check_room(outcome.any_path().map_or(0, <[B]>::len) * board_bytes) {
        outcome = Outcome::Stopped { cause, lower_bound: monitor.lower_bound() };
    }
    let stats = monitor.into_stats();
    Report { outcome: outcome.map(|board| job.unpack(board)), stats }
}
