//! Detects that the disk has stopped answering.
//!
//! A thread that is stuck in a system call cannot check any limit. So disk calls are counted as
//! they begin and end, and a separate thread watches the counts.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);

/// Counts the disk calls that have begun and that have ended.
#[derive(Default)]
pub(super) struct DiskActivity {
    begun: AtomicU64,
    ended: AtomicU64,
    /// The length of the current stall. It is counted in the watchdog's ticks rather than by the
    /// clock, so that time for which the process was suspended does not look like a stall.
    stalled_ticks: AtomicU64,
}

impl DiskActivity {
    /// Runs `call`, and counts it as one disk call.
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        self.begun.fetch_add(1, Relaxed);
        let result = call();
        self.ended.fetch_add(1, Relaxed);
        result
    }

    /// For how long at least one call has been waiting without any call ending.
    pub fn stalled_for(&self) -> Duration {
        TICK * self.stalled_ticks.load(Relaxed) as u32
    }
}

/// A handle to the watching thread. The thread ends when the handle is dropped.
pub(super) struct Watchdog {
    _running: Sender<()>,
}

impl Watchdog {
    /// Starts the thread. On each tick of a stall, it calls `on_stall` with the length of the
    /// stall.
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
