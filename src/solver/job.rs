//! One board on its way to one goal.

use std::time::Instant;

use super::choice::Method;
use super::guide::{Ends, Guide, with_guide};
use super::{Solution, Solver};
use crate::algo::{Algorithm, astar, baestar, bfs, bidir, bitset, idastar};
use crate::engine::{Limits, Meter, TwoWay};
use crate::error::Error;
use crate::puzzle::completions::Completions;
use crate::puzzle::packed::{Packed, with_packing};
use crate::puzzle::packing::{PackedGoal, PackedPuzzle};
use crate::puzzle::solvable::{Solvability, solvability};
use crate::puzzle::{Board, Goal};
use crate::report::{Answer, Outcome, Report, Side, Stats, Stop};
use crate::space::Heuristic;
use crate::sweep::{Layout, Plan};

pub(super) struct Job<'a> {
    pub solver: &'a Solver,
    pub start: &'a Board,
    pub goal: &'a Goal,
    pub goals: Completions<'a>,
    pub solvability: Solvability,
    pub started: Instant,
}

impl<'a> Job<'a> {
    pub fn new(solver: &'a Solver, start: &'a Board, goal: &'a Goal) -> Result<Self, Error> {
        if start.rules != goal.rules {
            let (start, goal) = (&start.rules.name, &goal.rules.name);
            return Err(Error::input(format!(
                "the board is of `{start}` and the goal of another puzzle, `{goal}`"
            )));
        }
        let (started, goals) = (Instant::now(), Completions::new(goal, start));
        Ok(Self { solver, start, goal, goals, solvability: solvability(start, goal), started })
    }

    /// What is left of the limits. Tables count against the memory.
    pub fn limits(&self) -> Limits {
        self.solver.search.limits.remaining(self.started, self.solver.shelf.bytes())
    }

    pub fn plan(&self) -> Option<Plan> {
        Some(Plan::new(self.start.rules.graph()?, &self.start.cells, self.goals.count() > 1.0))
    }

    /// The puzzle, the start and the goal.
    pub fn pack<B: Packed>(&self) -> (PackedPuzzle<'a, B>, B, PackedGoal<B>) {
        (PackedPuzzle::new(self.start), B::pack(&self.start.cells), PackedGoal::new(self.goal))
    }

    pub fn unpack<B: Packed>(&self, board: B) -> Board {
        self.start.with_cells(board.unpack(self.start.cells.len()))
    }

    pub fn packed_goals<B: Packed>(&self) -> impl Iterator<Item = B> {
        self.goals.boards().map(|cells| B::pack(&cells))
    }

    /// Climbs the ladder of methods until one has the last word.
    pub fn solve(&self) -> Result<Solution, Error> {
        let ladder = self.ladder()?;
        let mut method = ladder[0];
        let mut report = Report { outcome: Outcome::Unreachable, stats: Stats::default() };
        let rungs = if matches!(self.solvability, Solvability::Unsolvable(_)) {
            &[]
        } else {
            ladder.as_slice()
        };
        for &rung in rungs {
            let Some(attempt) = self.attempt(rung) else { continue };
            method = rung;
            report = report.followed_by(attempt);
            let Outcome::Stopped { cause, .. } = report.outcome else { break };
            if !gives_way(cause, rung.budget, &self.solver.search.limits) {
                break;
            }
        }
        Ok(Solution {
            reason: self.reason(&report),
            setup: self.started.elapsed().saturating_sub(report.stats.elapsed),
            outcome: report.outcome,
            stats: report.stats,
            solutions: None,
            algorithm: method.algorithm,
            heuristic: method.heuristic,
            threads: if method.algorithm.is_parallel() { rayon::current_num_threads() } else { 1 },
        })
    }

    pub fn estimate(&self) -> Result<Option<u32>, Error> {
        let heuristic = self.heuristic()?;
        let Ok(Some(guide)) = self.guide(heuristic, false, true) else {
            return Ok(None);
        };
        let cells = &self.start.cells;
        Ok(Some(
            with_packing!(cells.len(), B => with_guide!(&guide, B, ends => ends.to_goal.estimate(&B::pack(cells)).moves)),
        ))
    }

    fn reason(&self, report: &Report<Board>) -> Option<String> {
        match (&report.outcome, &self.solvability) {
            (Outcome::Found(_), _) => None,
            (Outcome::Unreachable, Solvability::Unsolvable(reason)) => Some(reason.clone()),
            (Outcome::Unreachable, _) => Some("the search ran out of boards: no sequence of moves leads from the start to the goal".into()),
            (Outcome::Stopped { cause, .. }, _) => Some(cause.to_string()),
        }
    }

    /// `None` if the method's tables are missing and not to be built.
    fn attempt(
        &self,
        Method { algorithm, heuristic, budget, may_build }: Method,
    ) -> Option<Report<Board>> {
        let guide = match heuristic
            .map(|heuristic| self.guide(heuristic, algorithm.is_two_ended(), may_build))
        {
            None => None,
            Some(Ok(guide)) => Some(guide?),
            Some(Err(cause)) => {
                let lower_bound = usize::from(!self.goal.matches(self.start));
                return Some(Report {
                    outcome: Outcome::Stopped { cause, lower_bound },
                    stats: Stats::default(),
                });
            }
        };
        let limits = self.limits().within(budget);
        Some(with_packing!(self.start.cells.len(), B => {
            let Report { outcome, stats } = Meter::run(&limits, |meter| match &guide {
                None => self.search_blind::<B>(meter, algorithm),
                Some(guide) => with_guide!(guide, B, ends => self.search_informed::<B, _>(meter, algorithm, ends)),
            });
            Report { outcome: outcome.map(|board| self.unpack(board)), stats }
        }))
    }

    fn search_blind<B: Packed>(&self, meter: &Meter, algorithm: Algorithm) -> Answer<B> {
        let (ref puzzle, start, goal) = self.pack::<B>();
        let (forward, is_goal) = (TwoWay(puzzle, Side::Forward), |board: &B| goal.matches(board));
        match algorithm {
            Algorithm::Bfs => bfs::serial(meter, forward, start, is_goal),
            Algorithm::Parallel => bfs::parallel(meter, forward, start, is_goal),
            Algorithm::ParallelBidir => bidir::parallel(meter, puzzle, start, self.packed_goals()),
            Algorithm::Bitset if !is_goal(&start) => self.search_bitset(meter, puzzle, start),
            Algorithm::Bidir | Algorithm::Bitset => {
                bidir::serial(meter, puzzle, start, self.packed_goals())
            }
            Algorithm::Astar | Algorithm::Idastar | Algorithm::Baestar => {
                unreachable!("{algorithm} has a heuristic")
            }
        }
    }

    fn search_bitset<B: Packed>(
        &self,
        meter: &Meter,
        puzzle: &PackedPuzzle<B>,
        start: B,
    ) -> Answer<B> {
        meter.prove_at_least(1)?;
        let plan = self.plan().expect("the ladder offers `bitset` only where a blank slides");
        let layout = Layout::new(meter.account(0), plan, 2, !self.solver.portable)?;
        let Some(middle) =
            bitset::midpoint(meter, &layout, &self.start.cells, self.goals.boards())?
        else {
            return Ok(None);
        };
        drop(layout);

        let (middle, limits) = (B::pack(&middle), self.limits().unobserved());
        let halves = Meter::new(&limits);
        let first = bidir::serial(&halves, puzzle, start, [middle]);
        let second = bidir::serial(&halves, puzzle, middle, self.packed_goals());
        meter.absorb(&halves);
        let (first, second) = first?.zip(second?).expect("both balls reached the midpoint");
        Ok(Some([first.as_slice(), &second[1..]].concat()))
    }

    fn search_informed<B: Packed, H: Heuristic<B, Memo: Send> + Sync>(
        &self,
        meter: &Meter,
        algorithm: Algorithm,
        ends: &Ends<H>,
    ) -> Answer<B> {
        let (ref problem, start, goal) = self.pack::<B>();
        let (heuristic, is_goal) = (&ends.to_goal, |board: &B| goal.matches(board));
        match (algorithm, &ends.to_start) {
            (Algorithm::Baestar, Some(to_start)) => {
                baestar::search(meter, problem, (heuristic, to_start), start, self.packed_goals())
            }
            (Algorithm::Idastar, _) => {
                let scout_states =
                    if self.solvability == Solvability::Solvable { 0 } else { u64::MAX };
                idastar::Task { problem, heuristic, is_goal, scout_states }.parallel(meter, start)
            }
            (Algorithm::Astar, _) => astar::search(meter, problem, heuristic, start, is_goal),
            _ => unreachable!("{algorithm} takes no heuristic"),
        }
    }
}

/// Whether a rung that stopped so leaves room for the next: it does unless it hit a limit of the
/// caller's that would stop the next one too.
pub(super) fn gives_way(cause: Stop, budget: Option<u64>, limits: &Limits) -> bool {
    match cause {
        Stop::Memory | Stop::WillNotFit { .. } => true,
        Stop::Expansions => {
            budget.is_some_and(|budget| limits.max_expanded.is_none_or(|most| budget < most))
        }
        _ => false,
    }
}
