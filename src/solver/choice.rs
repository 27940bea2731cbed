//! Which methods can serve a board, and which to try when the caller names none.
//!
//! How hard a board is shows only by searching it. So the choice is a ladder: each method runs
//! until it has cost a fraction of what the next would take to get started, and then gives way.

use super::job::Job;
use crate::algo::Algorithm::{self, *};
use crate::engine::Limits;
use crate::error::Error;
use crate::heuristic::BoardHeuristic::{self, *};
use crate::heuristic::pdb::{self, Size};
use crate::puzzle::solvable::Solvability;
use crate::sweep::Plan;

/// The most boards that a goal with open cells may match, if a search is to start from them all.
const MAX_GOAL_BOARDS: f64 = 1e6;
/// What the sweep may take unasked when the caller has set no memory limit.
const UNLIMITED_SWEEP_BYTES: u64 = 4 << 30;

/// One rung of the ladder.
#[derive(Clone, Copy)]
pub(super) struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<BoardHeuristic>,
    /// Expansions after which the next rung is tried.
    pub budget: Option<u64>,
    /// Whether missing tables are built, or the rung is passed over.
    pub may_build: bool,
}

impl Method {
    fn blind(algorithm: Algorithm) -> Self {
        Self { algorithm, heuristic: None, budget: None, may_build: true }
    }

    fn informed(algorithm: Algorithm, heuristic: BoardHeuristic) -> Self {
        Self { heuristic: Some(heuristic), ..Self::blind(algorithm) }
    }

    fn within(self, budget: impl Into<Option<u64>>) -> Self {
        Self { budget: budget.into(), ..self }
    }
}

/// If `balls` of the sweep fit, the expansions of a hash-based search that take about a quarter of
/// the sweep's time.
pub(super) fn budget_before_sweep(plan: &Plan, balls: usize, limits: &Limits) -> Option<u64> {
    const NANOSECONDS_PER_EXPANSION: f64 = 100.0;
    const LEAST_BUDGET: u64 = 1_000;
    let budget = plan.nanoseconds(balls) / 4.0 / NANOSECONDS_PER_EXPANSION;
    (plan.bytes(balls) <= limits.max_memory.unwrap_or(UNLIMITED_SWEEP_BYTES))
        .then_some(LEAST_BUDGET.max(budget as u64))
}

impl Job<'_> {
    /// The methods to try, in order. There is at least one.
    pub fn ladder(&self) -> Result<Vec<Method>, Error> {
        // IDA* is the faster, but slow to prove that there is no solution.
        let best_informed = if self.solvability == Solvability::Solvable { Idastar } else { Astar };
        let algorithm = match (self.solver.algorithm, self.solver.heuristic) {
            (None, None) => return Ok(self.automatic_ladder()),
            (None, Some(_)) => best_informed,
            (Some(algorithm), _) => algorithm,
        };
        if let Some(obstacle) = self.obstacle_to(algorithm) {
            let able = Algorithm::ALL
                .iter()
                .filter(|&&other| self.obstacle_to(other).is_none())
                .map(|other| other.name());
            return Err(refusal(algorithm.name(), &obstacle, able));
        }
        match (algorithm.is_informed(), self.solver.heuristic) {
            (true, _) => Ok(vec![Method::informed(algorithm, self.heuristic()?)]),
            (false, None) => Ok(vec![Method::blind(algorithm)]),
            (false, Some(_)) => Err(Error::unsupported(format!(
                "`{algorithm}` takes no heuristic; astar, idastar and baestar do"
            ))),
        }
    }

    /// The caller's heuristic, or else the strongest that needs no long wait.
    pub fn heuristic(&self) -> Result<BoardHeuristic, Error> {
        let serves = |heuristic: &BoardHeuristic| self.obstacle_to_heuristic(*heuristic).is_none();
        let worth_it = [Pdb, Conflict].into_iter().skip(usize::from(self.start.cells.len() <= 9));
        let heuristic =
            self.solver.heuristic.or_else(|| worth_it.into_iter().find(serves)).unwrap_or(Distance);
        match self.obstacle_to_heuristic(heuristic) {
            None => Ok(heuristic),
            Some(obstacle) => Err(refusal(
                heuristic.name(),
                obstacle,
                BoardHeuristic::ALL.iter().copied().filter(serves).map(BoardHeuristic::name),
            )),
        }
    }

    fn obstacle_to(&self, algorithm: Algorithm) -> Option<String> {
        if self.start.rules.graph().is_none() && (algorithm == Bitset || algorithm.is_informed()) {
            Some("it needs a blank that slides, and this puzzle has named moves".into())
        } else if algorithm.is_two_ended() && !self.can_list_goals() {
            Some(format!(
                "it starts from every board that matches the goal, and more than {MAX_GOAL_BOARDS} do"
            ))
        } else {
            None
        }
    }

    fn obstacle_to_heuristic(&self, heuristic: BoardHeuristic) -> Option<&'static str> {
        let Some(graph) = self.start.rules.graph() else {
            return Some("it needs a blank that slides");
        };
        let is_tile_puzzle = graph.grid().is_some_and(|grid| grid.rows > 1 && grid.columns > 1)
            && self.start.has_distinct_labels()
            && self.goal.board().is_some();
        match heuristic {
            Distance => None,
            _ if graph.grid().is_none() => Some("it needs a grid"),
            Pdb | PdbLarge if !is_tile_puzzle || graph.cells() > pdb::MAX_CELLS => Some(
                "it needs a grid from 2x2 up to 25 cells, distinct labels and a goal without `?`",
            ),
            _ => None,
        }
    }

    pub fn can_list_goals(&self) -> bool {
        self.goals.count() <= MAX_GOAL_BOARDS
    }

    fn automatic_ladder(&self) -> Vec<Method> {
        let (serial, parallel) =
            if self.can_list_goals() { (Bidir, ParallelBidir) } else { (Bfs, Parallel) };
        let thorough =
            Method::blind(if rayon::current_num_threads() > 1 { parallel } else { serial });
        let plan = self.plan().filter(|_| self.can_list_goals());
        let before_sweep = plan.and_then(|plan| budget_before_sweep(&plan, 2, &self.limits()));
        let is_grid = self.obstacle_to_heuristic(Conflict).is_none();
        if is_grid && self.solvability == Solvability::Solvable && self.start.has_distinct_labels()
        {
            return self.tile_ladder(before_sweep);
        }
        let quick = Method::blind(serial).within(before_sweep.unwrap_or(50_000));
        match (before_sweep, self.heuristic()) {
            (Some(_), _) => vec![quick, Method::blind(Bitset), thorough],
            (None, Ok(heuristic)) => {
                vec![quick, Method::informed(Astar, heuristic).within(500_000), thorough]
            }
            (None, Err(_)) => vec![quick, thorough],
        }
    }

    /// For sliding tiles, where heuristics are strong.
    fn tile_ladder(&self, before_sweep: Option<u64>) -> Vec<Method> {
        /// An IDA* expansion takes about this fraction of a hash-based one.
        const CHEAPER: u64 = 4;
        const BEFORE_LOADING: u64 = 10_000;
        const BEFORE_BUILDING: u64 = 500_000;
        /// A few seconds, about what the large tables take to build.
        const BEFORE_LARGE_TABLES: u64 = 150_000_000;
        let idastar = |heuristic| Method::informed(Idastar, heuristic);
        let (cells, before_sweep) =
            (self.start.cells.len(), before_sweep.map(|budget| budget * CHEAPER));
        let mut ladder = Vec::new();
        if cells > 10 && self.obstacle_to_heuristic(Pdb).is_none() {
            let is_cached = |size| {
                self.partition(self.goal, size)
                    .is_some_and(|tables| self.solver.shelf.has_files(&tables))
            };
            let before_tables = if is_cached(Size::Small) || is_cached(Size::Large) || cells <= 12 {
                BEFORE_LOADING
            } else {
                BEFORE_BUILDING
            };
            ladder.push(idastar(Conflict).within(before_tables));
            if is_cached(Size::Large) {
                ladder.push(Method { may_build: false, ..idastar(PdbLarge).within(before_sweep) });
            }
            ladder.push(
                idastar(Pdb).within(before_sweep.unwrap_or(u64::MAX).min(BEFORE_LARGE_TABLES)),
            );
            if before_sweep.is_none_or(|budget| budget > BEFORE_LARGE_TABLES / 2) {
                ladder.push(idastar(PdbLarge).within(before_sweep));
            }
            ladder.extend(before_sweep.map(|_| Method::blind(Bitset)));
            ladder.push(idastar(Pdb));
        } else if before_sweep.is_some() {
            ladder.extend([idastar(Conflict).within(before_sweep), Method::blind(Bitset)]);
        }
        // The last resort takes no memory.
        ladder.push(idastar(Conflict));
        ladder
    }
}

fn refusal<'a>(name: &str, obstacle: &str, able: impl Iterator<Item = &'a str>) -> Error {
    let able: Vec<_> = able.collect();
    let advice = if able.is_empty() {
        "no heuristic can".into()
    } else {
        format!("use one of {}", able.join(", "))
    };
    Error::unsupported(format!("`{name}` cannot serve this puzzle: {obstacle}; {advice}"))
}
