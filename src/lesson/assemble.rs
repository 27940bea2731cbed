//! Assembles the data for the *lesson*, a web page that teaches search algorithms. It chooses a board for
//! each of the page's pictures (the user's if that suits, or else a standard one), and runs the picture's
//! measurements.

use std::time::Duration;

use serde::Serialize;

use super::pictures::{cost, frontiers, memory, race, solution, threads, trade, two_ends};
use super::subject::{Fit, Standards, Subject, require};
use super::timekeeper::Timekeeper;
use crate::board::drawing::Drawing;
use crate::board::puzzle::BoardInstance;
use crate::catalogue::Catalogue;
use crate::solver::Solver;
use crate::tasks::failure::Failure;
use crate::text::escape;

pub(crate) struct LessonOptions {
    /// The board that the user gave, if any.
    pub instance: Option<BoardInstance>,
    /// The time limit of each timed run.
    pub timeout: Option<Duration>,
    pub most_threads: Option<usize>,
    /// A description of the machine that the figures are measured on.
    pub machine: String,
}

#[derive(Serialize)]
pub struct Lesson {
    version: &'static str,
    machine: String,
    run_limit_seconds: f64,
    catalogue: Catalogue,
    yours: Option<About>,
    race: Picture<race::Race>,
    frontiers: Picture<frontiers::Frontiers>,
    cost: Picture<cost::CostByLength>,
    memory: Picture<memory::Memory>,
    threads: Picture<threads::Speedups>,
    grid_solution: Picture<solution::Playback>,
    ring_solution: Picture<solution::Playback>,
    trade: Picture<trade::Trade>,
    two_ends: Picture<two_ends::TwoEnds>,
}

#[derive(Serialize)]
struct Picture<T> {
    board: About,
    is_yours: bool,
    /// Why this picture cannot use the user's board, if it cannot.
    passed_over: Option<&'static str>,
    #[serde(flatten)]
    data: T,
}

/// What the page says about a board.
#[derive(Serialize)]
struct About {
    #[serde(flatten)]
    drawing: Drawing,
    length: Option<usize>,
    is_unsolvable: bool,
    /// Why no shortest length is known, if none is.
    reason: Option<String>,
}

impl Lesson {
    pub fn measure(solver: &Solver, options: LessonOptions) -> Result<Self, Failure> {
        let keeper = &Timekeeper::new(solver, options.timeout, options.most_threads);
        let yours =
            options.instance.map(|instance| Subject::study(keeper, instance)).transpose()?;
        let Standards { small_grid, ring, large_grid, pancakes } = &Standards::study(keeper)?;
        let picker = BoardPicker { keeper, yours: yours.as_ref() };
        let fits_grid = |subject: &Subject| {
            require(!subject.instance.start.is_ring(), "it is a ring").and(solution::fit(subject))
        };
        let fits_ring = |subject: &Subject| {
            require(subject.instance.start.is_ring(), "it is not a ring")
                .and(solution::fit(subject))
        };
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            machine: options.machine,
            run_limit_seconds: keeper.run_limit.as_secs_f64(),
            catalogue: Catalogue::new(),
            yours: yours.as_ref().map(About::new),
            race: picker.picture(small_grid, race::fit, race::measure)?,
            frontiers: picker.picture(ring, frontiers::fit, frontiers::measure)?,
            cost: picker.picture(large_grid, cost::fit, cost::measure)?,
            memory: picker.picture(large_grid, memory::fit, memory::measure)?,
            threads: picker.picture(large_grid, threads::fit, threads::measure)?,
            grid_solution: picker.picture(large_grid, fits_grid, solution::measure)?,
            ring_solution: picker.picture(ring, fits_ring, solution::measure)?,
            trade: picker.picture(large_grid, trade::fit, trade::measure)?,
            two_ends: picker.picture(pancakes, two_ends::fit, two_ends::measure)?,
        })
    }
}

/// Chooses each picture's board: the user's if the picture can use it, and otherwise a standard one.
struct BoardPicker<'a> {
    keeper: &'a Timekeeper,
    yours: Option<&'a Subject>,
}

impl BoardPicker<'_> {
    fn picture<T>(
        &self,
        standard: &Subject,
        fit: impl Fn(&Subject) -> Fit,
        measure: impl Fn(&Timekeeper, &Subject) -> Result<T, Failure>,
    ) -> Result<Picture<T>, Failure> {
        let passed_over = self.yours.and_then(|yours| fit(yours).err());
        let yours = self.yours.filter(|_| passed_over.is_none());
        let subject = yours.unwrap_or(standard);
        let data = measure(self.keeper, subject)?;
        Ok(Picture { board: About::new(subject), is_yours: yours.is_some(), passed_over, data })
    }
}

impl About {
    fn new(Subject { instance, solution, .. }: &Subject) -> Self {
        Self {
            drawing: Drawing::new(instance),
            length: solution.outcome.length(),
            is_unsolvable: solution.outcome.lower_bound().is_none(),
            reason: solution.reason.as_deref().map(escape::line),
        }
    }
}
