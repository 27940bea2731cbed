//! What the calls of one process share: tables, idle threads, and how much memory is free.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::machine::{self, Memory};
use crate::platform::threads::{NoThread, lock};
use crate::solver::Solver;

/// To ask the system takes longer than to solve a small board.
const MEMORY_FRESH_FOR: Duration = Duration::from_millis(500);
const IDLE_POOLS_KEPT: usize = 4;
/// As much as Python's own threads have, since callbacks run on these.
const STACK_BYTES: usize = 8 << 20;

pub(super) struct Process {
    id: u32,
    pub solver: Solver,
    /// With the threads that each was asked for.
    idle_pools: Vec<(Option<usize>, ThreadPool)>,
    memory: (Instant, Memory),
}

impl Process {
    /// Only a thread that holds the GIL comes here, so a fork never finds it locked.
    pub fn with<T>(_: Python<'_>, use_it: impl FnOnce(&mut Self) -> T) -> T {
        static PROCESS: Mutex<Option<Process>> = Mutex::new(None);
        let (mut process, id) = (lock(&PROCESS), std::process::id());
        // A forked child has none of its parent's threads, which may have held locks.
        std::mem::forget(process.take_if(|parent| parent.id != id));
        use_it(process.get_or_insert_with(|| {
            let solver = Solver::default();
            Self {
                id,
                solver: machine::cache_dir().into_iter().fold(solver, Solver::cache_dir),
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

    /// Each call has a pool to itself, so that none waits behind another.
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
