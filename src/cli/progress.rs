//! The progress line, on terminals only.
//!
//! A search sends each finished level down a channel and never waits. A thread of its own draws the
//! latest on every tick, so the line stays alive through a long level.

use std::io::{IsTerminal, stderr};
use std::sync::LazyLock;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, Sender, bounded, never, select, tick};
use indicatif::{MultiProgress, ProgressBar};

use crate::algo::search::Search;
use crate::base::report::Progress;
use crate::base::words::{bytes, grouped};

const TICK: Duration = Duration::from_millis(100);
const BACKLOG: usize = 4096;

static DISPLAY: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Takes the line away while `print` writes to the terminal.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    DISPLAY.suspend(print)
}

/// Draws until it is dropped.
pub struct ProgressLine {
    drawer: Option<(Sender<()>, JoinHandle<()>)>,
    line: ProgressBar,
}

impl ProgressLine {
    /// Has `search` report to a new line. Given the size of the `space`, it shows the share done.
    pub fn watch(search: Search, space: Option<u128>) -> (Search, Self) {
        if !stderr().is_terminal() {
            return (search, Self { drawer: None, line: ProgressBar::hidden() });
        }
        let ((send_level, levels), (running, finished)) = (bounded(BACKLOG), bounded(0));
        let line = DISPLAY.add(ProgressBar::new_spinner());
        let drawn = line.clone();
        let thread =
            std::thread::Builder::new().spawn(move || draw(&drawn, levels, &finished, space));
        let search =
            search.on_level(move |progress| send_level.try_send(*progress).unwrap_or_default());
        (search, Self { drawer: thread.ok().map(|thread| (running, thread)), line })
    }

    /// Puts `step` in front of the search's own news.
    pub fn name_step(&self, step: String) {
        self.line.set_prefix(step);
    }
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
    let (mut news, mut counted) = (String::from("preparing"), 0);
    loop {
        select! {
            recv(levels) -> progress => match progress {
                Ok(progress) => {
                    counted = progress.level.states + if progress.level.depth == 0 { 0 } else { counted };
                    news = describe(&progress, space.map(|space| counted as f64 / space as f64));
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

fn describe(progress: &Progress, share: Option<f64>) -> String {
    if let Some(length) = progress.best_length {
        return format!(
            "{} moves so far, and at least {}",
            grouped(length),
            grouped(progress.level.depth)
        );
    }
    let share =
        share.map(|share| format!(", {:.1}% of the space", 100.0 * share)).unwrap_or_default();
    format!(
        "depth {}{share}, {} expanded, {}",
        progress.level.depth,
        grouped(progress.expanded),
        bytes(progress.bytes)
    )
}
