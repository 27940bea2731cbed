//! An ordered task queue. Threads take numbered tasks in ascending order, and never run far ahead
//! of the first unfinished task. That bounds the memory that work in progress can hold.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

use rayon::prelude::*;

use crate::base::report::Stop;
use crate::platform::threads::{lock, releasing_on_panic};

/// How tasks are divided among threads.
#[derive(Clone, Copy)]
pub(crate) struct Parallelism {
    pub(super) threads: usize,
    /// The most tasks that a thread takes at once.
    pub(super) batch_size: usize,
}

impl Parallelism {
    /// How many tasks the threads may run ahead of the first unfinished one.
    pub fn window(self) -> usize {
        (3 * self.threads - 2) * self.batch_size
    }

    /// How many tasks the threads may run ahead of the first one whose memory is not yet freed.
    pub fn reach(self) -> usize {
        self.window() + self.threads * self.batch_size
    }
}

struct Queue<T> {
    untaken: Range<usize>,
    /// Every task before this one is finished.
    done: usize,
    /// The results of tasks that finished while an earlier task was still unfinished.
    out_of_order: BTreeMap<usize, T>,
    /// The first task of each call of `on_done` that has not yet returned. Such a call frees memory.
    reporting: BTreeSet<usize>,
    failure: Option<Stop>,
    sleepers: usize,
}

impl<T> Queue<T> {
    /// Whether the next batch would be too far ahead.
    fn is_full(&self, parallelism: Parallelism) -> bool {
        let end = self.untaken.start + parallelism.batch_size;
        end > self.done + parallelism.window()
            || self.reporting.first().is_some_and(|first| end > first + parallelism.reach())
    }
}

/// Runs `tasks` on the rayon pool until all are done, one fails, or `should_pause` returns true.
///
/// Each thread calls `worker` once to get a function of its own, and passes batches of tasks to
/// that function. A batch never crosses a multiple of `boundary`. A task and its result are passed
/// to `on_done` only when all earlier tasks have finished too.
pub(super) fn run<T: Send, W: FnMut(Range<usize>) -> Result<Vec<T>, Stop>>(
    tasks: Range<usize>,
    (parallelism, boundary): (Parallelism, usize),
    worker: impl Fn() -> W + Sync,
    should_pause: impl Fn() -> bool + Sync,
    on_done: impl Fn(Range<usize>, Vec<T>) + Sync,
) -> Result<(), Stop> {
    let queue = Queue {
        done: tasks.start,
        untaken: tasks,
        out_of_order: BTreeMap::new(),
        reporting: BTreeSet::new(),
        failure: None,
        sleepers: 0,
    };
    let (queue, progress) = (Mutex::new(queue), Condvar::new());
    let take = || {
        let mut queue = lock(&queue);
        while queue.failure.is_none() && queue.is_full(parallelism) {
            queue.sleepers += 1;
            queue = progress.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
        }
        let Range { start, end } = queue.untaken;
        if start == end || queue.failure.is_some() || should_pause() {
            return None;
        }
        queue.untaken.start =
            end.min(start + parallelism.batch_size).min((start + 1).next_multiple_of(boundary));
        Some(start..queue.untaken.start)
    };
    let work = || {
        let mut work = worker();
        while let Some(tasks) = take() {
            let result = work(tasks.clone());
            let (mut guard, mut results) = (lock(&queue), Vec::new());
            let Queue { done, out_of_order, reporting, failure, sleepers, .. } = &mut *guard;
            match result {
                Ok(results) => out_of_order.extend(tasks.zip(results)),
                Err(stop) => *failure = failure.or(Some(stop)),
            }
            let first = *done;
            while let Some(result) = out_of_order.remove(done) {
                results.push(result);
                *done += 1;
            }
            if *sleepers > 0 {
                progress.notify_all();
            }
            let finished = first..*done;
            reporting.extend(finished.clone().next());
            drop(guard);
            if !finished.is_empty() {
                on_done(finished, results);
                let mut queue = lock(&queue);
                queue.reporting.remove(&first);
                if queue.sleepers > 0 {
                    progress.notify_all();
                }
            }
        }
    };
    // Called when a worker panics. The panic itself reaches the caller, so the failure recorded
    // here only stops the other workers and is never returned.
    let stop_the_others = || {
        lock(&queue).failure = Some(Stop::Cancelled);
        progress.notify_all();
    };
    if parallelism.threads > 1 {
        let threads = (0..parallelism.threads).into_par_iter().with_max_len(1);
        threads.for_each(|_| releasing_on_panic(work, stop_the_others))
    } else {
        work()
    }
    lock(&queue).failure.map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_panic_in_one_worker_ends_the_others_and_reaches_the_caller() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let all_have_begun = Barrier::new(3);
        let worker = || {
            all_have_begun.wait();
            |tasks: Range<usize>| if tasks.start == 5 { panic!("task 5") } else { Ok(vec![()]) }
        };
        let parallelism = Parallelism { threads: 3, batch_size: 1 };
        let run = || pool.install(|| run(0..100, (parallelism, 100), worker, || false, |_, _| ()));
        let panic = catch_unwind(AssertUnwindSafe(run)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"task 5"));
    }

    #[test]
    fn workers_wait_for_one_that_is_slow_to_free_its_memory() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let (parallelism, begun) = (Parallelism { threads: 3, batch_size: 1 }, AtomicUsize::new(0));
        let worker = || |_| Ok(vec![begun.fetch_add(1, SeqCst)]);
        let on_done = |tasks: Range<usize>, _| {
            if tasks.start == 0 {
                std::thread::sleep(std::time::Duration::from_millis(100));
                assert!(begun.load(SeqCst) <= parallelism.reach());
            }
        };
        pool.install(|| run(0..100, (parallelism, 100), worker, || false, on_done)).unwrap();
        assert_eq!(begun.into_inner(), 100);
    }
}
