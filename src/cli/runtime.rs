//! Sets up the process for a search: the thread pool, the handling of Ctrl-C, and the memory limit.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::ThreadPoolBuilder;

use crate::algo::search::Search;
use crate::base::report::Stop;
use crate::cli::exit::Exit;
use crate::cli::machine;
use crate::cli::output::warn;
use crate::cli::pipe::Pipe;
use crate::options::Request;
use crate::options::table::MAX_MEMORY;
use crate::platform::signals;
use crate::platform::signals::StopSignal;
use crate::platform::threads::NoThread;
use crate::solver::{Solver, TableEvent};
use crate::tasks::failure::Failure;

/// Tables from this size up are announced before they are built and written.
const LARGE_TABLE_BYTES: u64 = 10_000_000;
/// The `timeout` program sends its signal twice: to the process, and then to its group. A signal
/// that comes this soon after the first is such a duplicate, and not a second Ctrl-C.
const DUPLICATE_WITHIN: Duration = Duration::from_millis(100);

/// The state that a command shares with its signal handler. Each command creates one, before it
/// reads any input.
pub struct Runtime {
    cancelled: Arc<AtomicBool>,
    searching: Arc<AtomicBool>,
}

impl Runtime {
    /// Starts the global thread pool, and makes Ctrl-C, SIGTERM and SIGHUP cancel the search.
    pub fn start(threads: Option<usize>) -> Result<Self> {
        let runtime = Self { cancelled: Arc::default(), searching: Arc::default() };
        let (cancelled, searching) =
            (Arc::clone(&runtime.cancelled), Arc::clone(&runtime.searching));
        let mut first_signal = None;
        let on_signal = move |signal| {
            cancelled.store(true, Relaxed);
            let since_first = first_signal.get_or_insert_with(Instant::now).elapsed();
            let is_second_ctrl_c =
                signal == StopSignal::Interrupt && since_first > DUPLICATE_WITHIN;
            // Before the search begins there is nothing to print or save.
            if is_second_ctrl_c || !searching.load(Relaxed) {
                std::process::exit(Exit::Interrupted.code().into());
            }
        };
        signals::on_stop(on_signal).map_err(no_threads)?;
        ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(0))
            .build_global()
            .map_err(no_threads)?;
        Ok(runtime)
    }

    /// Builds a solver that has the limits of `request` and stops on Ctrl-C. The solver keeps its
    /// tables in the cache folder, and prints a note before it builds a large one. Call this once
    /// the input has been read.
    pub(crate) fn solver(&self, request: &Request) -> Result<Solver> {
        self.searching.store(true, Relaxed);
        let memory = machine::memory().limit(request.get(&MAX_MEMORY)?);
        let search = Search::new().max_memory(memory).cancel_flag(Arc::clone(&self.cancelled));
        let mut solver = Solver::new(search).on_table(|event| match event {
            TableEvent::Building { bytes, .. } if *bytes < LARGE_TABLE_BYTES => {}
            TableEvent::Building { .. } => warn("note", event),
            _ => warn("warning", event),
        });
        solver.tables.folder = machine::cache_dir();
        Ok(request.configure(solver)?)
    }

    /// Wraps `source` so that a blocked read fails as soon as the command is cancelled.
    pub fn interruptible(&self, source: impl Read + Send + 'static) -> Result<Pipe> {
        Ok(Pipe::new(source, Arc::clone(&self.cancelled)).map_err(no_threads)?)
    }

    /// Stops the searches that are still running, when their results are no longer wanted.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Returns a function with which another thread can [`cancel`](Self::cancel) the searches.
    pub fn canceller(&self) -> impl Fn() + Send + 'static + use<> {
        let cancelled = Arc::clone(&self.cancelled);
        move || cancelled.store(true, Relaxed)
    }

    /// Fails once the command has been cancelled, as by Ctrl-C.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancelled.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

fn no_threads(error: impl std::fmt::Display) -> Failure {
    NoThread::because(error).into()
}
