//! Threads that take numbered tasks in order, and never run far ahead of the first unfinished one.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

use rayon::prelude::*;

use crate::base::report::Stop;
use crate::platform::threads::{lock, releasing_on_panic};

/// How work is shared out.
#[derive(Clone, Copy)]
pub(crate) struct Parallelism {
    pub(super) threads: usize,
    /// The most tasks that a thread takes at once.
    pub(super) batch_size: usize,
}

impl Parallelism {
    /// How far the threads may run ahead of the first unfinished task.
    pub fn window(self) -> usize {
        (3 * self.threads - 2) * self.batch_size
    }
}

struct Queue<T> {
    untaken: Range<usize>,
    /// All before this are finished.
    done: usize,
    /// The results of those that finished out of turn.
    out_of_order: BTreeMap<usize, T>,
    failure: Option<Stop>,
    sleepers: usize,
}

/// Runs `tasks` on threads of the rayon pool, each with a `worker` of its own, until one fails or
/// they `should_pause`. What a thread takes at once lies within one `run`. Tasks that are
/// finished, with all before them, go to `on_done`.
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
        failure: None,
        sleepers: 0,
    };
    let (queue, progress) = (Mutex::new(queue), Condvar::new());
    let take = || {
        let mut queue = lock(&queue);
        while queue.failure.is_none()
            && queue.untaken.start + parallelism.batch_size > queue.done + parallelism.window()
        {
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
            let Queue { done, out_of_order, failure, sleepers, .. } = &mut *guard;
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
            drop(guard);
            if !finished.is_empty() {
                on_done(finished, results);
            }
        }
    };
    // The panic reaches the caller, so the failure that is recorded here is never returned.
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
}
