//! Threads beside the caller's rayon pool.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How far the workers may run ahead of an item that is slow.
const LOOKAHEAD: usize = 256;

/// The system would not start a thread, which it does when it is short of memory.
#[derive(Debug)]
pub(crate) struct NoThread(pub String);

impl NoThread {
    pub fn because(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// A pool of its own, for timing a search at a given thread count.
pub(crate) fn pool(threads: usize) -> Result<ThreadPool, NoThread> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(NoThread::because)
}

/// Does `work` in `pool`. Meanwhile the caller's thread calls `while_waiting` twenty times a second.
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

/// Calls `report` with `work` of each item, in order, each as soon as it and those before are done.
///
/// The workers are threads of their own. In the rayon pool, one that waited for its item's
/// subtasks could pick up another item, whose time would then count against the first.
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
        // Each item gets a channel for its result, and these queue up in input order.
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

/// A panic on another thread is on its way to the caller already, so poison is no news.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work`. If it panics, `release` is called before the panic goes on, so that it can wake the
/// threads that would otherwise wait for this one for ever.
pub(crate) fn releasing_on_panic<T>(work: impl FnOnce() -> T, release: impl FnOnce()) -> T {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        release();
        panic::resume_unwind(panic)
    })
}
