//! Noticing that the disk has stopped answering.
//!
//! A thread that is stuck in a system call cannot look at any limit. So the calls to the disk are
//! counted, and another thread watches the counts.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);

/// The calls to the disk that have begun and ended.
#[derive(Default)]
pub(super) struct DiskActivity {
    begun: AtomicU64,
    ended: AtomicU64,
    /// Ticks are counted in place of time, so that a process that was suspended sees no stall.
    stalled_ticks: AtomicU64,
}

impl DiskActivity {
    /// Makes one call to the disk.
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        self.begun.fetch_add(1, Relaxed);
        let result = call();
        self.ended.fetch_add(1, Relaxed);
        result
    }

    /// How long some call has been waiting while none has ended.
    pub fn stalled_for(&self) -> Duration {
        TICK * self.stalled_ticks.load(Relaxed) as u32
    }
}

/// The thread that watches. It ends when this is dropped.
pub(super) struct Watchdog {
    _running: Sender<()>,
}

impl Watchdog {
    /// Calls `on_stall` with [`DiskActivity::stalled_for`] on each tick of a stall.
    pub fn start(
        activity: Arc<DiskActivity>,
        on_stall: impl Fn(Duration) + Send + 'static,
    ) -> io::Result<Self> {
        let (running, stopped) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            let mut ended_before = 0;
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let ended = activity.ended.load(Relaxed);
                if ended == ended_before && activity.begun.load(Relaxed) > ended {
                    activity.stalled_ticks.fetch_add(1, Relaxed);
                    on_stall(activity.stalled_for());
                } else {
                    activity.stalled_ticks.store(0, Relaxed);
                }
                ended_before = ended;
            }
        })?;
        Ok(Self { _running: running })
    }
}
