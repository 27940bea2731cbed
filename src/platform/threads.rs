//! Helpers for parallel work. They create separate thread pools (with the `rayon` library), run tasks on
//! several threads and report the results in input order, and keep a panic in one thread from leaving the
//! others waiting for ever.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::report::Stop;

/// In [`in_order`], the most items that may be queued behind one that is not finished.
const LOOKAHEAD: usize = 256;

/// The system refused to start a thread, as it does when it is short of memory.
#[derive(Debug)]
pub(crate) struct NoThread(pub String);

impl NoThread {
    pub fn because(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// Creates a separate rayon pool, for example to time a search with a given number of threads.
pub(crate) fn pool(threads: usize) -> Result<ThreadPool, NoThread> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(NoThread::because)
}

/// Runs `work` in a new pool with as many threads as the present one, which it never has to wait for.
pub(crate) fn in_own_pool<T: Send>(
    work: impl FnOnce() -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    if cfg!(target_family = "wasm") {
        return work();
    }
    let pool = pool(rayon::current_num_threads()).or(Err(Stop::Memory))?;
    // A rayon thread that called `install` itself would run other tasks of its own pool meanwhile.
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work));
        waiter.or(Err(Stop::Memory))?.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// Runs `work` in `pool`. Meanwhile, the calling thread calls `while_waiting` twenty times a
/// second.
pub(crate) fn run_in<T: Send>(
    pool: &ThreadPool,
    while_waiting: &dyn Fn(),
    work: impl FnOnce() -> T + Send,
) -> T {
    let (send, done) = sync_channel(1);
    let result = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(send.send(work())));
        loop {
            match done.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => while_waiting(),
                ended => return ended,
            }
        }
    });
    result.expect("the scope passes a panic on")
}

/// Applies `work` to the items on `workers` threads, and passes the results to `report` in the
/// order of the items. A result is reported as soon as it and all earlier results are ready.
///
/// The workers are ordinary threads, not rayon tasks. A rayon thread that waits for the subtasks of
/// one item may start another item meanwhile, whose time would then be counted against the first.
pub(crate) fn in_order<T, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    workers: usize,
    work: impl Fn(T) -> R + Sync,
    report: impl FnMut(R) -> Result<(), E>,
) -> Result<Result<(), E>, NoThread> {
    if workers == 1 {
        return Ok(items.map(work).try_for_each(report));
    }
    let (items, work) = (&Mutex::new(items), &work);
    thread::scope(|scope| {
        // Each item gets a channel for its result. The receiving ends are queued in input order.
        let (enqueue, queue) = sync_channel(LOOKAHEAD);
        for enqueue in vec![enqueue; workers] {
            let take = move || {
                let mut items = lock(items);
                let (item, (send, result)) = (items.next()?, sync_channel(1));
                enqueue.send(result).ok().map(|()| (item, send))
            };
            let worker = move || {
                std::iter::from_fn(take).for_each(|(item, send)| drop(send.send(work(item))))
            };
            thread::Builder::new().spawn_scoped(scope, worker).map_err(NoThread::because)?;
        }
        Ok(queue.into_iter().map_while(|result| result.recv().ok()).try_for_each(report))
    })
}

/// Locks `mutex` even if it is poisoned. Poison means that another thread has panicked, and that
/// panic will reach the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`. If `work` panics, calls `release` and then lets the panic continue. `release`
/// should wake any threads that would otherwise wait for this one forever.
pub(crate) fn releasing_on_panic<T>(work: impl FnOnce() -> T, release: impl FnOnce()) -> T {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        release();
        panic::resume_unwind(panic)
    })
}

/// Runs `task` for each number below `count` on the rayon pool, until one fails.
///
/// It takes a trait object, so that rayon's machinery is compiled once for all of its callers.
pub(crate) fn try_in_parallel(
    count: usize,
    task: &(dyn Fn(usize) -> Result<(), Stop> + Sync),
) -> Result<(), Stop> {
    (0..count).into_par_iter().with_max_len(1).try_for_each(task)
}

/// Like [`try_in_parallel`], and returns the results in order.
pub(crate) fn map_in_parallel<T: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    let results: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
    try_in_parallel(count, &|index| {
        task(index).map(|result| *lock(&results[index]) = Some(result))
    })?;
    Ok(results.iter().filter_map(|result| lock(result).take()).collect())
}

/// Like [`map_in_parallel`], for `tasks` that are begun in their order, each by one of the `workers`.
pub(crate) fn map_on_workers<W: Send, T: Send, R: Send>(
    workers: &mut [W],
    tasks: Vec<T>,
    work: impl Fn(&mut W, T) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    #[cfg(feature = "span")]
    if workers.len() > 1 {
        return super::span::map_on_workers(workers, tasks, work);
    }
    let workers = Vec::from_iter(workers.iter_mut().take(tasks.len()).map(Mutex::new));
    let slots = Vec::from_iter(tasks.into_iter().map(|task| Mutex::new((Some(task), None))));
    let next = AtomicUsize::new(0);
    try_in_parallel(workers.len(), &|index| {
        let mut worker = lock(&workers[index]);
        while let Some(slot) = slots.get(next.fetch_add(1, Relaxed)) {
            let (task, result) = &mut *lock(slot);
            let done = task.take().map(|task| work(&mut worker, task)).transpose();
            *result = done.inspect_err(|_| next.store(slots.len(), Relaxed))?;
        }
        Ok(())
    })?;
    Ok(slots.iter().filter_map(|slot| lock(slot).1.take()).collect())
}
