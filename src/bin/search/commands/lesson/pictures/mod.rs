//! The data of the page. Each picture has a module here, and a script of the same name.
//!
//! A module's `fit` says whether the picture can use a board, and its `measure` runs the searches.

mod cost;
mod frontiers;
mod memory;
mod race;
mod solution;
mod threads;

use anyhow::Result;
use hopsearch::Board;
use serde::Serialize;

use super::lab::{Lab, ONCE, STRATEGIES, serial};
use super::subject::{Fit, Standards, Subject, require};
use crate::input::Task;
use crate::machine;
use crate::output::escape;

#[derive(Serialize)]
pub struct Lesson {
    version: &'static str,
    machine: String,
    run_limit_seconds: f64,
    yours: Option<About>,
    race: Picture<race::Race>,
    frontiers: Picture<frontiers::Frontiers>,
    cost: Picture<cost::Cost>,
    memory: Picture<memory::Memory>,
    threads: Picture<threads::Threads>,
    grid_solution: Picture<solution::Solution>,
    ring_solution: Picture<solution::Solution>,
}

#[derive(Serialize)]
struct Picture<T> {
    board: About,
    is_yours: bool,
    /// Why the user's board was passed over, if it was.
    passed_over: Option<&'static str>,
    #[serde(flatten)]
    data: T,
}

/// What the page says about a board, and needs to draw the boards of its puzzle.
#[derive(Serialize)]
struct About {
    puzzle: String,
    start: String,
    goal: String,
    length: Option<usize>,
    /// Why there is no length.
    reason: Option<String>,
    columns: usize,
    is_ring: bool,
    blank: Option<String>,
    labels: Vec<String>,
}

impl Lesson {
    pub fn measure(lab: &Lab, task: Option<Task>) -> Result<Self> {
        let yours = task.map(|task| Subject::study(lab, task)).transpose()?;
        let Standards { small_grid, ring, large_grid } = &Standards::study(lab)?;
        let studio = Studio { lab, yours: yours.as_ref() };
        let fits_grid = |subject: &Subject| {
            require(!subject.task.start.is_ring(), "it is a ring").and(solution::fit(subject))
        };
        let fits_ring = |subject: &Subject| {
            require(subject.task.start.is_ring(), "it is not a ring").and(solution::fit(subject))
        };
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            machine: machine::description(),
            run_limit_seconds: lab.run_limit.as_secs_f64(),
            yours: yours.as_ref().map(About::new),
            race: studio.picture(small_grid, race::fit, race::measure)?,
            frontiers: studio.picture(ring, frontiers::fit, frontiers::measure)?,
            cost: studio.picture(large_grid, cost::fit, cost::measure)?,
            memory: studio.picture(large_grid, memory::fit, memory::measure)?,
            threads: studio.picture(large_grid, threads::fit, threads::measure)?,
            grid_solution: studio.picture(large_grid, fits_grid, solution::measure)?,
            ring_solution: studio.picture(ring, fits_ring, solution::measure)?,
        })
    }
}

/// Makes each picture of the user's board if that fits, and of a standard board otherwise.
struct Studio<'a> {
    lab: &'a Lab<'a>,
    yours: Option<&'a Subject>,
}

impl Studio<'_> {
    fn picture<T>(
        &self,
        standard: &Subject,
        fit: impl Fn(&Subject) -> Fit,
        measure: impl Fn(&Lab, &Subject) -> Result<T>,
    ) -> Result<Picture<T>> {
        let passed_over = self.yours.and_then(|yours| fit(yours).err());
        let yours = self.yours.filter(|_| passed_over.is_none());
        let subject = yours.unwrap_or(standard);
        let data = measure(self.lab, subject)?;
        Ok(Picture { board: About::new(subject), is_yours: yours.is_some(), passed_over, data })
    }
}

impl About {
    fn new(Subject { task: Task { start, goal }, solution, .. }: &Subject) -> Self {
        let labels = labels(start);
        Self {
            puzzle: escape::line(start.puzzle_name()),
            start: escape::line(&start.to_string()),
            goal: escape::line(&goal.to_string()),
            length: solution.outcome.length(),
            reason: solution.reason.as_deref().map(escape::line),
            columns: start.columns(),
            is_ring: start.is_ring(),
            blank: start.blank().map(|cell| labels[cell].clone()),
            labels,
        }
    }
}

/// A board as the page draws it.
fn labels(board: &Board) -> Vec<String> {
    board.labels().map(escape::line).collect()
}
