//! The process around a search: its threads, Ctrl-C, and the memory it may take.

use std::io::{BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use rayon::ThreadPoolBuilder;

use crate::algo::search::Search;
use crate::base::report::Stop;
use crate::cli::exit::Exit;
use crate::cli::machine;
use crate::cli::options::{Cache, LimitArgs};
use crate::cli::output::warn;
use crate::cli::pipe::Pipe;
use crate::heuristic::pdb::TableEvent;
use crate::platform::threads::NoThread;
use crate::solver::Solver;
use crate::tasks::failure::Failure;
use crate::text::decode::Source;

/// Tables from this size up are announced before they are built and written.
const LARGE_TABLE_BYTES: u64 = 10_000_000;

/// Set up once, before any input is read.
pub struct Runtime {
    cancelled: Arc<AtomicBool>,
    searching: Arc<AtomicBool>,
}

impl Runtime {
    /// Starts the global thread pool and takes over Ctrl-C.
    pub fn start(threads: Option<usize>) -> Result<Self> {
        let runtime = Self { cancelled: Arc::default(), searching: Arc::default() };
        let (cancelled, searching) =
            (Arc::clone(&runtime.cancelled), Arc::clone(&runtime.searching));
        // While input is awaited there is nothing to print, and a second Ctrl-C means now.
        let on_interrupt = move || {
            if cancelled.swap(true, Relaxed) || !searching.load(Relaxed) {
                std::process::exit(Exit::Interrupted.code().into());
            }
        };
        ctrlc::set_handler(on_interrupt).map_err(no_threads)?;
        ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(0))
            .build_global()
            .map_err(no_threads)?;
        Ok(runtime)
    }

    /// A search under `limits` that Ctrl-C stops. Call it once the input has been read.
    pub fn search(&self, limits: &LimitArgs, max_depth: Option<usize>) -> Search {
        self.searching.store(true, Relaxed);
        let mut search = Search::new()
            .max_memory(machine::memory().limit(limits.max_memory))
            .cancel_flag(Arc::clone(&self.cancelled));
        if let Some(timeout) = limits.timeout {
            search = search.timeout(timeout);
        }
        if let Some(moves) = max_depth {
            search = search.max_depth(moves);
        }
        search
    }

    /// `source`, for which nothing waits once the command is cancelled.
    pub fn interruptible(&self, source: impl Read + Send + 'static) -> Result<Source> {
        let pipe = Pipe::new(source, Arc::clone(&self.cancelled)).map_err(no_threads)?;
        Ok(Box::new(BufReader::new(pipe)))
    }

    /// Stops the searches that are still running, when their results are no longer wanted.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// [`cancel`](Self::cancel), for another thread.
    pub fn canceller(&self) -> impl Fn() + Send + 'static + use<> {
        let cancelled = Arc::clone(&self.cancelled);
        move || cancelled.store(true, Relaxed)
    }

    /// Fails after Ctrl-C.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancelled.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

/// A solver that keeps its tables in the cache folder, and says so before it writes a large one.
pub fn solver(search: Search, cache: &Cache) -> Solver {
    let solver = Solver::new(search).on_table(|event| match event {
        TableEvent::Building { bytes, .. } if *bytes < LARGE_TABLE_BYTES => {}
        TableEvent::Building { .. } => warn("note", event),
        _ => warn("warning", event),
    });
    match cache.cache_dir.clone().or_else(machine::cache_dir) {
        Some(folder) => solver.cache_dir(folder),
        None => solver,
    }
}

fn no_threads(error: impl std::fmt::Display) -> Failure {
    NoThread::because(error).into()
}
