//! Climbing the ladder of methods until one has the last word.

use super::estimator::Estimator;
use super::job::Job;
use super::ladder::{Rung, gives_way, ladder};
use super::run::Run;
use super::solution::Solution;
use super::solutions::Solutions;
use super::strategy::Choice;
use crate::base::error::Error;
use crate::base::report::{Outcome, Report, Stats};
use crate::engine::Meter;
use crate::puzzle::Board;
use crate::puzzle::packed::with_packing;
use crate::puzzle::solvable::Solvability;

/// About what the allocator adds to a small block.
const ALLOCATION_BYTES: usize = 16;

pub(super) fn solve(job: &Job, choice: Choice) -> Result<Solution, Error> {
    let ladder = ladder(job, choice)?;
    let mut last = ladder[0];
    let mut report = Report { outcome: Outcome::Unreachable, stats: Stats::default() };
    let is_decided = matches!(job.solvability, Solvability::Unsolvable(_));
    for &rung in ladder.iter().filter(|_| !is_decided) {
        let Some(attempt) = attempt(job, rung) else { continue };
        last = rung;
        report = report.followed_by(attempt);
        let Outcome::Stopped { cause, .. } = report.outcome else { break };
        if !gives_way(cause, rung.budget, &job.resources.limits) {
            break;
        }
    }
    Ok(Solution {
        reason: reason(job, &report.outcome),
        setup: job.started.elapsed().saturating_sub(report.stats.elapsed),
        outcome: report.outcome,
        stats: report.stats,
        solutions: None,
        algorithm: last.algorithm,
        heuristic: last.heuristic,
        threads: if last.algorithm.is_parallel() { rayon::current_num_threads() } else { 1 },
    })
}

/// Solves, and then finds every other solution of that length.
pub(super) fn solve_all(job: &Job, choice: Choice) -> Result<Solution, Error> {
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
    match (outcome, &job.solvability) {
        (Outcome::Found(_), _) => None,
        (Outcome::Unreachable, Solvability::Unsolvable(reason)) => Some(reason.clone()),
        (Outcome::Unreachable, _) => Some(
            "the search ran out of boards: no sequence of moves leads from the start to the goal"
                .into(),
        ),
        (Outcome::Stopped { cause, .. }, _) => Some(cause.to_string()),
    }
}

/// `None` if the rung's tables are missing and not to be built.
fn attempt(
    job: &Job,
    Rung { algorithm, heuristic, budget, may_build }: Rung,
) -> Option<Report<Board>> {
    let prepare = |heuristic| Estimator::new(job, heuristic, algorithm.is_two_ended(), may_build);
    let estimator = match heuristic.map(prepare) {
        None => None,
        Some(Ok(estimator)) => Some(estimator?),
        Some(Err(cause)) => {
            let outcome =
                Outcome::Stopped { cause, lower_bound: usize::from(!job.goal.matches(job.start)) };
            return Some(Report { outcome, stats: Stats::default() });
        }
    };
    let limits = job.limits().within(budget);
    Some(with_packing!(job.start.cells.len(), B => {
        let search = |meter: &Meter| {
            let path = algorithm.search(&Run::<B>::new(job, meter), estimator.as_ref())?;
            let board_bytes = size_of::<B>() + size_of::<Board>() + job.start.cells.len() + ALLOCATION_BYTES;
            meter.check_room(path.as_ref().map_or(0, Vec::len) * board_bytes).map(|()| path)
        };
        let Report { outcome, stats } = Meter::run(&limits, search);
        Report { outcome: outcome.map(|board| job.unpack(board)), stats }
    }))
}
