//! Builds a chosen heuristic for boards, with any lookup tables that it needs, and hands it to the searches
//! behind one common interface. It estimates distances to one *target*: the goal or, for the backward side of
//! a bidirectional search, the start.

use std::sync::Arc;

use super::heuristics::BoardHeuristic;
use super::packed_instance::PackedInstance;
use crate::base::cost::{Cost, CostModel};
use crate::base::report::Stop;
use crate::board::heuristic::pdb::{
    Database, Partition, PatternSize, PatternSum, TableStore, WeightedPatternSum,
};
use crate::board::heuristic::{
    Conflict, Distance, Pairs, Parts, Slides, WeightedConflict, WeightedDistance, WeightedPairs,
};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::rules::{Code, Moves};
use crate::board::puzzle::{Board, Goal};
use crate::engine::{AnyEstimator, Monitor};
use crate::solver::JobContext;

/// A heuristic with its tables. This is an enum, not a trait object, so that a search knows the
/// concrete type and can inline its calls.
#[derive(Clone)]
pub(super) enum BoardEstimator {
    Distance(Arc<Distance>),
    Conflict(Arc<Conflict>),
    Pairs(Arc<Pairs>),
    /// Pattern databases for up to 16 cells. Every search node stores a cursor for each pattern, so
    /// the number of patterns is a part of the type.
    FewPatterns(Arc<PatternSum<6, 2>>),
    ManyPatterns(Arc<PatternSum<10, 2>>),
    /// Pattern databases under several partitions. Only IDA* uses these, since a node then takes
    /// 300 bytes.
    ManyPartitions(Arc<PatternSum<28, 16>>),
    WeightedDistance(Arc<WeightedDistance>),
    WeightedConflict(Arc<WeightedConflict>),
    WeightedPairs(Arc<WeightedPairs>),
    WeightedPatterns(Arc<WeightedPatternSum>),
}

/// Where a heuristic's tables may come from.
#[derive(Clone, Copy)]
pub(super) struct TableSource<'a> {
    pub store: &'a TableStore<'a>,
    pub context: JobContext<'a>,
    pub may_build: bool,
    /// Whether to use every partition of the tiles that fits in memory, and not only the best.
    pub all_partitions: bool,
    /// The k of `gap-k`.
    pub ignored_by_gap: u8,
}

impl TableSource<'_> {
    fn fetch(self, partition: &Partition) -> Result<Option<Vec<Arc<Database>>>, Stop> {
        let limits = self.context.table_limits();
        self.store.fetch(
            &Monitor::new(&limits),
            partition,
            self.may_build,
            !self.context.solver.is_portable,
        )
    }
}

impl BoardEstimator {
    /// Builds `heuristic` for `target`, to which it must apply. `sample` is any board of the
    /// puzzle. Returns `None` if tables are missing and may not be built. Its estimates are in the ticks of `costs`.
    pub fn new(
        heuristic: BoardHeuristic,
        sample: &Board,
        target: &Goal,
        costs: CostModel,
        source: TableSource,
    ) -> Result<Option<Self>, Stop> {
        let (labels, completions) = (sample.rules.labels.len(), &Completions::new(target, sample));
        let graph = match &sample.rules.moves {
            Moves::Slide(graph) => graph,
            Moves::Permute(moves) => {
                let new = match heuristic {
                    BoardHeuristic::Gap => Pairs::gap,
                    BoardHeuristic::Misplaced => Pairs::misplaced,
                    _ => Pairs::zero,
                };
                let puzzle = Parts { moves, cells: sample.cells.len(), labels };
                let ignored =
                    if heuristic == BoardHeuristic::Gap { source.ignored_by_gap } else { 0 };
                let pairs = new(puzzle, completions)
                    .ignoring_first(puzzle.cells.min(ignored.into()), completions);
                return Ok(Some(match sample.rules.costs.as_ref().filter(|_| !costs.is_unit) {
                    Some(costs) => {
                        Self::WeightedPairs(WeightedPairs::new(pairs, moves, costs.ticks()).into())
                    }
                    None => Self::Pairs(pairs.into()),
                }));
            }
        };
        if !costs.is_unit {
            let ticks = &|tile, from, to| {
                sample
                    .rules
                    .costs
                    .as_ref()
                    .map_or(costs.one(), |costs| costs.slide_ticks(tile, from, to))
            };
            return Self::weighted(
                heuristic,
                Slides { graph, labels, ticks },
                target,
                completions,
                source,
            );
        }
        let patterns = |size| {
            Ok(match graph.cells() {
                ..=16 => pattern_sum(target, size, source)?.map(Self::FewPatterns),
                _ if source.all_partitions && partitions(target, size, false).len() > 1 => {
                    pattern_sum(target, size, source)?.map(Self::ManyPartitions)
                }
                _ => pattern_sum(target, size, source)?.map(Self::ManyPatterns),
            })
        };
        let distance = |most| {
            Ok(Some(Self::Distance(Distance::new(graph, labels, completions).capped(most).into())))
        };
        match heuristic {
            BoardHeuristic::Zero | BoardHeuristic::Gap | BoardHeuristic::Euclidean => distance(0),
            BoardHeuristic::Misplaced => distance(1),
            BoardHeuristic::Distance => distance(u8::MAX),
            BoardHeuristic::Conflict => Ok(graph.grid().map(|grid| {
                Self::Conflict(Conflict::new(graph, grid, labels, completions).into())
            })),
            BoardHeuristic::Pdb => patterns(PatternSize::Small),
            BoardHeuristic::PdbLarge => patterns(PatternSize::Large),
        }
    }

    fn weighted(
        heuristic: BoardHeuristic,
        puzzle: Slides,
        target: &Goal,
        goals: &Completions,
        source: TableSource,
    ) -> Result<Option<Self>, Stop> {
        let distance = || WeightedDistance::cheapest_ways(puzzle, goals);
        let by_tile = |sum: WeightedDistance| Ok(Some(Self::WeightedDistance(sum.into())));
        let patterns = |size| {
            let Some((partition, goal)) = partitions(target, size, true).pop().zip(target.board())
            else {
                return Ok(None);
            };
            let sum =
                |databases| WeightedPatternSum::new(distance(), &partition, databases, &goal.cells);
            Ok(source
                .fetch(&partition)?
                .map(|databases| Self::WeightedPatterns(sum(databases).into())))
        };
        match (heuristic, puzzle.graph.grid(), &target.rules.costs) {
            (BoardHeuristic::Distance, ..) => by_tile(distance()),
            (BoardHeuristic::Misplaced, ..) => by_tile(WeightedDistance::misplaced(puzzle, goals)),
            (BoardHeuristic::Euclidean, Some(grid), _) => {
                by_tile(WeightedDistance::euclidean(puzzle, grid, goals))
            }
            (BoardHeuristic::Conflict, Some(grid), Some(costs)) => {
                let lines = Conflict::new(puzzle.graph, grid, puzzle.labels, goals);
                Ok(Some(Self::WeightedConflict(
                    WeightedConflict { lines, distance: distance(), weights: costs.ticks().into() }
                        .into(),
                )))
            }
            (BoardHeuristic::Pdb, ..) => patterns(PatternSize::Small),
            (BoardHeuristic::PdbLarge, ..) => patterns(PatternSize::Large),
            _ => by_tile(WeightedDistance::zero(puzzle, goals)),
        }
    }

    /// Converts the heuristic to a trait object for boards packed as `B`. The `const` guards keep
    /// the compiler from generating searches for combinations that never occur.
    pub fn erased<'a, B: Packed>(self) -> Arc<dyn AnyEstimator<PackedInstance<'a, B>>> {
        match self {
            Self::Distance(estimator) => estimator,
            Self::Conflict(estimator) => estimator,
            Self::Pairs(estimator) => estimator,
            Self::FewPatterns(estimator) if const { B::CELLS == 16 } => estimator,
            Self::ManyPatterns(estimator) if const { B::CELLS == 25 } => estimator,
            Self::ManyPartitions(estimator) if const { B::CELLS == 25 } => estimator,
            Self::WeightedDistance(estimator) => estimator,
            Self::WeightedConflict(estimator) => estimator,
            Self::WeightedPairs(estimator) => estimator,
            Self::WeightedPatterns(estimator) if const { B::CELLS <= 25 } => estimator,
            _ => unreachable!("the number of patterns follows from the packing"),
        }
    }

    pub fn at(&self, cells: &[Code]) -> Cost {
        with_packing!(cells.len(), B => self.clone().erased::<B>().estimate(&B::pack(cells)))
    }
}

pub(super) fn pattern_sum<const TERMS: usize, const SUMS: usize>(
    target: &Goal,
    size: PatternSize,
    source: TableSource,
) -> Result<Option<Arc<PatternSum<TERMS, SUMS>>>, Stop> {
    let mut ready = Vec::new();
    for partition in partitions(target, size, false).into_iter().take(if source.all_partitions {
        usize::MAX
    } else {
        1
    }) {
        match source.fetch(&partition) {
            Ok(Some(databases)) => ready.push((partition, databases)),
            Ok(None) => break,
            Err(Stop::Memory) if !ready.is_empty() => break,
            Err(stop) => return Err(stop),
        }
    }
    let board = target.board().filter(|_| !ready.is_empty());
    Ok(board.map(|board| Arc::new(PatternSum::new(&ready, &board.cells))))
}

pub(super) fn partitions(target: &Goal, size: PatternSize, is_weighted: bool) -> Vec<Partition> {
    let Some((grid, goal)) = target.rules.grid().zip(target.board()) else { return Vec::new() };
    let blank = goal.blank().unwrap_or(0);
    match target.rules.costs.as_ref().filter(|_| is_weighted) {
        Some(costs) => {
            let ticks =
                Vec::from_iter(goal.cells.iter().map(|&tile| costs.ticks()[usize::from(tile)]));
            vec![Partition::weighted(grid, blank, &ticks, size)]
        }
        None => Partition::all(grid, blank, size),
    }
}
