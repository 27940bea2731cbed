//! Shows a search's progress: as a live line on a terminal, or as occasional notes in a log.
//!
//! The search sends each finished level down a channel, and never waits. A separate thread redraws
//! the line on every tick of a timer, so the line keeps moving even during a long level.

use crate::text::escape;
use indicatif::ProgressStyle;
use std::fs::File;
use std::io::Read;
use std::io::{IsTerminal, stderr};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, Sender, bounded, never, select, tick};
use indicatif::{MultiProgress, ProgressBar};

use crate::base::report::Progress;
use crate::base::words::{bytes, grouped};
use crate::platform::threads::lock;
use crate::records::forecast::Forecast;
use crate::solver::Solver;

const TICK: Duration = Duration::from_millis(100);
const BACKLOG: usize = 4096;

static DISPLAY: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Hides the progress line while `print` writes to the terminal.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    DISPLAY.suspend(print)
}

/// Shows how much of `file` has been read, if it is large and standard error is a terminal.
pub fn reading(file: File, name: String) -> Box<dyn Read + Send> {
    const LARGE_BYTES: u64 = 4 << 20;
    let size = file.metadata().map_or(0, |about| about.len());
    if size < LARGE_BYTES || !stderr().is_terminal() {
        return Box::new(file);
    }
    let style = ProgressStyle::with_template("reading {msg} {wide_bar} {percent}%")
        .expect("the template is valid");
    Box::new(
        DISPLAY
            .add(ProgressBar::new(size).with_style(style).with_message(escape::line(&name)))
            .wrap_read(file),
    )
}

/// A progress line on the terminal, which is redrawn until this value is dropped.
pub struct ProgressLine {
    drawer: Option<(Sender<()>, JoinHandle<()>)>,
    line: ProgressBar,
}

impl ProgressLine {
    /// Makes `solver` report to a new progress line, if standard error is a terminal. If `space`,
    /// the number of reachable states, is given, the line also shows the share that is done.
    pub fn watch(solver: &mut Solver, space: Option<u128>) -> Self {
        if !stderr().is_terminal() {
            return Self { drawer: None, line: ProgressBar::hidden() };
        }
        let ((send_level, levels), (running, finished)) = (bounded(BACKLOG), bounded(0));
        let line = DISPLAY.add(ProgressBar::new_spinner());
        let drawn = line.clone();
        let thread =
            std::thread::Builder::new().spawn(move || draw(&drawn, levels, &finished, space));
        solver.limits.observer =
            Some(Arc::new(move |progress| send_level.try_send(*progress).unwrap_or_default()));
        Self { drawer: thread.ok().map(|thread| (running, thread)), line }
    }

    /// Puts a label such as "board 3: " at the start of the line.
    pub fn name_step(&self, step: String) {
        self.line.set_prefix(step);
    }
}

/// If standard error is not a terminal, makes `solver` pass its progress to `write`, at most once
/// every ten seconds. This is for the log of a batch job.
pub fn log(solver: &mut Solver, space: Option<u128>, write: fn(String)) {
    const INTERVAL: Duration = Duration::from_secs(10);
    if stderr().is_terminal() {
        return;
    }
    let state = Mutex::new((space.map(Forecast::new), Duration::ZERO));
    solver.limits.observer = Some(Arc::new(move |progress| {
        let (forecast, written) = &mut *lock(&state);
        let news = describe(progress, forecast.as_mut());
        if progress.elapsed >= *written + INTERVAL {
            *written = progress.elapsed;
            write(format!("{news}, {:.0} s", progress.elapsed.as_secs_f64()));
        }
    }));
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.drawer.take() {
            drop(running);
            drop(thread.join());
        }
    }
}

fn draw(
    line: &ProgressBar,
    mut levels: Receiver<Progress>,
    finished: &Receiver<()>,
    space: Option<u128>,
) {
    let (ticks, started) = (tick(TICK), Instant::now());
    let (mut news, mut forecast) = (String::from("preparing"), space.map(Forecast::new));
    loop {
        select! {
            recv(levels) -> progress => match progress {
                Ok(progress) => {
                    news = describe(&progress, forecast.as_mut());
                }
                Err(_) => levels = never(),
            },
            recv(ticks) -> _ => {
                line.set_message(format!("{}{news}, {:.1} s", line.prefix(), started.elapsed().as_secs_f64()));
                line.tick();
            }
            recv(finished) -> _ => return line.finish_and_clear(),
        }
    }
}

fn describe(progress: &Progress, forecast: Option<&mut Forecast>) -> String {
    if let Some(length) = progress.best_length {
        return format!(
            "{} moves so far, and at least {}",
            grouped(length),
            grouped(progress.level.depth)
        );
    }
    let share = forecast.map_or_else(String::new, |forecast| {
        forecast.add(progress);
        format!(", {}", forecast.text())
    });
    format!(
        "depth {}{share}, {} expanded, {}",
        progress.level.depth,
        grouped(progress.expanded),
        bytes(progress.bytes)
    )
}
