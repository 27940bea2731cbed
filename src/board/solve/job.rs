//! [`BoardJob`] holds the working data for solving one board: the start, the goal, a proof of whether the
//! goal can be reached, and the heuristics. The last two are computed when they are first needed. Tables that
//! later boards can reuse go in a cache that the solver keeps.

use std::sync::{Arc, OnceLock};

use super::estimator::{BoardEstimator, TableSource};
use super::heuristics::{BoardHeuristic, ignored_by_gap};
use super::prunings::Prunings;
use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::board::bitset::Plan;
use crate::board::heuristic::pdb::{LoadedTables, TableStore};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::graph::Graph;
use crate::board::puzzle::reach::Reaches;
use crate::board::puzzle::{Board, Goal};
use crate::engine::RecentCache;
use crate::group::after_a_moment;
use crate::solver::{JobContext, Solvability};

/// The most boards that a goal with open (`?`) cells may match, if a backward search is to start
/// from them all.
pub(super) const MAX_GOAL_BOARDS: f64 = 1e6;

/// What a solver and its clones keep from one board to the next.
#[derive(Default)]
pub(super) struct BoardCache {
    pub tables: LoadedTables,
    pub prunings: Prunings,
    pub reaches: Reaches,
    estimators: RecentCache<(BoardHeuristic, u8, CostModel, Goal), BoardEstimator>,
}

pub(crate) struct BoardJob<'a> {
    pub(super) context: JobContext<'a>,
    pub(super) cache: Arc<BoardCache>,
    pub(super) start: &'a Board,
    pub(super) goal: &'a Goal,
    pub(super) goals: Completions<'a>,
    solvability: OnceLock<Solvability>,
    /// The graph of the blank's moves, sorted into the order that the caller asked for.
    pub(super) ordered_graph: OnceLock<Graph>,
}

impl<'a> BoardJob<'a> {
    pub fn new(context: JobContext<'a>, start: &'a Board, goal: &'a Goal) -> Result<Self, Error> {
        goal.check_is_for(start)?;
        let (cache, goals) = (context.solver.cache(), Completions::new(goal, start));
        Ok(Self {
            context,
            cache,
            start,
            goal,
            goals,
            solvability: OnceLock::new(),
            ordered_graph: OnceLock::new(),
        })
    }

    /// Whether the goal can be reached, as far as that can be proved without a search and within
    /// the time limit.
    pub(super) fn proof(&self) -> &Solvability {
        let should_stop = &|| self.context.must_stop();
        self.solvability
            .get_or_init(|| self.cache.reaches.solvability(self.start, self.goal, should_stop))
    }

    pub(super) fn can_list_goals(&self) -> bool {
        self.goals.count() <= MAX_GOAL_BOARDS
    }

    /// Whether it is proved that the goal can be reached.
    pub(super) fn is_solvable(&self) -> bool {
        *self.proof() == Solvability::Solvable
    }

    /// The plan of a bitset BFS between the start and the goals.
    pub(super) fn bitset_plan(&self) -> Plan {
        Plan::new(self.start, self.goals.count() > 1.0)
    }

    /// How many boards the start can reach, where that is known.
    pub(super) fn reachable(&self) -> Option<u128> {
        match self.proof() {
            // The board is unsolvable and no search will run, so spend little time on the count.
            Solvability::Unsolvable(..) => self.cache.reaches.count(self.start, &after_a_moment()),
            _ => self.cache.reaches.count(self.start, &|| self.context.must_stop()),
        }
    }

    pub(super) fn table_store(&self) -> TableStore<'_> {
        TableStore { loaded: &self.cache.tables, settings: &self.context.solver.tables }
    }

    pub(super) fn table_source<'s>(
        &'s self,
        store: &'s TableStore,
        may_build: bool,
        all_partitions: bool,
    ) -> TableSource<'s> {
        TableSource {
            store,
            context: self.context,
            may_build,
            all_partitions,
            ignored_by_gap: self.ignored_by_gap(),
        }
    }

    /// The k of `gap-k`, if the caller has chosen that.
    pub(super) fn ignored_by_gap(&self) -> u8 {
        self.context.solver.choice.built_in_heuristic().and_then(ignored_by_gap).unwrap_or(0)
    }

    /// The ticks in which a search under `heuristic` counts. Even if every move costs 1, an estimate with a fraction needs small ones.
    pub(super) fn costs(&self, heuristic: Option<BoardHeuristic>) -> CostModel {
        match &self.start.rules.costs {
            Some(_) if self.context.solver.counts_moves => CostModel::UNIT,
            Some(costs) => costs.model,
            None if heuristic == Some(BoardHeuristic::Euclidean) => CostModel::fine_unit(),
            None => CostModel::UNIT,
        }
    }

    /// Prepares `heuristic` to estimate distances to the goal. Returns `None` if its tables are
    /// missing and may not be built.
    pub(super) fn to_goal(
        &self,
        heuristic: BoardHeuristic,
        costs: CostModel,
        may_build: bool,
        all_partitions: bool,
    ) -> Result<Option<BoardEstimator>, Stop> {
        let store = self.table_store();
        let source = self.table_source(&store, may_build, all_partitions);
        let make = || BoardEstimator::new(heuristic, self.start, self.goal, costs, source);
        // The number of partitions that fit depends on this job's limits, so do not cache it.
        if all_partitions {
            return make();
        }
        let key = (heuristic, source.ignored_by_gap, costs, self.goal.clone());
        match self.cache.estimators.get(key, || make().map_err(Some)?.ok_or(None)) {
            Ok(estimator) => Ok(Some(BoardEstimator::clone(&estimator))),
            Err(stop) => stop.map_or(Ok(None), Err),
        }
    }

    /// Prepares `heuristic` to estimate distances to the start. It uses `pdb` in place of
    /// `pdb-large`, since large tables would not repay their cost for one start. With costs, even small
    /// tables would serve only one start, so it uses `conflict`.
    pub(super) fn to_start(
        &self,
        heuristic: BoardHeuristic,
    ) -> Result<Option<BoardEstimator>, Stop> {
        let costs = self.costs(Some(heuristic));
        let heuristic = match heuristic {
            BoardHeuristic::Pdb | BoardHeuristic::PdbLarge if costs.is_unit => BoardHeuristic::Pdb,
            BoardHeuristic::Pdb | BoardHeuristic::PdbLarge => BoardHeuristic::Conflict,
            other => other,
        };
        let store = self.table_store();
        let source = self.table_source(&store, true, false);
        BoardEstimator::new(heuristic, self.start, &self.start.clone().into(), costs, source)
    }

    /// The value of `heuristic` at the start, or 0 if its tables cannot be built.
    pub(super) fn estimate(&self, heuristic: BoardHeuristic) -> Cost {
        self.to_goal(heuristic, self.costs(Some(heuristic)), true, false)
            .ok()
            .flatten()
            .map_or(0, |estimator| estimator.at(&self.start.cells))
    }
}
