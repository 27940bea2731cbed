//! Sets up the searches for one board, by implementing [`Job`] for [`BoardJob`]. It tells the generic solver
//! which algorithms and heuristics suit the board. For each that the solver tries, it builds the heuristic
//! and converts the board to its compact form.
//!
//! It also starts the searches that exist only for boards: the BFS with one bit for each board, the backward
//! search from a goal that is mostly wildcards, and the anytime search, which keeps shortening a quick first
//! solution.

use super::estimator::BoardEstimator;
use super::heuristics::{BoardHeuristic, weakened_gap};
use super::job::{BoardJob, MAX_GOAL_BOARDS};
use super::packed_instance::PackedInstance;
use super::solution::to_board;
use super::{pattern, portfolio};
use crate::base::error::Error;
use crate::base::report::{Answer, Census, Outcome, Report, Stop};
use crate::board::anytime::ProofMethods;
use crate::board::puzzle::Board;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packed_puzzle::{PackedGoal, PackedPuzzle};
use crate::board::{anytime, bitset};
use crate::engine::{Limits, Monitor, TwoWay};
use crate::group::after_a_moment;
use crate::solver::Switch;
use crate::solver::{
    Algorithm, Choice, HeuristicChoice, HeuristicOffer, Job, JobContext, Preparation, Prepared,
    SearchResult, Searchable, Setting, Solvability, Stage, StateRef, solve,
};

impl Job for BoardJob<'_> {
    fn context(&self) -> JobContext<'_> {
        self.context
    }

    fn backward_obstacle(&self) -> Option<String> {
        (!self.can_list_goals()).then(|| {
            format!("it starts from every board that matches the goal, and more than {MAX_GOAL_BOARDS} do")
        })
    }

    fn prepare(&self, stage: Stage) -> Result<Option<Box<dyn Searchable + '_>>, Stop> {
        // The move pruning comes first, since the tables may take all the memory.
        let pruning =
            self.cache.prunings.get(self.start, stage.preparation, self.context.table_limits());
        let mut estimators = [None, None];
        let heuristic = stage.heuristic.map(BoardHeuristic::named);
        let sees_costs = stage.algorithm.takes(Setting::Costs);
        let costs = self.costs(heuristic.filter(|_| sees_costs));
        if let Some(heuristic) = heuristic.filter(|_| sees_costs || costs.is_unit) {
            let all_partitions = stage.preparation == Preparation::Full;
            let Some(to_goal) = self.to_goal(heuristic, costs, stage.may_build, all_partitions)?
            else {
                return Ok(None);
            };
            let to_start = stage.algorithm.is_two_ended().then(|| self.to_start(heuristic));
            estimators = [Some(to_goal), to_start.transpose()?.flatten()];
        }
        Ok(Some(with_packing!(self.start.cells.len(), B => {
            Box::new(Prepared { pruning, costs, ..self.packed::<B>(stage, estimators) })
        })))
    }

    fn has_costs(&self) -> bool {
        !self.costs(None).is_unit
    }

    fn heuristics(&self) -> Vec<HeuristicOffer> {
        let offer = |heuristic: &BoardHeuristic| HeuristicOffer {
            name: if *heuristic == BoardHeuristic::Gap {
                weakened_gap(self.ignored_by_gap())
            } else {
                heuristic.name()
            },
            obstacle: heuristic.obstacle(self.goal),
        };
        BoardHeuristic::EVERY.iter().map(offer).collect()
    }

    fn default_heuristic(&self) -> &'static str {
        match self.context.solver.choice.algorithm {
            // An anytime search has little time, so it uses a heuristic that needs no tables.
            Some(Algorithm::Anytime) if BoardHeuristic::Conflict.obstacle(self.goal).is_none() => {
                BoardHeuristic::Conflict.name()
            }
            _ => portfolio::default_heuristic(self).name(),
        }
    }

    fn portfolio(&self) -> Vec<Stage> {
        portfolio::automatic(self)
    }

    fn default_algorithm(&self) -> Algorithm {
        let choice = self.context.solver.choice;
        if !choice.is_stepwise() {
            portfolio::best_informed(self)
        } else if choice.heuristic.is_some() || self.start.rules.has_blank() {
            Algorithm::Astar
        } else if self.has_costs() {
            Algorithm::Ucs
        } else {
            Algorithm::Bfs
        }
    }

    fn refine(&self, stage: Stage) -> Result<Vec<Stage>, Error> {
        let choice = self.context.solver.choice;
        if choice.tuning.order.is_some()
            && (self.start.rules.grid().is_none() || self.start.is_ring())
        {
            return Err(Error::unsupported("an order of moves needs a grid"));
        }
        let heuristic = stage.heuristic.map(BoardHeuristic::named);
        let prunes_by_default = stage.algorithm == Algorithm::Idastar
            && !choice.is_stepwise()
            && !self.has_costs()
            && heuristic.is_some_and(|heuristic| heuristic.prunes_idastar(self.start));
        Ok(match choice.tuning.pruning.unwrap_or(prunes_by_default.into()) {
            Switch::On if heuristic == Some(BoardHeuristic::PdbLarge) => {
                portfolio::large_tables(self)
            }
            Switch::On => vec![Stage { preparation: Preparation::Light, ..stage }],
            Switch::Off => vec![stage],
        })
    }

    fn specialised_obstacle(&self, algorithm: Algorithm) -> Option<&'static str> {
        (algorithm == Algorithm::Anytime && self.start.rules.grid().is_none())
            .then_some("it needs a grid")
    }

    fn solvability(&self) -> &Solvability {
        self.proof()
    }

    fn listing_heuristic(&self, used: &'static str, length: usize) -> Option<&'static str> {
        if self.has_costs() {
            return Some(used);
        }
        let rules = &self.start.rules;
        // Named moves give far more paths than a sliding blank does. A depth-first search is fast
        // enough only if the estimate is at least three quarters of the true length.
        let is_close = || self.estimate(BoardHeuristic::named(used)) as usize * 4 >= length * 3;
        // A depth-first search visits each solution in turn, and repeated labels can give far too
        // many solutions for that.
        let suits = used != BoardHeuristic::Euclidean.name()
            && rules.has_distinct_labels()
            && self.start.cells.len() > 10
            && (rules.has_blank() || is_close());
        suits.then_some(used)
    }

    fn census(&self) -> Census<StateRef> {
        super::census::census(self, &*self.blind())
    }

    fn quick_count(&self) -> Option<u128> {
        self.cache.reaches.count(self.start, &after_a_moment())
    }

    /// A board looks out of reach if it is a solvable grid that is too large for strong tables, and
    /// a short probe fails to solve it but proves that it is far from its goal.
    fn looks_out_of_reach(&self) -> bool {
        const FAR: usize = 50;
        const PROBE_EXPANSIONS: u64 = 50_000;
        let is_large = self.start.cells.len() > 16
            && !self.has_costs()
            && self.start.rules.grid().is_some()
            && self.is_solvable();
        let probe = || {
            let limits = self.context.limits().unobserved().within(Some(PROBE_EXPANSIONS));
            self.prove(limits, ProofMethods::NoTables, None).outcome
        };
        is_large
            && matches!(probe(), Outcome::Stopped { lower_bound: FAR.., cause: Stop::Expansions })
    }
}

impl BoardJob<'_> {
    fn packed<B: Packed>(
        &self,
        Stage { algorithm, is_variant, .. }: Stage,
        estimators: [Option<BoardEstimator>; 2],
    ) -> Prepared<'_, PackedInstance<'_, B>> {
        let mut puzzle = PackedPuzzle::new(self.start);
        let tuning = self.context.solver.choice.tuning;
        if let Some((order, graph)) = tuning.order.zip(self.start.rules.graph()) {
            // IDA* pushes the successors on a stack, and so tries the last one first.
            let order = if algorithm == Algorithm::Idastar { order.reversed() } else { order };
            puzzle = puzzle.along(self.ordered_graph.get_or_init(|| graph.in_order(order)));
        }
        let (start, goal, goals) = (self.start, PackedGoal::new(self.goal), &self.goals);
        let mut prepared = Prepared::new(PackedInstance { puzzle, start, goal, goals });
        [prepared.to_goal, prepared.to_start] =
            estimators.map(|estimator| Some(estimator?.erased() as _));
        let simd = !self.context.solver.is_portable;
        prepared.specialised = match algorithm {
            Algorithm::Bitset => Some(Box::new(move |monitor| {
                bitset::search::shortest_path(monitor, self.bitset_plan(), simd, start, goals)
            })),
            Algorithm::Bfs if is_variant => Some(Box::new(move |monitor| {
                pattern::shortest_path(
                    monitor,
                    &TwoWay(&PackedPuzzle::new(start)),
                    start,
                    self.goal,
                )
            })),
            Algorithm::Anytime => {
                let estimate = prepared.estimate().unwrap_or(0.0) as usize;
                Some(Box::new(move |monitor| self.anytime(monitor, estimate)))
            }
            _ => None,
        };
        prepared
    }

    fn anytime<B: Packed>(&self, monitor: &Monitor, estimate: usize) -> Answer<B> {
        let grid = self.start.rules.grid().expect("it is offered only on grids");
        let prover =
            |limits, methods| self.prove(limits, methods, self.context.solver.choice.heuristic);
        let boards = |blank_path: Vec<u8>| {
            let mut path = vec![B::pack(&self.start.cells)];
            for step in blank_path.windows(2) {
                path.push(path[path.len() - 1].slide(step[1].into(), step[0].into()));
            }
            path
        };
        Ok(anytime::search(monitor, grid, (self.start, self.goal), estimate, &prover)?.map(boards))
    }

    /// Runs an exact search of this grid, under `limits` in place of the job's own.
    fn prove(
        &self,
        limits: Limits,
        methods: ProofMethods,
        heuristic: Option<HeuristicChoice>,
    ) -> Report<Board> {
        let heuristic = heuristic.filter(|_| !self.has_costs());
        let quick = if BoardHeuristic::Conflict.obstacle(self.goal).is_none() {
            BoardHeuristic::Conflict
        } else {
            BoardHeuristic::Distance
        };
        let mut solver = self.context.solver.choosing(match methods {
            ProofMethods::AnyMethod => Choice { heuristic, ..Choice::default() },
            ProofMethods::NoTables => Choice {
                algorithm: Some(Algorithm::Idastar),
                heuristic: heuristic.or(Some(quick.into())),
                ..Choice::default()
            },
        });
        (solver.counts_moves, solver.has_untimed_tables) = (true, false);
        // The tables are already deducted from these limits, and the new job will deduct them
        // again.
        let max_memory = limits.max_memory.map(|left| left.saturating_add(solver.tables.bytes()));
        solver.limits = Limits { max_memory, ..limits };
        let result = BoardJob::new(JobContext::new(&solver), self.start, self.goal)
            .and_then(|job| solve(&job, None));
        let SearchResult { outcome, stats, .. } = result.expect("these methods serve every grid");
        Report::of_unit_costs(outcome.map(to_board), stats)
    }
}
