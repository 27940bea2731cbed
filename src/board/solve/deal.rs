//! Dealing random boards that can be solved, at any depth or at an exact one.
//!
//! Which method runs depends only on the puzzle and the request, and chance comes only from XXH3
//! of the seed, so a seed deals the same boards on every platform and at any thread count.

use std::collections::{BinaryHeap, HashSet};
use std::sync::Arc;

use twox_hash::XxHash3_64;

use super::job::{BoardCache, BoardJob, MAX_GOAL_BOARDS};
use crate::base::error::Error;
use crate::base::problem::Predecessors;
use crate::base::report::{Outcome, Side, Stop};
use crate::board::bitset::{
    BitAddress, BitLayout, BitsetLevels, Lowest, MemoryPlan, Plan, Schedule, Share,
};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packing::PackedPuzzle;
use crate::board::puzzle::rules::Code;
use crate::board::puzzle::{Board, Goal};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Nowhere, Reservation, TwoWay};
use crate::platform::clock::Instant;
use crate::solver::{JobContext, Solvability, Solver, solve};

pub(crate) const MAX_BOARDS: usize = 1_000_000;
/// Levels are listed while their cells number less than this: two million boards of the 15-puzzle.
const LISTED_CELLS: usize = 32_000_000;
/// Past that the sweep is used, if it takes less than this.
const SWEEP_BYTES: u64 = 256 << 20;
/// A random method gives up after this many tries in a row that deal no new board.
const PATIENCE: usize = 200;
/// No 15-puzzle board is farther from a goal with its blank in a corner (Brüngger et al., 1999).
const FIFTEEN_PUZZLE_RADIUS: usize = 80;

/// What [`Solver::deal`](crate::Solver::deal) is to deal.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Deal {
    count: usize,
    depth: Option<usize>,
    seed: u64,
}

impl Deal {
    /// This many distinct boards, at any depth, from seed 0.
    pub fn new(count: usize) -> Self {
        Self { count, depth: None, seed: 0 }
    }

    /// Only boards whose shortest solution has exactly this many moves; `None` for any.
    pub fn depth(self, moves: impl Into<Option<usize>>) -> Self {
        Self { depth: moves.into(), ..self }
    }

    /// A seed deals the same boards on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// The boards that [`Solver::deal`](crate::Solver::deal) dealt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dealt {
    /// Distinct and solvable; as many as were asked for, unless a limit stopped the deal.
    pub boards: Vec<Board>,
    /// The limit that stopped it, if one did.
    pub stopped: Option<Stop>,
}

/// Why a deal fell short.
enum Shortfall {
    Stopped(Stop),
    Refused(Error),
}

impl From<Stop> for Shortfall {
    fn from(cause: Stop) -> Self {
        Self::Stopped(cause)
    }
}

pub(super) fn deal(
    solver: &Solver,
    sample: &Board,
    goal: &Goal,
    deal: Deal,
) -> Result<Dealt, Error> {
    let Deal { count, depth, seed } = deal;
    goal.check_is_for(sample)?;
    solver.choice.check_exact("dealing")?;
    let goals = Completions::new(goal, sample);
    if count > MAX_BOARDS {
        return Err(Error::input(format!(
            "at most {MAX_BOARDS} boards can be dealt at once, not {count}"
        )));
    } else if depth.is_some() && goals.count() > MAX_GOAL_BOARDS {
        return Err(Error::unsupported(
            "too many boards match the goal to deal at a depth from them; leave fewer cells open",
        ));
    }
    let mut dealer = Dealer {
        solver,
        cache: solver.cache(),
        sample,
        goal,
        goals,
        started: Instant::now(),
        depth,
        count,
        seed,
        draws: 0,
        boards: Vec::new(),
    };
    match with_packing!(sample.cells.len(), B => dealer.deal::<B>()) {
        Ok(()) => Ok(Dealt { boards: dealer.boards, stopped: None }),
        Err(Shortfall::Stopped(cause)) => Ok(Dealt { boards: dealer.boards, stopped: Some(cause) }),
        Err(Shortfall::Refused(error)) => Err(error),
    }
}

struct Dealer<'a> {
    /// How a board is solved, where only a search can tell its distance.
    solver: &'a Solver,
    cache: Arc<BoardCache>,
    /// Any board of the puzzle.
    sample: &'a Board,
    goal: &'a Goal,
    goals: Completions<'a>,
    started: Instant,
    depth: Option<usize>,
    count: usize,
    seed: u64,
    draws: u64,
    boards: Vec<Board>,
}

impl Dealer<'_> {
    fn deal<B: Packed>(&mut self) -> Result<(), Shortfall> {
        let limits =
            JobContext { solver: self.solver, started: self.started }.limits().unobserved();
        let (monitor, puzzle) = (Monitor::new(&limits), PackedPuzzle::<B>::new(self.sample));
        let memory = Reservation::new(&monitor, 0);
        memory.add_bytes(self.count * 3 * (size_of::<Board>() + self.sample.cells.len()))?;
        if self.pick_from_levels(&monitor, &puzzle)? {
            return Ok(());
        }
        let depth = self.depth;
        match depth {
            None => self.at_any_depth(&monitor),
            Some(depth) if self.pick_from_sweep(&monitor, depth)? => Ok(()),
            Some(depth) if depth > FIFTEEN_PUZZLE_RADIUS && self.is_fifteen_puzzle() => {
                self.ensure_enough(0)
            }
            Some(depth) => self.collect(&monitor, |dealer| dealer.climb(&monitor, &puzzle, depth)),
        }
    }

    /// Lists the candidates and keeps those with the lowest random keys. False if there are too many.
    fn pick_from_levels<B: Packed>(
        &mut self,
        monitor: &Monitor,
        puzzle: &PackedPuzzle<B>,
    ) -> Result<bool, Shortfall> {
        let cells = self.sample.cells.len();
        let most = LISTED_CELLS / cells.max(16);
        let a_goal = self.sample.with_cells(self.goals.filled_with(self.goals.spare()));
        let is_vast = || {
            self.cache
                .reaches
                .count(&a_goal, &|| self.must_stop())
                .is_some_and(|count| count > most as u128)
        };
        if self.depth.is_none() && (self.goals.count() > MAX_GOAL_BOARDS || is_vast()) {
            return Ok(false);
        }
        let mut ball = BfsLevels::new(
            monitor,
            &TwoWay(puzzle),
            Side::Backward,
            &mut self.goals.packed(),
            Keep::Frontier,
        )?;
        let (mut lowest, mut listed, mut candidates) = (BinaryHeap::new(), 0, 0);
        loop {
            if self.depth.is_none_or(|depth| depth == ball.depth()) {
                candidates += ball.width();
                for board in ball.level(ball.depth()).map(|board| board.unpack(cells)) {
                    monitor.check()?;
                    lowest.push((XxHash3_64::oneshot_with_seed(self.seed, &board), board));
                    if lowest.len() > self.count {
                        lowest.pop();
                    }
                }
            }
            listed += ball.width();
            if self.depth == Some(ball.depth()) {
                break;
            } else if listed > most {
                return Ok(false);
            } else if let Growth::Exhausted = ball.grow_parallel(&TwoWay(puzzle), &Nowhere)? {
                break;
            }
        }
        self.ensure_enough(candidates as u64)?;
        self.boards = lowest
            .into_sorted_vec()
            .into_iter()
            .map(|(_, cells)| self.sample.with_cells(cells))
            .collect();
        Ok(true)
    }

    /// The same with the sweep. False if it does not apply or would be too large.
    fn pick_from_sweep(&mut self, monitor: &Monitor, depth: usize) -> Result<bool, Shortfall> {
        let Some(goal) = self.goal.board() else { return Ok(false) };
        // Named moves have always climbed, and their seeds must keep their boards.
        let plan = goal.rules.has_blank().then(|| Plan::new(&goal, false));
        let Some(plan) = plan.filter(|plan| plan.nominal_bytes(1) <= SWEEP_BYTES) else {
            return Ok(false);
        };
        let layout = BitLayout::new(monitor, plan, 1)?;
        let schedule = Schedule::new(Reservation::new(monitor, 0), &layout, Share::WHOLE, true)?;
        let mut room =
            MemoryPlan::new(Reservation::new(monitor, 0), &schedule, monitor.bytes_left(), false)?;
        let ball = BitsetLevels::new(
            monitor,
            (&layout, &schedule),
            &mut room,
            None,
            !self.solver.is_portable,
        );
        let mut ball = ball.with_roots(layout.locate(&goal.cells))?;
        while ball.depth() + 1 < depth && ball.width() > 0 {
            ball.grow(&|_| Ok(()))?;
        }
        let (half, lowest, seed) = (ball.next_half(), Lowest::new(self.count), self.seed);
        ball.grow(&|grown| {
            grown.new_states(|first_bit, rows| {
                lowest.offer_by_key(first_bit, rows, |bit| random(seed, bit))
            });
            Ok(())
        })?;
        self.ensure_enough(ball.width())?;
        self.boards = lowest
            .bits()
            .into_iter()
            .map(|bit| goal.with_cells(layout.board(BitAddress { half, bit })))
            .collect();
        Ok(true)
    }

    /// Shuffles the labels or, where too few shuffles can be solved, draws from the puzzle's group.
    fn at_any_depth(&mut self, monitor: &Monitor) -> Result<(), Shortfall> {
        match self.collect(monitor, Self::shuffle) {
            Err(Shortfall::Refused(_)) => self.boards.clear(),
            other => return other,
        }
        // A goal's open cells could be filled with colours in ways that no real cube has.
        let keeps_to_sample = !self.sample.rules.has_distinct_labels()
            && self.cache.reaches.solvability(self.sample, self.goal, &|| self.must_stop())
                == Solvability::Solvable;
        self.collect(monitor, |dealer| {
            let centre = if keeps_to_sample { dealer.sample.clone() } else { dealer.random_goal() };
            let reach = dealer.cache.reaches.of(&centre);
            Ok(reach
                .draw(&centre, &|| monitor.check_running().is_err(), |bound| dealer.below(bound)))
        })
    }

    fn random_goal(&mut self) -> Board {
        let mut spare = self.goals.spare().to_vec();
        self.mix(&mut spare);
        self.sample.with_cells(self.goals.filled_with(&spare))
    }

    fn mix(&mut self, labels: &mut [Code]) {
        for last in (1..labels.len()).rev() {
            labels.swap(last, self.below(last + 1));
        }
    }

    /// Calls `try_one` until it has given enough distinct boards.
    fn collect(
        &mut self,
        monitor: &Monitor,
        try_one: impl Fn(&mut Self) -> Result<Option<Board>, Shortfall>,
    ) -> Result<(), Shortfall> {
        let (mut seen, mut misses) = (HashSet::new(), 0);
        while self.boards.len() < self.count {
            monitor.check()?;
            match try_one(self)?.filter(|board| seen.insert(board.clone())) {
                Some(board) => {
                    self.boards.push(board);
                    misses = 0;
                }
                None if misses < PATIENCE => misses += 1,
                None => {
                    let found = self.boards.len();
                    let message = format!(
                        "random search found only {found} such boards, and there are too many boards to list; ask for fewer, or another depth"
                    );
                    return Err(Shortfall::Refused(Error::unsupported(message)));
                }
            }
        }
        Ok(())
    }

    /// A uniformly random board, if it can be solved.
    fn shuffle(&mut self) -> Result<Option<Board>, Shortfall> {
        let mut cells = self.sample.cells.clone();
        cells.sort_unstable();
        self.mix(&mut cells);
        let board = self.sample.with_cells(cells);
        let is_solvable =
            match self.cache.reaches.solvability(&board, self.goal, &|| self.must_stop()) {
                Solvability::Unknown => self.distance(&board)?.is_some(),
                known => known == Solvability::Solvable,
            };
        Ok(is_solvable.then_some(board))
    }

    /// Walks away from a goal by as many moves as are still missing, which cannot overshoot, and
    /// keeps the walk unless it lost ground.
    fn climb<B: Packed>(
        &mut self,
        monitor: &Monitor,
        puzzle: &PackedPuzzle<B>,
        depth: usize,
    ) -> Result<Option<Board>, Shortfall> {
        const WALKS: usize = 100;
        let chosen = self.below(self.goals.count() as usize);
        let Some(mut best) = self.goals.packed::<B>().nth(chosen) else { return Ok(None) };
        let mut reached = 0;
        for _ in 0..WALKS {
            let (mut before, mut here) = (best, best);
            for _ in reached..depth {
                monitor.check()?;
                let mut choices = Vec::new();
                puzzle.predecessors(&here, |board| {
                    choices.extend((board != before).then_some(board))
                });
                let next =
                    if choices.is_empty() { before } else { choices[self.below(choices.len())] };
                (before, here) = (here, next);
            }
            let board = self.sample.with_cells(here.unpack(self.sample.cells.len()));
            match self.distance(&board)? {
                Some(distance) if distance == depth => return Ok(Some(board)),
                Some(distance) if (reached..depth).contains(&distance) => {
                    (best, reached) = (here, distance)
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn distance(&self, board: &Board) -> Result<Option<usize>, Shortfall> {
        let limits = self.solver.limits.remaining(self.started, 0).unobserved();
        let solver = self.solver.limited(|old| *old = limits);
        let result = BoardJob::new(JobContext::new(&solver), board, self.goal)
            .and_then(|job| solve(&job, None));
        match result.map_err(Shortfall::Refused)?.outcome {
            Outcome::Stopped { cause, .. } => Err(cause.into()),
            outcome => Ok(outcome.length()),
        }
    }

    /// A proof that this cuts short changes no board, since the deal then stops at its next step.
    fn must_stop(&self) -> bool {
        self.solver.limits.check_running(self.started).is_err()
    }

    fn is_fifteen_puzzle(&self) -> bool {
        let grid = self.sample.rules.grid();
        let blank = self.goal.board().and_then(|goal| goal.blank());
        grid.is_some_and(|grid| (grid.rows, grid.columns) == (4, 4))
            && matches!(blank, Some(0 | 3 | 12 | 15))
    }

    fn ensure_enough(&self, existing: u64) -> Result<(), Shortfall> {
        if existing >= self.count as u64 {
            return Ok(());
        }
        let which = self.depth.map_or("can be solved".into(), |depth| {
            format!("are exactly {depth} moves from the goal")
        });
        Err(Shortfall::Refused(Error::input(format!(
            "only {existing} of the boards {which}, which is too few to deal {}",
            self.count
        ))))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.draws += 1;
        ((u128::from(random(self.seed, self.draws)) * bound as u128) >> 64) as usize
    }
}

fn random(seed: u64, index: u64) -> u64 {
    XxHash3_64::oneshot_with_seed(seed, &index.to_le_bytes())
}
