//! Measures how long each level of a BFS takes on different numbers of threads, for a picture on the lesson's
//! web page.

use std::num::NonZero;
use std::time::Duration;

use serde::Serialize;

use crate::base::report::Progress;
use crate::board::puzzle::Board;
use crate::engine::SHARED_FROM_WIDTH;
use crate::lesson::subject::{Fit, Subject, require};
use crate::lesson::timekeeper::Timekeeper;
use crate::options::command;
use crate::platform::clock::Instant;
use crate::platform::threads::pool;
use crate::solver::Algorithm;
use crate::tasks::failure::Failure;

/// Each level is timed up to this many times. Its best time is kept, since other programs only ever
/// slow a run down.
const MOST_ROUNDS: usize = 7;
/// No new round of timings begins once this much time has passed.
const ROUNDS_BUDGET: Duration = Duration::from_millis(1500);
/// The number of threads for each core, in the run that shows the effect of too many threads.
const CROWDING: usize = 4;

#[derive(Serialize)]
pub struct Speedups {
    cores: usize,
    shared_from_width: usize,
    /// The number of boards in each level, up to the widest level.
    widths: Vec<u64>,
    /// The times for each thread count, beginning with one thread.
    series: Vec<LevelTimes>,
    commands: Vec<String>,
}

#[derive(Serialize)]
struct LevelTimes {
    threads: usize,
    /// The time to expand each level. The list ends early if a limit stopped every round.
    seconds: Vec<f64>,
}

pub fn fit(subject: &Subject) -> Fit {
    let is_wide = subject.survey.counts.iter().any(|&width| width >= 4 * SHARED_FROM_WIDTH as u64);
    require(is_wide, "its levels are too narrow to show what threads gain")
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<Speedups, Failure> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let widths = widths_up_to_widest(&subject.survey.counts).to_vec();
    let mut series: Vec<_> = thread_counts(cores, keeper.most_threads)
        .into_iter()
        .map(|threads| LevelTimes { threads, seconds: Vec::new() })
        .collect();
    // The thread counts take turns, so that a busy moment on the machine does not hit just one.
    let started = Instant::now();
    for _ in 0..MOST_ROUNDS {
        for LevelTimes { threads, seconds } in &mut series {
            keep_best(
                seconds,
                time_levels(keeper, *threads, &subject.instance.start, widths.len())?,
            );
        }
        if started.elapsed() > ROUNDS_BUDGET {
            break;
        }
    }
    let command = |LevelTimes { threads, .. }: &LevelTimes| {
        command::to_count(&subject.instance, widths.len(), Some(*threads))
    };
    let commands = series.iter().map(command).collect();
    Ok(Speedups { cores, shared_from_width: SHARED_FROM_WIDTH, widths, series, commands })
}

/// The level sizes up to the widest level. The last level in `counts` is left out, since the survey
/// did not manage to expand it.
fn widths_up_to_widest(counts: &[u64]) -> &[u64] {
    let expanded = &counts[..counts.len().saturating_sub(1)];
    let widest = (0..expanded.len()).max_by_key(|&depth| expanded[depth]);
    widest.map_or(&[], |depth| &expanded[..=depth])
}

/// Chooses a few thread counts, from 1 up to `most`, or by default up to several for each core.
fn thread_counts(cores: usize, most: Option<usize>) -> Vec<usize> {
    let most = most.unwrap_or(CROWDING * cores);
    let usable = cores.min(most);
    let mut counts = vec![1, 2.min(most), (usable / 2).max(1), usable, most];
    counts.sort_unstable();
    counts.dedup();
    counts
}

fn time_levels(
    keeper: &Timekeeper,
    threads: usize,
    start: &Board,
    levels: usize,
) -> Result<Vec<f64>, Failure> {
    let pool = pool(threads)?;
    let (_, finished) = keeper.watch(Some(levels), |solver| {
        Ok(pool.install(|| solver.algorithm(Algorithm::Parallel).census(start))?)
    })?;
    let between = |pair: &[Progress]| (pair[1].elapsed - pair[0].elapsed).as_secs_f64();
    Ok(finished.windows(2).map(between).collect())
}

fn keep_best(best: &mut Vec<f64>, round: Vec<f64>) {
    for (level, seconds) in round.into_iter().enumerate() {
        match best.get_mut(level) {
            Some(best) => *best = best.min(seconds),
            None => best.push(seconds),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thread_counts_pass_the_cores_unless_they_are_limited() {
        assert_eq!(thread_counts(1, None), [1, 2, 4]);
        assert_eq!(thread_counts(16, None), [1, 2, 8, 16, 64]);
        assert_eq!(thread_counts(16, Some(6)), [1, 2, 3, 6]);
        assert_eq!(thread_counts(16, Some(1)), [1]);
    }
}
