//! Working on several boards at once, with the results in input order.

use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;
use crossbeam::channel::bounded;

use crate::runtime::no_threads;

/// How far the workers may run ahead of a board that is slow.
const LOOKAHEAD: usize = 256;

/// Calls `report` with `work` of each item, in order, each as soon as it and those before are done.
///
/// The workers are threads of their own. In the rayon pool, one that waited for its board's
/// subtasks could pick up another board, whose time would then count against the first.
pub fn in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    workers: usize,
    work: impl Fn(T) -> R + Sync,
    report: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    if workers == 1 {
        return items.map(work).try_for_each(report);
    }
    let (items, work) = (&Mutex::new(items), &work);
    thread::scope(|scope| {
        // Each item gets a channel for its result, and these queue up in input order.
        let (enqueue, queue) = bounded(LOOKAHEAD);
        for enqueue in vec![enqueue; workers] {
            let take = move || {
                let mut items = items.lock().unwrap_or_else(PoisonError::into_inner);
                let (item, (send, result)) = (items.next()?, bounded(1));
                enqueue.send(result).ok().map(|()| (item, send))
            };
            let worker = move || {
                std::iter::from_fn(take).for_each(|(item, send)| drop(send.send(work(item))))
            };
            thread::Builder::new().spawn_scoped(scope, worker).map_err(no_threads)?;
        }
        queue.into_iter().map_while(|result| result.recv().ok()).try_for_each(report)
    })
}
