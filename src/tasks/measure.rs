//! Times one search algorithm, with its heuristic and settings, on one problem. To be fair, it gets warm-up
//! runs, repeated timed runs and its own thread pool, and its paths are checked outside the timer.

use super::failure::Failure;
use super::verify;
use crate::base::report::Report;
use crate::platform::clock::Instant;
use crate::platform::{heap, threads};
use crate::records::measurement::{Measurement, Timing};
use crate::records::run::MethodName;
use crate::records::search::{Record, Status};
use crate::solver::{
    Algorithm, AnyInstance, Choice, Notation, SearchResult, Setting, Solver, StateRef,
};

/// One way to solve an instance: an algorithm with its heuristic, settings and thread count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Method {
    pub choice: Choice,
    pub threads: usize,
}

impl Method {
    pub fn name(self) -> MethodName {
        let Choice { algorithm, tuning, .. } = self.choice;
        MethodName {
            algo: algorithm.map_or(MethodName::AUTO, Algorithm::name),
            heuristic: self.choice.heuristic_name(),
            threads: self.threads,
            weight: tuning.weight,
            width: algorithm
                .and_then(|algorithm| tuning.width_for(algorithm.takes(Setting::Width))),
            pruning: tuning.pruning,
            variant: None,
        }
    }

    /// A copy of `solver` that uses this method. It builds tables outside the time limit, so that the
    /// first run does not pay for all the others.
    pub fn solver(self, solver: &Solver) -> Solver {
        let mut solver = solver.choosing(self.choice);
        solver.has_untimed_tables = true;
        solver
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Repeats {
    pub warmup: usize,
    pub runs: usize,
}

impl Repeats {
    /// Calls `run` for each warm-up and timed run, and returns the last result with the timing.
    /// `run` returns its result, its time in seconds, and whether a limit stopped it. A stopped run
    /// ends the series, since a repeat would only stop again.
    pub fn time<T>(
        self,
        mut run: impl FnMut() -> Result<(T, f64, bool), Failure>,
    ) -> Result<(T, Timing), Failure> {
        let mut times = Vec::new();
        loop {
            let (result, time, is_stopped) = run()?;
            times.push(time);
            if is_stopped {
                return Ok((result, Timing::of(vec![time])));
            } else if times.len() >= self.warmup + self.runs {
                return Ok((result, Timing::of(times.split_off(self.warmup))));
            }
        }
    }
}

/// Measures `method` on `instance`. Memory is counted separately for each run, and every path is
/// replayed after its timer has stopped.
pub(crate) fn measure(
    solver: &Solver,
    instance: &dyn AnyInstance,
    method: Method,
    repeats: Repeats,
    notation: Notation,
) -> Result<Measurement, Failure> {
    let solver = method.solver(solver);
    // A custom heuristic must be called on the caller's thread, so it gets no pool.
    let pool = method
        .choice
        .custom_heuristic()
        .is_none()
        .then(|| threads::pool(method.threads))
        .transpose()?;
    heap::release_free_memory();
    let (mut longest_setup, mut cpu_times) = (0.0f64, Vec::new());
    let (mut record, timing) = repeats.time(|| {
        let solve = || instance.solve(&solver, None);
        let solution = match (&pool, &solver.limits.while_waiting) {
            (None, _) => solve(),
            (Some(pool), None) => pool.install(solve),
            (Some(pool), Some(while_waiting)) => threads::run_in(pool, &**while_waiting, solve),
        }?;
        cpu_times.extend(solution.cpu_seconds);
        let record = verify::record(instance, solution, notation)?;
        longest_setup = longest_setup.max(record.setup_seconds);
        let ran_out = record.status == Status::Feasible && record.algo.is_anytime();
        let (time, is_stopped) = (record.seconds, record.status == Status::Stopped || ran_out);
        Ok((record, time, is_stopped))
    })?;
    (record.seconds, record.setup_seconds) = (timing.median, longest_setup);
    let timed = cpu_times.len().checked_sub(timing.runs).map(|warmup| cpu_times.split_off(warmup));
    let cpu_seconds = timed.map(|times| Timing::of(times).median);
    Ok(Measurement { asked: method.name(), ..Measurement::new(record, timing, cpu_seconds) })
}

/// Measures a caller's own `search`, on the caller's thread. Its paths are replayed like any others.
pub(crate) fn measure_own(
    instance: &dyn AnyInstance,
    name: &'static str,
    search: &dyn Fn() -> Report<StateRef>,
    repeats: Repeats,
) -> Result<Measurement, Failure> {
    let (record, timing) = repeats.time(|| {
        let (started, report) = (Instant::now(), search());
        let time = started.elapsed().as_secs_f64();
        let record = verify::record(instance, SearchResult::of(report), Notation::Tile)?;
        let is_stopped = record.status == Status::Stopped;
        Ok((record, time, is_stopped))
    })?;
    let record = Record { own_name: Some(name), seconds: timing.median, ..record };
    let asked = MethodName { algo: name, threads: 1, ..MethodName::default() };
    Ok(Measurement { asked, ..Measurement::new(record, timing, None) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warm_up_is_left_out_of_the_median() -> Result<(), Failure> {
        let mut times = [9.0, 4.0, 1.0, 2.0, 3.0].into_iter();
        let ((), timing) =
            Repeats { warmup: 1, runs: 4 }.time(|| Ok(((), times.next().unwrap(), false)))?;
        assert_eq!(
            (timing.median, timing.seconds_min, timing.seconds_max, timing.runs),
            (2.5, 1.0, 4.0, 4)
        );
        Ok(())
    }
}
