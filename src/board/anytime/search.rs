//! The main loop of the anytime search for sliding puzzles, which finds some path quickly and improves it
//! while time remains. It first solves the board by a fixed rule, and then looks for shorter paths in rounds
//! of ever wider *beam searches*: breadth-first searches that keep only the best few boards of each level.
//!
//! In a round, each thread makes its own *attempt* to solve the board. Attempts differ in whether
//! they search forward or backward, and in whether they place rows or columns first. When there is
//! not enough time or memory for a wider round, the attempts keep the beginning of the best path
//! and try to shorten only its end.
//!
//! Between rounds, an exact search such as IDA* raises the lower bound on the length of a solution. It gets
//! about as much time as the round took if a proof that the path is shortest looks within reach, and little
//! or none otherwise.
//!
//! A path is stored as the list of cells that the blank visits.

use std::time::Duration;

use rayon::prelude::*;

use super::beam::{Beam, MAX_WIDTH};
use super::placement_order::{PlacementOrder, PlacementStage, TrackedBoard};
use super::score::{BeamGoal, Scorer};
use super::{goal_cells, rule};
use crate::base::cost::Cost;
use crate::base::report::{Answer, Outcome, Report, Stop};
use crate::board::puzzle::graph::{Cell, Grid};
use crate::board::puzzle::{Board, Goal};
use crate::engine::{Limits, Monitor};
use crate::platform::clock::Instant;

const FIRST_WIDTH: usize = 16;
/// The factor by which the beam normally widens from one round to the next.
const GROWTH: usize = 4;
/// Pairs `(tiles, width)`. If at most `tiles` tiles are left and the beam is at least `width` wide,
/// one beam search first tries to place them all, instead of going line by line.
const ALL_AT_ONCE: [(usize, usize); 3] = [(24, 0), (35, 1_000), (48, 4_000)];
/// When only `1 / LATE_FACTOR` of the time that was left at the start of a round remains, the beams
/// become this many times narrower, to finish in time.
const LATE_FACTOR: u32 = 12;

/// The methods that an exact search may use. A limit on expansions does not cover the time spent
/// building pattern databases, so the caller says whether that time is worth spending.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProofMethods {
    /// Use IDA*, with `conflict` unless the user chose a heuristic.
    NoTables,
    /// Choose the method as `auto` does, which may build pattern databases.
    AnyMethod,
}

/// A function that runs an exact search on the same start and goal, within the given limits.
pub(crate) type Prover<'a> = &'a (dyn Fn(Limits, ProofMethods) -> Report<Board> + Sync);

/// Returns the cells that the blank visits on the best path found. `estimate` must be a lower bound
/// on the length of every path.
///
/// A single row or column, and a goal with the wrong parity, are left to `prover`.
pub(crate) fn search(
    monitor: &Monitor,
    grid: Grid,
    (start, goal): (&Board, &Goal),
    estimate: usize,
    prover: Prover,
) -> Answer<Cell> {
    monitor.raise_bound(estimate as Cost);
    if !monitor.allows_depth(estimate) {
        return Err(Stop::Depth);
    }
    let is_two_dimensional = grid.rows.min(grid.columns) > 1;
    let (Some(tiles), Some(blank), true) =
        (goal_cells::assign(grid, start, goal), start.blank(), is_two_dimensional)
    else {
        return prove(monitor, prover, monitor.limits_left(), ProofMethods::AnyMethod);
    };
    let initial = TrackedBoard { tiles, blank_path: vec![blank as Cell] };
    let mut anytime = Anytime {
        monitor,
        grid,
        start,
        goal,
        best: Vec::new(),
        best_complete: by_rule(grid, initial.clone()),
        initial,
    };
    anytime.offer(anytime.best_complete.clone());
    let ended = anytime.improve(prover);
    match monitor.allows_depth(anytime.length()) {
        true => Ok(Some(anytime.best)),
        false => Err(ended.err().unwrap_or(Stop::Depth)),
    }
}

struct Anytime<'a> {
    monitor: &'a Monitor<'a>,
    grid: Grid,
    start: &'a Board,
    goal: &'a Goal,
    /// The start, with each tile numbered by the goal cell assigned to it.
    initial: TrackedBoard,
    /// The shortest path found that takes every tile to its assigned goal cell.
    best_complete: Vec<Cell>,
    /// The shortest path found to any board that matches the goal. If the goal has open cells or
    /// repeated labels, such a path may end before every tile is on its assigned cell.
    best: Vec<Cell>,
}

impl Anytime<'_> {
    fn length(&self) -> usize {
        self.best.len() - 1
    }

    fn is_proved(&self) -> bool {
        self.length() <= self.monitor.lower_bound() as usize
    }

    /// Runs rounds until the best path is proved shortest, or a limit is reached.
    fn improve(&mut self, prover: Prover) -> Result<(), Stop> {
        let threads = rayon::current_num_threads();
        let (mut width, mut share, mut widest) = (FIRST_WIDTH, 1.0, MAX_WIDTH);
        for round in 0.. {
            if self.is_proved() {
                break;
            }
            self.monitor.prove_at_least(0)?;
            let (started, expanded) = (Instant::now(), self.monitor.expanded());
            let kept = ((1.0 - share) * (self.best_complete.len() - 1) as f64) as usize;
            let time_left = self.monitor.limits_left().timeout;
            let schedule = WidthSchedule {
                width,
                started,
                narrow_after: time_left.map(|left| left - left / LATE_FACTOR),
            };
            let attempt = |thread| self.attempt(kept, round * threads + thread, schedule);
            let blank_paths: Vec<_> =
                (0..threads).into_par_iter().with_max_len(1).map(attempt).collect();
            let seconds_per_width = started.elapsed().as_secs_f64() / share / width as f64;
            blank_paths.iter().flatten().for_each(|blank_path| self.offer(blank_path.clone()));
            match blank_paths.into_iter().find_map(Result::err) {
                Some(Stop::Memory) if width > FIRST_WIDTH => widest = width / 2,
                Some(stop) => return Err(stop),
                None => self.raise_bound(prover, self.monitor.expanded() - expanded)?,
            }
            let seconds_left =
                self.monitor.limits_left().timeout.map_or(f64::MAX, |left| left.as_secs_f64());
            (width, share) = next_round(width, widest, seconds_left / seconds_per_width, round);
        }
        Ok(())
    }

    /// Returns a path that begins with the first `kept` moves of `best_complete`, and continues by
    /// beam search. The attempt's `number` sets its direction, its order of lines and its score
    /// weights.
    fn attempt(
        &self,
        kept: usize,
        number: usize,
        schedule: WidthSchedule,
    ) -> Result<Vec<Cell>, Stop> {
        let mut prefix = self.initial.clone();
        self.best_complete[1..=kept].iter().for_each(|&cell| prefix.step(cell.into()));
        let is_backward = number % 2 == 1;
        let mut board = if is_backward {
            prefix.inverse()
        } else {
            TrackedBoard { blank_path: vec![prefix.blank() as Cell], ..prefix.clone() }
        };
        // The fractional parts of multiples of the golden ratio are evenly spread, however many
        // attempts there are.
        let square_scale = 0.75 + 0.5 * (number as f64 * 0.618).fract();
        by_beams(
            self.monitor,
            &PlacementOrder::new(self.grid, &board, (number / 2).is_multiple_of(2)),
            &mut board,
            schedule,
            square_scale,
        )?;
        if is_backward {
            board.blank_path.reverse();
        }
        board.blank_path[1..].iter().for_each(|&cell| prefix.step(cell.into()));
        Ok(prefix.blank_path)
    }

    /// Records a path that takes every tile to its assigned goal cell, if the path improves on
    /// `best_complete`, or on `best` when cut at the first board that matches the goal.
    fn offer(&mut self, blank_path: Vec<Cell>) {
        let mut board = self.start.clone();
        let is_short_of_goal = |step: &&[Cell]| {
            let is_short = !self.goal.matches(&board);
            board.cells.swap(step[0].into(), step[1].into());
            is_short
        };
        let length = blank_path.windows(2).take_while(is_short_of_goal).count();
        if self.best.is_empty() || length < self.length() {
            self.best = blank_path[..=length].to_vec();
            self.monitor.announce_path(self.length());
        }
        if blank_path.len() < self.best_complete.len() {
            self.best_complete = blank_path;
        }
    }

    /// Runs an exact search, which either raises the lower bound or finds a shortest path. Its
    /// budget is proportional to `work`, the number of expansions in the last round.
    fn raise_bound(&mut self, prover: Prover, work: u64) -> Result<(), Stop> {
        /// A round with this many expansions takes some seconds, which is as long as it takes to
        /// build the pattern databases for 25 cells.
        const WORTH_TABLES: u64 = 50_000_000;
        let gap = self.length().saturating_sub(self.monitor.lower_bound() as usize);
        let cells = self.grid.cells();
        // An expansion takes about a quarter as long in the exact search as in a beam, so
        // `4 * work` gives both the same time.
        let (methods, budget) = match gap {
            0 => return Ok(()),
            _ if gap <= 8 || cells <= 16 || cells <= 25 && work >= WORTH_TABLES => {
                (ProofMethods::AnyMethod, 4 * work)
            }
            1..=40 => (ProofMethods::NoTables, work / 8),
            _ if self.goal.board().is_none() => (ProofMethods::NoTables, work / 8),
            _ => return Ok(()),
        };
        let limits = self.monitor.limits_left().unobserved().within(Some(budget));
        let limits = Limits { max_depth: Some(self.length() - 1), ..limits };
        if let Ok(Some(blank_path)) = prove(self.monitor, prover, limits, methods) {
            self.best = blank_path;
        }
        self.monitor.announce_path(self.length());
        self.monitor.prove_at_least(self.monitor.lower_bound() as usize)
    }
}

/// Runs an exact search, and adds its counters and its lower bound to `monitor`.
fn prove(
    monitor: &Monitor,
    prover: Prover,
    limits: Limits,
    methods: ProofMethods,
) -> Result<Option<Vec<Cell>>, Stop> {
    let Report { outcome, stats, .. } = prover(limits, methods);
    monitor.absorb(&stats);
    monitor.raise_bound(outcome.lower_bound().unwrap_or(0) as Cost);
    let blank_path =
        |path: &[Board]| path.iter().filter_map(Board::blank).map(|cell| cell as Cell).collect();
    match outcome {
        Outcome::Stopped { cause, .. } => Err(cause),
        outcome => Ok(outcome.path().map(blank_path)),
    }
}

/// Returns the beam width for the next round, and the fraction of the best path, counted from its
/// end, that the round will search again. `affordable` is the width at which an attempt at the
/// whole path would use all of the remaining time.
fn next_round(width: usize, widest: usize, affordable: f64, round: usize) -> (usize, f64) {
    // Leave a margin, because wider beams have more cache misses.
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

/// The beam width during one round: `width` at first, and narrower once `narrow_after` has passed.
#[derive(Clone, Copy)]
struct WidthSchedule {
    width: usize,
    started: Instant,
    narrow_after: Option<Duration>,
}

impl WidthSchedule {
    fn width_now(self) -> usize {
        let is_late = self.narrow_after.is_some_and(|after| self.started.elapsed() > after);
        if is_late { self.width.div_ceil(LATE_FACTOR as usize) } else { self.width }
    }
}

/// Solves `board` with the fixed rule alone, and returns the blank's path.
fn by_rule(grid: Grid, mut board: TrackedBoard) -> Vec<Cell> {
    for stage in PlacementOrder::new(grid, &board, true).stages() {
        while let placed = stage.placed(&board)
            && placed < stage.line().len()
        {
            rule::place_next(stage, &mut board, placed);
        }
    }
    board.blank_path
}

/// Solves `board` with a beam search for each line. Whenever a beam stalls, the fixed rule places
/// one more tile, which later beams may not move. Every stage therefore ends.
fn by_beams(
    monitor: &Monitor,
    order: &PlacementOrder,
    board: &mut TrackedBoard,
    schedule: WidthSchedule,
    square_scale: f64,
) -> Result<(), Stop> {
    let beam = |stage: PlacementStage, beam_goal, fixed, board: &mut TrackedBoard| {
        let scorer = Scorer::new(stage, beam_goal, square_scale);
        Beam::new(monitor, &scorer, stage.grid, &stage.free_cells(board, fixed), schedule.width)?
            .run(board, || schedule.width_now())
    };
    for stage in order.stages() {
        let is_small = ALL_AT_ONCE
            .iter()
            .any(|&(tiles, width)| stage.tiles_left() <= tiles && schedule.width >= width);
        if is_small && beam(stage, BeamGoal::All, 0, board)? {
            break;
        }
        let mut fixed = 0;
        while !beam(stage, BeamGoal::Line, fixed, board)? {
            rule::place_next(stage, board, stage.placed(board));
            fixed = stage.placed(board).min(stage.line().len() - 2);
        }
    }
    Ok(())
}
