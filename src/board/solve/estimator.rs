//! Builds a board heuristic, with any tables that it needs, for one target. The target is the goal
//! or, for the backward side of a bidirectional search, the start.

use std::sync::Arc;

use super::heuristics::BoardHeuristic;
use super::packed_instance::PackedInstance;
use crate::base::cost::Cost;
use crate::base::report::Stop;
use crate::board::heuristic::pdb::{Partition, PatternSize, PatternSum, TableStore};
use crate::board::heuristic::{Conflict, Distance, Pairs, Parts};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::rules::{Code, Moves};
use crate::board::puzzle::{Board, Goal};
use crate::engine::{AnyEstimator, Limits, Monitor};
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
}

/// Where a heuristic's tables may come from.
#[derive(Clone, Copy)]
pub(super) struct TableSource<'a> {
    pub store: &'a TableStore<'a>,
    pub context: JobContext<'a>,
    pub may_build: bool,
    /// Whether to use every partition of the tiles that fits in memory, and not only the best.
    pub all_partitions: bool,
}

impl BoardEstimator {
    /// Builds `heuristic` for `target`, to which it must apply. `sample` is any board of the
    /// puzzle. Returns `None` if tables are missing and may not be built.
    pub fn new(
        heuristic: BoardHeuristic,
        sample: &Board,
        target: &Goal,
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
                return Ok(Some(Self::Pairs(new(puzzle, completions).into())));
            }
        };
        let patterns = |size| {
            Ok(match graph.cells() {
                ..=16 => pattern_sum(target, size, source)?.map(Self::FewPatterns),
                _ if source.all_partitions && partitions(target, size).len() > 1 => {
                    pattern_sum(target, size, source)?.map(Self::ManyPartitions)
                }
                _ => pattern_sum(target, size, source)?.map(Self::ManyPatterns),
            })
        };
        let distance = |most| {
            Ok(Some(Self::Distance(Distance::new(graph, labels, completions).capped(most).into())))
        };
        match heuristic {
            BoardHeuristic::Zero | BoardHeuristic::Gap => distance(0),
            BoardHeuristic::Misplaced => distance(1),
            BoardHeuristic::Distance => distance(u8::MAX),
            BoardHeuristic::Conflict => Ok(graph.grid().map(|grid| {
                Self::Conflict(Conflict::new(graph, grid, labels, completions).into())
            })),
            BoardHeuristic::Pdb => patterns(PatternSize::Small),
            BoardHeuristic::PdbLarge => patterns(PatternSize::Large),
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
            _ => unreachable!("the number of patterns follows from the packing"),
        }
    }

    pub fn at(&self, cells: &[Code]) -> Cost {
        with_packing!(cells.len(), B => self.clone().erased::<B>().estimate(&B::pack(cells)))
    }
}

fn pattern_sum<const TERMS: usize, const SUMS: usize>(
    target: &Goal,
    size: PatternSize,
    TableSource { store, context, may_build, all_partitions }: TableSource,
) -> Result<Option<Arc<PatternSum<TERMS, SUMS>>>, Stop> {
    let mut ready = Vec::new();
    for partition in
        partitions(target, size).into_iter().take(if all_partitions { usize::MAX } else { 1 })
    {
        let limits = Limits { max_expanded: None, ..context.limits().unobserved() };
        match store.fetch(
            &Monitor::new(&limits),
            &partition,
            may_build,
            !context.solver.is_portable,
        ) {
            Ok(Some(databases)) => ready.push((partition, databases)),
            Ok(None) => break,
            Err(Stop::Memory) if !ready.is_empty() => break,
            Err(stop) => return Err(stop),
        }
    }
    let board = target.board().filter(|_| !ready.is_empty());
    Ok(board.map(|board| Arc::new(PatternSum::new(&ready, &board.cells))))
}

pub(super) fn partitions(target: &Goal, size: PatternSize) -> Vec<Partition> {
    let blank = target.board().and_then(|board| board.blank());
    target
        .rules
        .grid()
        .zip(blank)
        .map_or_else(Vec::new, |(grid, blank)| Partition::all(grid, blank, size))
}
