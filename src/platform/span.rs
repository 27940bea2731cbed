//! Records how long each task of each parallel step takes, for `benches/span.rs` (feature `span`).
//! The tasks are then run one after another, so that any machine can measure those of many threads.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

static STEPS: Mutex<Vec<Vec<Duration>>> = Mutex::new(Vec::new());

/// The times of the tasks of each step since the last call, in the order in which they were begun.
pub fn take_parallel_steps() -> Vec<Vec<Duration>> {
    std::mem::take(&mut STEPS.lock().unwrap_or_else(PoisonError::into_inner))
}

pub(super) fn map_on_workers<W, T, R, E>(
    workers: &mut [W],
    tasks: Vec<T>,
    work: impl Fn(&mut W, T) -> Result<R, E>,
) -> Result<Vec<R>, E> {
    let mut times = Vec::with_capacity(tasks.len());
    let timed = |task| {
        let started = Instant::now();
        let result = work(&mut workers[times.len() % workers.len()], task);
        times.push(started.elapsed());
        result
    };
    let results = tasks.into_iter().map(timed).collect();
    STEPS.lock().unwrap_or_else(PoisonError::into_inner).push(times);
    results
}
