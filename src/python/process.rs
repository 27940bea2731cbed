//! The data that all calls from Python share within a process: the solver with its precomputed heuristic
//! tables, idle thread pools, and a recent measurement of free memory.

use crate::solver::DomainRef;
use std::ffi::OsString;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::machine::{self, Memory};
use crate::platform::threads::{NoThread, lock};
use crate::solver::Solver;

/// A measurement of free memory is reused for this long, since taking one is slower than solving a
/// small board.
const MEMORY_FRESH_FOR: Duration = Duration::from_millis(500);
const IDLE_POOLS_KEPT: usize = 4;
/// Pool threads get as much stack as Python's own threads, since callbacks run on them.
const STACK_BYTES: usize = 8 << 20;

/// The graph that was used last, with the options, files and texts that it was made from.
pub(super) struct LoadedGraph {
    pub key: (String, Vec<OsString>),
    pub domain: DomainRef,
}

pub(super) struct Process {
    id: u32,
    pub solver: Solver,
    pub graph: Option<LoadedGraph>,
    /// The pools that are not in use, each with the thread count that it was requested with.
    idle_pools: Vec<(Option<usize>, ThreadPool)>,
    memory: (Instant, Memory),
}

impl Process {
    /// Calls `use_it` on the shared state. Only a thread that holds the global interpreter lock
    /// (GIL) can call this, so a fork never finds the mutex locked.
    pub fn with<T>(_: Python<'_>, use_it: impl FnOnce(&mut Self) -> T) -> T {
        static PROCESS: Mutex<Option<Process>> = Mutex::new(None);
        let (mut process, id) = (lock(&PROCESS), std::process::id());
        // A forked child starts afresh, and leaks its parent's state. It has none of the parent's
        // threads, which may have held locks.
        std::mem::forget(process.take_if(|parent| parent.id != id));
        use_it(process.get_or_insert_with(|| {
            let solver = Solver::default();
            Self {
                id,
                solver: machine::cache_dir().into_iter().fold(solver, Solver::cache_dir),
                graph: None,
                idle_pools: Vec::new(),
                memory: (Instant::now(), machine::memory()),
            }
        }))
    }

    pub fn memory(&mut self) -> Memory {
        if self.memory.0.elapsed() > MEMORY_FRESH_FOR {
            self.memory = (Instant::now(), machine::memory());
        }
        self.memory.1
    }

    /// Takes an idle pool, or builds one. Each call has its own, so that none waits behind another.
    pub fn take_pool(&mut self, threads: Option<usize>) -> Result<ThreadPool, NoThread> {
        if let Some(idle) = self.idle_pools.iter().rposition(|idle| idle.0 == threads) {
            return Ok(self.idle_pools.remove(idle).1);
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
        builder.stack_size(STACK_BYTES).build().map_err(NoThread::because)
    }

    pub fn give_back(&mut self, threads: Option<usize>, pool: ThreadPool) {
        self.idle_pools.drain(..self.idle_pools.len().saturating_sub(IDLE_POOLS_KEPT - 1));
        self.idle_pools.push((threads, pool));
    }
}
