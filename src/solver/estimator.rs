//! The built-in heuristics: which puzzles each can serve, and making one ready for a board.

use std::sync::Arc;

use super::job::Job;
use crate::base::error::Error;
use crate::base::named::named_enum;
use crate::base::report::Stop;
use crate::board::heuristic::own::{Guessed, Own};
use crate::board::heuristic::pdb::{self, Partition, PatternSize, PatternSum};
use crate::board::heuristic::{Conflict, Distance, Pairs, Parts};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packing::PackedPuzzle;
use crate::board::puzzle::rules::{Code, Moves};
use crate::board::puzzle::{Board, Goal};
use crate::engine::{AnyEstimator, Limits, Monitor};

named_enum! {
    /// A built-in heuristic for boards. [`ALL`](Self::ALL) has the first four, from weakest to
    /// strongest. The others are for teaching, and for named moves.
    pub enum BoardHeuristic as "heuristic", of which ALL lists 4 {
        /// Each tile's distance from its goal cell, on any graph: Manhattan distance on a grid.
        Distance = "distance" | "manhattan",
        /// `distance` plus linear conflicts, on grids.
        Conflict = "conflict" | "linear-conflict",
        /// Additive pattern databases that build in under a second, on grids of up to 25 cells.
        Pdb = "pdb",
        /// Larger pattern databases: 7 and 8 tiles on the 15-puzzle.
        PdbLarge = "pdb-large",
        /// 0 for every board, which makes A* uniform-cost search.
        Zero = "zero",
        /// The number of tiles that are not on a goal cell, over the most that a move changes.
        Misplaced = "misplaced" | "hamming",
        /// For named moves: the neighbours that are not so in the goal, over the most that a move parts.
        Gap = "gap",
    }
}

impl BoardHeuristic {
    /// Why it cannot serve `job`, if it cannot.
    pub(super) fn obstacle(self, job: &Job) -> Option<&'static str> {
        let rules = &job.start.rules;
        let fits_tables = job.goal.board().is_some()
            && rules.tile_grid().is_some_and(|grid| {
                grid.rows > 1 && grid.columns > 1 && grid.cells() <= pdb::MAX_CELLS
            });
        match self {
            Self::Zero | Self::Misplaced => None,
            Self::Gap => rules.has_blank().then_some("it needs named moves"),
            _ if !rules.has_blank() => Some("it needs a blank that slides"),
            Self::Distance => None,
            _ if rules.grid().is_none() => {
                Some("it needs a grid on which tiles slide between cells that are side by side")
            }
            Self::Conflict => None,
            Self::Pdb | Self::PdbLarge => (!fits_tables).then_some(
                "it needs a grid from 2x2 up to 25 cells, distinct labels and a goal without `?`",
            ),
        }
    }

    /// `chosen` if it can serve, or else the strongest that needs no long wait.
    pub(super) fn settle(job: &Job, chosen: Option<Self>) -> Result<Self, Error> {
        let serves = |heuristic: &Self| heuristic.obstacle(job).is_none();
        let mut worth_it =
            [Self::Pdb, Self::Conflict].into_iter().skip(usize::from(job.start.cells.len() <= 9));
        let heuristic = match chosen {
            Some(chosen) => chosen,
            None if job.start.rules.has_blank() => worth_it.find(serves).unwrap_or(Self::Distance),
            None => Self::for_named_moves(job).0,
        };
        let Some(obstacle) = heuristic.obstacle(job) else { return Ok(heuristic) };
        let able = Self::EVERY.iter().copied().filter(serves).map(Self::name);
        Err(refusal(heuristic.name(), obstacle, able))
    }

    /// The one that says the most of the start, and what it says.
    pub(super) fn for_named_moves(job: &Job) -> (Self, u32) {
        let [gap, misplaced] = [Self::Gap, Self::Misplaced].map(|heuristic| {
            let estimator = Estimator::new(job, heuristic, Needs::default()).ok().flatten();
            (heuristic, estimator.map_or(0, |estimator| estimator.at_start(job)))
        });
        if gap.1 >= misplaced.1 { gap } else { misplaced }
    }

    /// Whether IDA*, asked for by name with this, skips more than the textbook's does.
    pub(crate) fn prunes_idastar(self, board: &Board) -> bool {
        matches!(self, Self::Pdb | Self::PdbLarge) || !board.rules.has_blank()
    }

    /// The one that a course would begin with, which needs no tables.
    pub(crate) fn plain(board: &Board) -> Self {
        if board.rules.has_blank() { Self::Distance } else { Self::Gap }
    }
}

/// The error for a strategy or heuristic that cannot serve, which names those that are `able`.
pub(super) fn refusal<'a>(
    name: &str,
    obstacle: &str,
    able: impl Iterator<Item = &'a str>,
) -> Error {
    let able = able.collect::<Vec<_>>().join(", ");
    Error::unsupported(format!("`{name}` cannot serve this puzzle: {obstacle}; use one of {able}"))
}

/// The heuristic toward the goal and, for a search from both ends, the one toward the start.
pub(super) struct Ends<H> {
    pub to_goal: H,
    to_start: Option<H>,
}

impl<H> Ends<H> {
    fn erased<'a, B: Packed>(&self) -> Heuristics<'_, 'a, B>
    where
        H: AnyEstimator<PackedPuzzle<'a, B>>,
    {
        [Some(&self.to_goal), self.to_start.as_ref().map(|to_start| to_start as _)]
    }
}

/// By side.
pub(super) type Heuristics<'h, 'a, B> = [Option<&'h dyn AnyEstimator<PackedPuzzle<'a, B>>>; 2];

/// A built-in heuristic, with its tables for one board.
pub(super) enum Estimator {
    Distance(Ends<Distance>),
    Conflict(Ends<Conflict>),
    Pairs(Ends<Pairs>),
    Own(Ends<Guessed>),
    /// Up to 16 cells. Every node of a search carries a cursor for each pattern, so room counts.
    FewPatterns(Ends<PatternSum<6, 2>>),
    ManyPatterns(Ends<PatternSum<10, 2>>),
    /// Only for a search that holds one path, since a node then takes 300 bytes.
    ManyPartitions(Ends<PatternSum<28, 16>>),
}

/// What a search wants of its heuristic.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub both_ends: bool,
    /// Whether to go without tables that would have to be built.
    pub only_if_ready: bool,
    /// As many as there are and fit, in place of the best.
    pub all_partitions: bool,
}

impl Estimator {
    /// `None` if the puzzle cannot have this heuristic, or its tables are missing and not to be built.
    pub fn new(job: &Job, heuristic: BoardHeuristic, needs: Needs) -> Result<Option<Self>, Stop> {
        let labels = job.start.rules.labels.len();
        let start = needs.both_ends.then(|| Goal::from(job.start.clone()));
        let graph = match &job.start.rules.moves {
            Moves::Slide(graph) => graph,
            Moves::Permute(moves) => {
                let new = match heuristic {
                    BoardHeuristic::Zero => Pairs::zero,
                    BoardHeuristic::Misplaced => Pairs::misplaced,
                    BoardHeuristic::Gap => Pairs::gap,
                    _ => return Ok(None),
                };
                let puzzle = Parts { moves, cells: job.start.cells.len(), labels };
                return Ok(Some(Self::Pairs(ends(job, start.as_ref(), |target| {
                    new(puzzle, target)
                }))));
            }
        };
        let patterns = |size| {
            let start = start.as_ref();
            Ok(match graph.cells() {
                ..=16 => pattern_ends(job, size, start, needs)?.map(Self::FewPatterns),
                _ if needs.all_partitions && partitions(job.goal, size).len() > 1 => {
                    pattern_ends(job, size, start, needs)?.map(Self::ManyPartitions)
                }
                _ => pattern_ends(job, size, start, needs)?.map(Self::ManyPatterns),
            })
        };
        let distance = |most| {
            let toward = |target: &Completions| Distance::new(graph, labels, target).capped(most);
            Ok(Some(Self::Distance(ends(job, start.as_ref(), toward))))
        };
        match heuristic {
            BoardHeuristic::Zero => distance(0),
            BoardHeuristic::Misplaced => distance(1),
            BoardHeuristic::Distance => distance(u8::MAX),
            BoardHeuristic::Conflict => Ok(graph.grid().map(|grid| {
                Self::Conflict(ends(job, start.as_ref(), |target| {
                    Conflict::new(graph, grid, labels, target)
                }))
            })),
            BoardHeuristic::Pdb => patterns(PatternSize::Small),
            BoardHeuristic::PdbLarge => patterns(PatternSize::Large),
            BoardHeuristic::Gap => Ok(None),
        }
    }

    pub fn own(job: &Job, own: Own) -> Self {
        let guess = Arc::clone(&job.resources.guesses[own.number]);
        let to_goal = Guessed { guess, sample: job.start.clone(), goal: job.goal.clone() };
        Self::Own(Ends { to_goal, to_start: None })
    }

    /// What it says of the job's start.
    pub fn at_start(&self, job: &Job) -> u32 {
        self.at(&job.start.cells)
    }

    pub fn at(&self, cells: &[Code]) -> u32 {
        with_packing!(cells.len(), B => self.erased::<B>()[0].map_or(0, |to_goal| to_goal.estimate(&B::pack(cells)) as u32))
    }

    /// The conditions keep the compiler from building searches that can never run.
    pub fn erased<'a, B: Packed>(&self) -> Heuristics<'_, 'a, B> {
        match self {
            Self::Distance(ends) => ends.erased(),
            Self::Conflict(ends) => ends.erased(),
            Self::Pairs(ends) => ends.erased(),
            Self::Own(ends) if const { cfg!(feature = "python") } => ends.erased(),
            Self::FewPatterns(ends) if const { B::CELLS == 16 } => ends.erased(),
            Self::ManyPatterns(ends) if const { B::CELLS == 25 } => ends.erased(),
            Self::ManyPartitions(ends) if const { B::CELLS == 25 } => ends.erased(),
            _ => unreachable!("the room for patterns follows the packing"),
        }
    }
}

/// `None` if a limit stopped the building of the heuristic's tables.
pub(super) fn estimate(job: &Job, chosen: Option<BoardHeuristic>) -> Result<Option<u32>, Error> {
    let estimator = Estimator::new(job, BoardHeuristic::settle(job, chosen)?, Needs::default());
    Ok(estimator.ok().flatten().map(|estimator| estimator.at_start(job)))
}

fn ends<H>(job: &Job, start: Option<&Goal>, toward: impl Fn(&Completions) -> H) -> Ends<H> {
    let to_start = start.map(|start| toward(&Completions::new(start, job.start)));
    Ends { to_goal: toward(&job.goals), to_start }
}

fn pattern_ends<const TERMS: usize, const SUMS: usize>(
    job: &Job,
    size: PatternSize,
    start: Option<&Goal>,
    needs: Needs,
) -> Result<Option<Ends<PatternSum<TERMS, SUMS>>>, Stop> {
    let Some(to_goal) = pattern_sum(job, job.goal, size, needs)? else { return Ok(None) };
    // Starts differ from board to board, which large tables would not repay.
    let to_start = start.map(|start| pattern_sum(job, start, PatternSize::Small, Needs::default()));
    Ok(Some(Ends { to_goal, to_start: to_start.transpose()?.flatten() }))
}

fn pattern_sum<const TERMS: usize, const SUMS: usize>(
    job: &Job,
    target: &Goal,
    size: PatternSize,
    needs: Needs,
) -> Result<Option<PatternSum<TERMS, SUMS>>, Stop> {
    let (mut ready, simd) = (Vec::new(), !job.resources.is_portable);
    let wanted = if needs.all_partitions { usize::MAX } else { 1 };
    for partition in partitions(target, size).into_iter().take(wanted) {
        let limits = Limits { max_expanded: None, ..job.limits().unobserved() };
        match job.resources.tables.fetch(
            &Monitor::new(&limits),
            &partition,
            !needs.only_if_ready,
            simd,
        ) {
            Ok(Some(databases)) => ready.push((partition, databases)),
            Ok(None) => break,
            Err(Stop::Memory) if !ready.is_empty() => break,
            Err(stop) => return Err(stop),
        }
    }
    let board = target.board().filter(|_| !ready.is_empty());
    Ok(board.map(|board| PatternSum::new(&ready, &board.cells)))
}

pub(super) fn partitions(target: &Goal, size: PatternSize) -> Vec<Partition> {
    let blank = target.board().and_then(|board| board.blank());
    target
        .rules
        .grid()
        .zip(blank)
        .map_or_else(Vec::new, |(grid, blank)| Partition::all(grid, blank, size))
}
