//! The limits at which a search must stop (time, memory, depth, expansions and a cancel flag), and the
//! callback for its progress. It also works out how much of the limits is left for a later search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::base::report::{Progress, Stop};
use crate::platform::clock::Instant;

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub max_memory: Option<u64>,
    pub timeout: Option<Duration>,
    pub max_depth: Option<usize>,
    pub max_expanded: Option<u64>,
    pub cancel: Option<Arc<AtomicBool>>,
    pub observer: Option<Observer>,
    /// Called now and then on the thread that waits for a timed run. Python can handle Ctrl-C only
    /// on that thread.
    pub while_waiting: Option<Arc<dyn Fn() + Send + Sync>>,
    /// Tells the user something about the way in which the search is run.
    pub warn: Option<Warn>,
    /// Whether one expansion may take long. The limits are then checked before every expansion.
    pub has_slow_steps: bool,
    /// What the caller has promised of its own heuristic, if it has given one.
    pub custom_heuristic: Option<Promise>,
}

type Warn = Arc<dyn Fn(String) + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Promise {
    Admissible,
    None,
}

impl Limits {
    /// What is left for a further step of a job that began at `started` and holds `bytes`.
    pub fn remaining(&self, started: Instant, bytes: u64) -> Self {
        Self {
            timeout: self.timeout.map(|timeout| timeout.saturating_sub(started.elapsed())),
            max_memory: self.max_memory.map(|most| most.saturating_sub(bytes)),
            ..self.clone()
        }
    }

    /// What is left once `expanded` states have been expanded.
    pub fn after(self, expanded: u64) -> Self {
        Self { max_expanded: self.max_expanded.map(|most| most.saturating_sub(expanded)), ..self }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Fails once work that began at `started` is cancelled or has used up its time.
    pub fn check_running(&self, started: Instant) -> Result<(), Stop> {
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.timeout.is_some_and(|timeout| started.elapsed() >= timeout) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// The same limits, but with at most `budget` expansions.
    pub fn within(self, budget: Option<u64>) -> Self {
        Self { max_expanded: self.max_expanded.into_iter().chain(budget).min(), ..self }
    }

    /// The limits for auxiliary work, such as building a table. Its levels and its depth mean nothing
    /// to the caller, so it has no observer and no depth limit.
    pub fn unobserved(self) -> Self {
        Self { observer: None, max_depth: None, ..self }
    }
}
