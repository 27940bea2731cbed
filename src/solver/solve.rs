//! Solves for one start and goal. It runs the planned *stages*, which are searches to try in order, until one
//! gives an answer or one of the caller's limits is reached. It can also go on to find every other solution
//! of the same cost, or give only the heuristic's estimate at the start.

use std::time::Duration;

use super::job::{Job, JobContext};
use super::plan::{plan, settle_heuristic};
use super::prepared::Searchable;
use super::run::Watcher;
use super::shortest_paths::ShortestPaths;
use super::solvability::{Proof, Solvability};
use super::stage::{Stage, gives_way};
use super::state::StateRef;
use super::strategy::Algorithm;
use super::switch::Switch;
use super::tuning::Setting;
use crate::base::cost::Cost;
use crate::base::error::Error;
use crate::base::report::{Outcome, Report, Stats, Stop};
use crate::engine::{Limits, Monitor, Promise};
use crate::platform::clock;
use crate::platform::clock::Instant;

/// The time that an anytime search takes if it is given no limit.
const ANYTIME_TIMEOUT: Duration = Duration::from_secs(10);

/// What the solver found out about an instance, and how.
pub(crate) struct SearchResult {
    pub outcome: Outcome<StateRef>,
    /// The cost of the path, if there is one.
    pub cost: Option<f64>,
    ticks: Cost,
    /// No path costs less.
    pub cost_bound: f64,
    /// The cost of all the stages together. The levels are the last stage's.
    pub stats: Stats,
    /// A sentence that says why no path was found, or why the path proves less than the strategy usually does.
    pub reason: Option<String>,
    pub proof: Option<Proof>,
    /// Every shortest solution, if they were asked for.
    pub paths: Option<ShortestPaths>,
    /// The algorithm of the last stage that ran.
    pub algorithm: Algorithm,
    pub heuristic: Option<&'static str>,
    pub is_heuristic_custom: bool,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub pruning: Option<Switch>,
    pub threads: usize,
    /// The heuristic's value at the start.
    pub estimate: Option<f64>,
    /// The time outside the search, such as for building or loading tables.
    pub setup: Duration,
    /// The processor time of the whole process while the searches ran.
    pub cpu_seconds: Option<f64>,
}

/// Solves `job`. If the solver's choice asks for a trace, `watcher` is called for each expansion.
pub(crate) fn solve(job: &dyn Job, watcher: Option<Watcher>) -> Result<SearchResult, Error> {
    let (stages, JobContext { solver, started }) = (plan(job)?, job.context());
    let (mut last, mut estimate, mut cpu_seconds) = (stages[0], None, Some(0.0));
    let mut report = Report::of_unit_costs(Outcome::Unreachable, Stats::default());
    let (mut proof, mut overestimate, mut preparing) = (Proof::Exhausted, None, Duration::ZERO);
    if let Solvability::Unsolvable(rule, _) = *job.solvability() {
        let stage = Stage { may_build: false, ..Stage::estimating(last.heuristic) };
        proof = rule;
        estimate = last.heuristic.and_then(|_| job.prepare(stage).ok()??.estimate());
    }
    for &stage in stages.iter().filter(|_| proof == Proof::Exhausted) {
        let spent = report.stats.expanded;
        let Some(result) = run_stage(job, stage, (spent, &mut preparing), watcher) else {
            continue;
        };
        (last, estimate, overestimate) = (stage, result.estimate, result.overestimate);
        cpu_seconds = cpu_seconds.zip(result.cpu_seconds).map(|(before, more)| before + more);
        report = report.followed_by(result.report);
        let Outcome::Stopped { cause, .. } = report.outcome else { break };
        if !gives_way(cause, stage.budget, &solver.limits.clone().after(spent)) {
            break;
        }
    }
    let choice = solver.choice;

    let is_parallel =
        last.algorithm.is_parallel() && !choice.is_stepwise() && !report.stats.was_handed_over;
    Ok(SearchResult {
        reason: overestimate
            .filter(|_| report.outcome.any_path().is_some())
            .or_else(|| reason(job, &report.outcome, last.algorithm)),
        setup: started.elapsed().saturating_sub(report.stats.elapsed),
        proof: matches!(report.outcome, Outcome::Unreachable).then_some(proof),
        outcome: report.outcome,
        cost: report.cost,
        ticks: report.ticks,
        cost_bound: report.cost_bound,
        stats: report.stats,
        paths: None,
        algorithm: last.algorithm,
        heuristic: last.heuristic.or(choice.custom_heuristic().map(|custom| custom.name)),
        is_heuristic_custom: choice.custom_heuristic().is_some(),
        threads: if is_parallel { rayon::current_num_threads() } else { 1 },
        estimate,
        cpu_seconds,
        pruning: last.pruning(),
        weight: choice.tuning.weight,
        width: choice.tuning.width_for(last.algorithm.takes(Setting::Width)),
    })
}

/// Solves `job`, and then finds every other solution of the same cost.
pub(crate) fn solve_all(job: &dyn Job, watcher: Option<Watcher>) -> Result<SearchResult, Error> {
    let context = job.context();
    context.solver.choice.check_exact("listing every solution")?;
    if job.has_costs() {
        if let Some(blind) =
            context.solver.choice.algorithm.filter(|algorithm| !algorithm.takes(Setting::Costs))
        {
            return Err(Error::unsupported(format!(
                "listing every solution needs cheapest paths, and `{blind}` ignores costs; use `ucs` or `astar`"
            )));
        } else if context.solver.limits.max_depth.is_some() {
            return Err(Error::unsupported(
                "every cheapest solution cannot be listed under a depth limit",
            ));
        }
    }
    let result = solve(job, watcher)?;
    let Some(length) = result.outcome.length() else { return Ok(result) };
    let built_in = result.heuristic.filter(|_| context.solver.choice.custom_heuristic().is_none());
    let stage = Stage::estimating(built_in.and_then(|used| job.listing_heuristic(used, length)));
    let paths = job.prepare(stage).and_then(|searchable| {
        let (limits, is_two_ended) =
            (context.limits().unobserved(), job.backward_obstacle().is_none());
        let searchable = searchable.expect("it may build its tables");
        match job.has_costs() {
            true => searchable
                .cheapest_paths(&Monitor::with_costs(&limits, searchable.costs()), result.ticks),
            false => searchable.shortest_paths(&Monitor::new(&limits), length, is_two_ended),
        }
    });
    Ok(match paths {
        Ok(paths) => SearchResult { paths: Some(paths), ..result },
        Err(cause) => SearchResult {
            outcome: Outcome::Stopped {
                cause,
                lower_bound: if job.has_costs() { length.min(1) } else { length },
            },
            cost: None,
            reason: Some(format!(
                "{cause} while the solutions, which have {length} moves, were being counted"
            )),
            ..result
        },
    })
}

/// The built-in heuristic's value at the start, or `None` if a limit stopped the building of its
/// tables.
pub(crate) fn estimate(job: &dyn Job) -> Result<Option<f64>, Error> {
    let searchable = job.prepare(Stage::estimating(Some(settle_heuristic(job)?)));
    Ok(searchable.ok().flatten().and_then(|searchable| searchable.estimate()))
}

/// The fewest expansions that a search from both ends could need with the heuristic of `job`, whose
/// algorithm must be such a search. It is `None` if there is no solution, or if a limit is reached first.
pub(crate) fn must_expand(job: &dyn Job) -> Result<Option<u64>, Error> {
    let (stage, context) = (plan(job)?[0], job.context());
    let count = || {
        let mut searchable = job.prepare(stage).ok()??;
        let limits = context.search_limits(context.started.elapsed()).unobserved();
        let limits = with_custom_heuristic(context, &mut *searchable, limits);
        searchable.must_expand(&limits).ok()?
    };
    Ok(if let Solvability::Unsolvable(..) = job.solvability() { None } else { count() })
}

/// Gives `searchable` the caller's own heuristic, if one is chosen, and tells the `limits` of it.
fn with_custom_heuristic(
    context: JobContext,
    searchable: &mut dyn Searchable,
    mut limits: Limits,
) -> Limits {
    if let Some(custom) = context.solver.choice.custom_heuristic() {
        searchable
            .set_heuristic(&context.solver.custom_heuristics[custom.number], custom.takes_target);
        limits.has_slow_steps = true;
        limits.custom_heuristic =
            Some(if custom.is_admissible { Promise::Admissible } else { Promise::None });
    }
    limits
}

fn reason(job: &dyn Job, outcome: &Outcome<StateRef>, algorithm: Algorithm) -> Option<String> {
    match (outcome, job.solvability()) {
        (Outcome::Feasible { .. }, _) if job.has_costs() && !algorithm.takes(Setting::Costs) => {
            let kind = if algorithm.is_exact() { "has the fewest moves, but " } else { "" };
            Some(format!(
                "`{algorithm}` ignores costs, so its path {kind}may not be the cheapest; `ucs` and `astar` find that"
            ))
        }
        (Outcome::Feasible { .. }, _) if job.context().solver.choice.lacks_consistency() => {
            Some(format!(
                "`{algorithm}` proves its path only with a heuristic that is promised to be consistent; `mm` and `nbs` need only an admissible one"
            ))
        }
        (Outcome::Found(_) | Outcome::Feasible { .. }, _) => None,
        (Outcome::Unreachable, Solvability::Unsolvable(_, reason)) => Some(reason.clone()),
        (Outcome::Unreachable, _) => Some(format!(
            "the search ran out of {}s: no sequence of moves leads from the start to the goal",
            job.noun()
        )),
        (Outcome::Stopped { cause: Stop::DeadEnd, .. }, _) if algorithm != Algorithm::Beam => {
            Some("every state that is left has an infinite estimate".into())
        }
        (Outcome::Stopped { cause, .. }, _) => Some(cause.to_string()),
    }
}

struct StageResult {
    report: Report<StateRef>,
    /// How the path shows that a heuristic which was called admissible is not.
    overestimate: Option<String>,
    estimate: Option<f64>,
    cpu_seconds: Option<f64>,
}

/// Runs `stage`. Earlier stages have `spent` so many expansions, and so long `preparing` tables.
/// Returns `None` if the stage's tables are missing and it may not build them.
fn run_stage(
    job: &dyn Job,
    stage: Stage,
    (spent, preparing): (u64, &mut Duration),
    watcher: Option<Watcher>,
) -> Option<StageResult> {
    let (context, algorithm) = (job.context(), stage.algorithm);
    let choice = context.solver.choice;
    let (started, prepared) = (Instant::now(), job.prepare(stage));
    *preparing += started.elapsed();
    let mut searchable = match prepared {
        Ok(searchable) => searchable?,
        Err(cause) => {
            let blind = job.blind();
            let lower_bound = usize::from(!blind.starts_at_goal());
            let cost_bound = lower_bound as f64 * blind.costs().amount(blind.costs().least);
            let report = Report {
                outcome: Outcome::Stopped { cause, lower_bound },
                stats: Stats::default(),
                cost: None,
                ticks: 0,
                cost_bound,
            };
            return Some(StageResult {
                report,
                overestimate: None,
                estimate: None,
                cpu_seconds: Some(0.0),
            });
        }
    };
    let mut limits = context.search_limits(*preparing).after(spent).within(stage.budget);
    limits.timeout = limits.timeout.or(algorithm.is_anytime().then_some(ANYTIME_TIMEOUT));
    let limits = with_custom_heuristic(context, &mut *searchable, limits);
    let watcher = choice.is_stepwise().then(|| watcher.unwrap_or(&|_| ()));
    let is_solvable = *job.solvability() == Solvability::Solvable;
    let ((mut report, overestimate), cpu_seconds) = clock::with_cpu_seconds(|| {
        searchable.search(&limits, algorithm, choice.tuning, is_solvable, watcher)
    });
    if choice.may_overestimate() || overestimate.is_some() {
        report = report.without_bounds(searchable.costs().amount(searchable.costs().least));
    }
    Some(StageResult { report, overestimate, estimate: searchable.estimate(), cpu_seconds })
}

impl SearchResult {
    /// The result of a search that the solver has not run. It has only the `report`, and names no real algorithm.
    pub fn of(Report { outcome, stats, cost, cost_bound, ticks }: Report<StateRef>) -> Self {
        let algorithm = Algorithm::Bfs;
        let (reason, proof, paths, heuristic, weight, width, pruning, estimate, cpu_seconds) =
            Default::default();
        Self {
            outcome,
            cost,
            ticks,
            cost_bound,
            stats,
            reason,
            proof,
            paths,
            algorithm,
            heuristic,
            is_heuristic_custom: false,
            weight,
            width,
            pruning,
            threads: 1,
            estimate,
            setup: Duration::ZERO,
            cpu_seconds,
        }
    }

    /// The result of a search that found no path and did no work.
    pub fn unreachable() -> Self {
        Self::of(Report::new(None))
    }
}
