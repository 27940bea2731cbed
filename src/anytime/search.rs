//! The anytime search: a path by rule, and then rounds of ever wider beams.
//!
//! In a round each thread makes an attempt of its own: forward or backward, rows or columns first.
//! When there is no time or memory for a wider round, it attempts only the end of the best path.
//! Between rounds an exact search raises the lower bound, with an equal share of the work if the
//! proof looks near.

use std::time::Duration;

use rayon::prelude::*;

use super::beam::{Beam, MAX_WIDTH};
use super::course::{Course, Stage, Walk};
use super::score::{Aim, Scorer};
use super::{homes, rule};
use crate::base::report::{AnyPath, Attempt, Outcome, Report, Stop};
use crate::engine::{Limits, Monitor};
use crate::platform::clock::Instant;
use crate::puzzle::graph::{Cell, Grid};
use crate::puzzle::{Board, Goal};

const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 4;
/// With no more tiles left than this, a beam of the given width tries to place them all at once.
const ALL_AT_ONCE: [(usize, usize); 3] = [(24, 0), (35, 1_000), (48, 4_000)];
/// An attempt that is running late goes on this many times narrower.
const HURRY: u32 = 12;

/// What an exact search may spend beside its expansions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    NoTables,
    AnyMethod,
}

/// An exact search of the same board.
pub(crate) type Prover<'a> = &'a (dyn Fn(Limits, Effort) -> Report<Board> + Sync);

/// The cells that the blank passes through on the best path found. No path is shorter than `estimate`.
pub(crate) fn search(
    monitor: &Monitor,
    grid: Grid,
    (start, goal): (&Board, &Goal),
    estimate: usize,
    prover: Prover,
) -> Attempt<Cell> {
    monitor.raise_bound(estimate);
    if !monitor.allows_depth(estimate) {
        return Err(Stop::Depth);
    }
    let has_room = grid.rows.min(grid.columns) > 1;
    let (Some(tiles), Some(blank), true) =
        (homes::assign(grid, start, goal), start.blank(), has_room)
    else {
        return prove(monitor, prover, monitor.limits_left(), Effort::AnyMethod)
            .map(|trail| trail.map(AnyPath));
    };
    let first = Walk { tiles, trail: vec![blank as Cell] };
    let mut anytime = Anytime {
        monitor,
        grid,
        start,
        goal,
        best: Vec::new(),
        whole: by_rule(grid, first.clone()),
        first,
    };
    anytime.offer(anytime.whole.clone());
    let ended = anytime.improve(prover);
    match monitor.allows_depth(anytime.length()) {
        true => Ok(Some(AnyPath(anytime.best))),
        false => Err(ended.err().unwrap_or(Stop::Depth)),
    }
}

struct Anytime<'a> {
    monitor: &'a Monitor<'a>,
    grid: Grid,
    start: &'a Board,
    goal: &'a Goal,
    first: Walk,
    /// The shortest trail that brings every tile to the home it was given.
    whole: Vec<Cell>,
    /// The shortest that matches the goal, which may ask for less.
    best: Vec<Cell>,
}

impl Anytime<'_> {
    fn length(&self) -> usize {
        self.best.len() - 1
    }

    fn is_proved(&self) -> bool {
        self.length() <= self.monitor.lower_bound()
    }

    /// Goes on until the best path is proved shortest, or a limit is reached.
    fn improve(&mut self, prover: Prover) -> Result<(), Stop> {
        let threads = rayon::current_num_threads();
        let (mut width, mut share, mut widest) = (FIRST_WIDTH, 1.0, MAX_WIDTH);
        for round in 0.. {
            if self.is_proved() {
                break;
            }
            self.monitor.prove_at_least(0)?;
            let (started, expanded) = (Instant::now(), self.monitor.expanded());
            let kept = ((1.0 - share) * (self.whole.len() - 1) as f64) as usize;
            let time_left = self.monitor.limits_left().timeout;
            let pace =
                Pace { width, started, hurry_after: time_left.map(|left| left - left / HURRY) };
            let attempt = |thread| self.attempt(kept, round * threads + thread, pace);
            let trails: Vec<_> =
                (0..threads).into_par_iter().with_max_len(1).map(attempt).collect();
            let seconds_a_width = started.elapsed().as_secs_f64() / share / width as f64;
            trails.iter().flatten().for_each(|trail| self.offer(trail.clone()));
            match trails.into_iter().find_map(Result::err) {
                Some(Stop::Memory) if width > FIRST_WIDTH => widest = width / 2,
                Some(stop) => return Err(stop),
                None => self.raise_bound(prover, self.monitor.expanded() - expanded)?,
            }
            let seconds_left =
                self.monitor.limits_left().timeout.map_or(f64::MAX, |left| left.as_secs_f64());
            (width, share) = next_round(width, widest, seconds_left / seconds_a_width, round);
        }
        Ok(())
    }

    /// A trail that keeps the first `kept` moves of the best. Each `number` gives another style.
    fn attempt(&self, kept: usize, number: usize, pace: Pace) -> Result<Vec<Cell>, Stop> {
        let mut head = self.first.clone();
        self.whole[1..=kept].iter().for_each(|&cell| head.step(cell.into()));
        let is_backward = number % 2 == 1;
        let mut walk = if is_backward {
            head.inverse()
        } else {
            Walk { trail: vec![head.blank() as Cell], ..head.clone() }
        };
        // Multiples of the golden ratio spread evenly, however many there are.
        let spread = 0.75 + 0.5 * (number as f64 * 0.618).fract();
        by_beams(
            self.monitor,
            &Course::new(self.grid, &walk, (number / 2).is_multiple_of(2)),
            &mut walk,
            pace,
            spread,
        )?;
        if is_backward {
            walk.trail.reverse();
        }
        walk.trail[1..].iter().for_each(|&cell| head.step(cell.into()));
        Ok(head.trail)
    }

    /// Takes a trail that brings every tile home.
    fn offer(&mut self, trail: Vec<Cell>) {
        let mut board = self.start.clone();
        let is_short_of_goal = |step: &&[Cell]| {
            let is_short = !self.goal.matches(&board);
            board.cells.swap(step[0].into(), step[1].into());
            is_short
        };
        let length = trail.windows(2).take_while(is_short_of_goal).count();
        if self.best.is_empty() || length < self.length() {
            self.best = trail[..=length].to_vec();
            self.monitor.announce_path(self.length());
        }
        if trail.len() < self.whole.len() {
            self.whole = trail;
        }
    }

    /// Searches for a shorter path exactly, after a round that took `work` expansions.
    fn raise_bound(&mut self, prover: Prover, work: u64) -> Result<(), Stop> {
        /// Some seconds, which is what tables for 25 cells take to build.
        const WORTH_TABLES: u64 = 50_000_000;
        let gap = self.length().saturating_sub(self.monitor.lower_bound());
        let cells = self.grid.cells();
        // An exact search's expansion takes about a quarter of a beam's time.
        let (effort, budget) = match gap {
            0 => return Ok(()),
            _ if gap <= 8 || cells <= 16 || cells <= 25 && work >= WORTH_TABLES => {
                (Effort::AnyMethod, 4 * work)
            }
            1..=40 => (Effort::NoTables, work / 8),
            _ if self.goal.board().is_none() => (Effort::NoTables, work / 8),
            _ => return Ok(()),
        };
        let limits = self.monitor.limits_left().unobserved().within(Some(budget));
        let limits = Limits { max_depth: Some(self.length() - 1), ..limits };
        if let Ok(Some(trail)) = prove(self.monitor, prover, limits, effort) {
            self.best = trail;
        }
        self.monitor.announce_path(self.length());
        self.monitor.prove_at_least(self.monitor.lower_bound())
    }
}

/// Runs an exact search, and takes over its cost and its bound.
fn prove(
    monitor: &Monitor,
    prover: Prover,
    limits: Limits,
    effort: Effort,
) -> Result<Option<Vec<Cell>>, Stop> {
    let Report { outcome, stats } = prover(limits, effort);
    monitor.absorb(&stats);
    monitor.raise_bound(outcome.lower_bound().unwrap_or(0));
    let trail =
        |path: &[Board]| path.iter().filter_map(Board::blank).map(|cell| cell as Cell).collect();
    match outcome {
        Outcome::Stopped { cause, .. } => Err(cause),
        outcome => Ok(outcome.path().map(trail)),
    }
}

/// The next round's width, and the share of the path that it attempts, given the width that a whole
/// attempt could have in the time left.
fn next_round(width: usize, widest: usize, affordable: f64, round: usize) -> (usize, f64) {
    // Wider beams miss the cache more often.
    let affordable = 0.8 * affordable;
    let is_last_but_one = affordable < (GROWTH * GROWTH * width) as f64;
    let wider = if is_last_but_one { affordable as usize } else { GROWTH * width }.min(widest);
    match wider > width {
        true => (wider, 1.0),
        false => {
            (width.min(widest), (affordable / width as f64).clamp(0.02, [1.0, 0.7, 0.4][round % 3]))
        }
    }
}

#[derive(Clone, Copy)]
struct Pace {
    width: usize,
    started: Instant,
    hurry_after: Option<Duration>,
}

impl Pace {
    fn width_now(self) -> usize {
        let is_late = self.hurry_after.is_some_and(|after| self.started.elapsed() > after);
        if is_late { self.width.div_ceil(HURRY as usize) } else { self.width }
    }
}

fn by_rule(grid: Grid, mut walk: Walk) -> Vec<Cell> {
    for stage in Course::new(grid, &walk, true).stages() {
        while let placed = stage.placed(&walk)
            && placed < stage.line().len()
        {
            rule::place_next(stage, &mut walk, placed);
        }
    }
    walk.trail
}

/// Where a beam stalls, the rule places one more tile for good, so every stage ends.
fn by_beams(
    monitor: &Monitor,
    course: &Course,
    walk: &mut Walk,
    pace: Pace,
    spread: f64,
) -> Result<(), Stop> {
    let beam = |stage: Stage, aim, fixed, walk: &mut Walk| {
        let scorer = Scorer::new(stage, aim, spread);
        Beam::new(monitor, &scorer, stage.grid, &stage.free_cells(walk, fixed), pace.width)?
            .run(walk, || pace.width_now())
    };
    for stage in course.stages() {
        let is_small = ALL_AT_ONCE
            .iter()
            .any(|&(tiles, width)| stage.tiles_left() <= tiles && pace.width >= width);
        if is_small && beam(stage, Aim::All, 0, walk)? {
            break;
        }
        let mut fixed = 0;
        while !beam(stage, Aim::Line, fixed, walk)? {
            rule::place_next(stage, walk, stage.placed(walk));
            fixed = stage.placed(walk).min(stage.line().len() - 2);
        }
    }
    Ok(())
}
