//! Solves one problem (a start and its goal) or a batch of them, and verifies each path by replaying it. A
//! batch may be shared among threads, and is reported in input order. It can also list every shortest
//! solution.

use std::cell::Cell;
use std::sync::RwLock;
use std::time::Duration;

use super::failure::Failure;
use super::verify;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::platform::clock::Instant;
use crate::platform::threads;
use crate::records::search::Record;
use crate::solver::{AnyDomain, InstanceRef, Notation, ShortestPaths, Solver, Watcher};

/// The least memory to give each worker. It is enough to build the large pattern databases.
const LEAST_SHARE: u64 = 500_000_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct SolveOptions {
    /// Whether to find every shortest solution.
    pub all: bool,
    pub notation: Notation,
    /// The notation in which the scramble was read, if the start came from one.
    pub scramble_notation: Option<Notation>,
}

/// An instance that has been searched. Its path, if it has one, has been verified.
pub(crate) struct Searched {
    pub instance: InstanceRef,
    pub record: Record,
    solutions: Option<ShortestPaths>,
    notation: Notation,
}

pub(crate) fn solve(
    solver: &Solver,
    instance: InstanceRef,
    options: SolveOptions,
    watcher: Option<Watcher>,
) -> Result<Searched, Failure> {
    let SolveOptions { all, notation, scramble_notation } = options;
    instance.check_notation(notation)?;
    let search = if all { crate::solver::solve_all } else { crate::solver::solve };
    let mut solution = search(&*instance.job(solver)?, watcher)?;
    let solutions = solution.paths.take();
    let record = Record {
        solutions: solutions.as_ref().map(ShortestPaths::count),
        // Only a grid has several notations.
        scramble_notation: scramble_notation
            .filter(|_| instance.check_notation(Notation::BlankDirection).is_ok()),
        ..verify::record(&*instance, solution, notation)?
    };
    Ok(Searched { instance, record, solutions, notation })
}

/// Solves each instance, and calls `report` with the results in input order, each as soon as it is
/// known. A bad instance is reported as an error, and the batch continues. Once the solver is
/// cancelled, no further instance is started.
pub(crate) fn solve_batch<E: From<Failure>>(
    solver: &Solver,
    domain: &dyn AnyDomain,
    instances: impl Iterator<Item = Result<InstanceRef, Error>> + Send,
    options: SolveOptions,
    mut report: impl FnMut(Result<Searched, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let (workers, share) = share_among_workers(solver, domain, options);
    // A search that runs out of its share of the memory is run again by itself, with all of it.
    let turn = RwLock::new(());
    let work = |instance: Result<InstanceRef, Error>| {
        let instance = instance?;
        let searched = turn.read().map(|_together| solve(&share, instance.clone(), options, None));
        let is_short = |searched: &Searched| {
            workers > 1
                && matches!(searched.record.stop, Some(Stop::Memory | Stop::WillNotFit { .. }))
        };
        searched.ok().filter(|searched| !searched.as_ref().is_ok_and(is_short)).unwrap_or_else(
            || {
                let _alone = turn.write();
                solve(solver, instance, options, None)
            },
        )
    };
    let instances = instances.take_while(|_| solver.check_cancelled().is_ok());
    threads::in_order(instances, workers, work, |searched| report(Failure::of_one_board(searched)?))
        .map_err(Failure::from)?
}

/// Decides how many instances to search at once, and returns that with the solver for each. A
/// strategy that the caller chose for its threads gets them all, unless it stores only one path.
fn share_among_workers(
    solver: &Solver,
    domain: &dyn AnyDomain,
    options: SolveOptions,
) -> (usize, Solver) {
    let (threads, shared) = (rayon::current_num_threads(), domain.shared_bytes());
    match (solver.choice.algorithm, solver.limits.max_memory) {
        (Some(algorithm), _) if algorithm.holds_one_path() && !options.all => {
            (threads, solver.clone())
        }
        (Some(algorithm), _) if algorithm.is_parallel() => (1, solver.clone()),
        (_, Some(memory)) if memory > shared => {
            let workers = ((memory - shared) / LEAST_SHARE).clamp(1, threads as u64);
            (
                workers as usize,
                solver.limited(|limits| {
                    limits.max_memory = Some(shared + (memory - shared) / workers)
                }),
            )
        }
        _ => (threads, solver.clone()),
    }
}

impl Searched {
    /// The moves of every shortest solution. There may be more than fit in memory or in the time
    /// left, so they come one at a time, and `is_cut_short` is set if a limit of `solver` ends
    /// them.
    pub fn list<'a>(
        &'a self,
        solver: &'a Solver,
        is_cut_short: &'a Cell<bool>,
    ) -> impl Iterator<Item = Result<Vec<String>, Failure>> + 'a {
        let (listing, spent) = (
            Instant::now(),
            Duration::from_secs_f64(self.record.setup_seconds + self.record.seconds),
        );
        let paths = self.solutions.iter().flat_map(|solutions| solutions.paths());
        let paths = paths.take_while(move |_| {
            let limits = &solver.limits;
            let is_late = limits.timeout.is_some_and(|timeout| spent + listing.elapsed() > timeout);
            is_cut_short.set(is_late || limits.is_cancelled());
            !is_cut_short.get()
        });
        paths.map(|path| verify::moves(&*self.instance, path, self.notation))
    }
}
