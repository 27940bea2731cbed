//! The built-in heuristics: which puzzles each can serve, and making one ready for a board.

use super::job::Job;
use crate::base::error::Error;
use crate::base::named::named_enum;
use crate::base::problem::Heuristic;
use crate::base::report::Stop;
use crate::engine::{Limits, Meter};
use crate::heuristic::pdb::{self, Partition, PatternSum, Size};
use crate::heuristic::{Conflict, Distance};
use crate::puzzle::Goal;
use crate::puzzle::completions::Completions;
use crate::puzzle::packed::{Packed, with_packing};

named_enum! {
    /// A built-in heuristic for boards. [`ALL`](Self::ALL) has the first four, from weakest to
    /// strongest. The others are for teaching, and are taken only by name.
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
        /// The number of tiles that are not on a goal cell.
        Misplaced = "misplaced" | "hamming",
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
            _ if !rules.has_blank() => Some("it needs a blank that slides"),
            Self::Distance | Self::Zero | Self::Misplaced => None,
            _ if rules.grid().is_none() => Some("it needs a grid"),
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
        let heuristic = chosen.or_else(|| worth_it.find(serves)).unwrap_or(Self::Distance);
        let Some(obstacle) = heuristic.obstacle(job) else { return Ok(heuristic) };
        let able = Self::EVERY.iter().copied().filter(serves).map(Self::name);
        Err(refusal(heuristic.name(), obstacle, able))
    }
}

/// The error for a strategy or heuristic that cannot serve, which names those that are `able`.
pub(super) fn refusal<'a>(
    name: &str,
    obstacle: &str,
    able: impl Iterator<Item = &'a str>,
) -> Error {
    let able: Vec<_> = able.collect();
    let advice = if able.is_empty() {
        "no heuristic can".into()
    } else {
        format!("use one of {}", able.join(", "))
    };
    Error::unsupported(format!("`{name}` cannot serve this puzzle: {obstacle}; {advice}"))
}

/// The heuristic toward the goal and, for a search from both ends, the one toward the start.
pub(super) struct Ends<H> {
    pub to_goal: H,
    to_start: Option<H>,
}

impl<H> Ends<H> {
    /// Toward the goal, and toward the start.
    pub fn both(&self) -> (&H, &H) {
        (&self.to_goal, self.to_start.as_ref().expect("the strategy's row says `FromBothEnds`"))
    }
}

/// A built-in heuristic, with its tables for one board.
pub(super) enum Estimator {
    Distance(Ends<Distance>),
    Conflict(Ends<Conflict>),
    /// Up to 16 cells. Every node of a search carries a cursor for each pattern, so room counts.
    FewPatterns(Ends<PatternSum<3>>),
    ManyPatterns(Ends<PatternSum<5>>),
}

/// Evaluates `$body` with `$ends` bound to the heuristic's own type, so that its calls are inlined.
macro_rules! with_estimator {
    ($estimator:expr, $packed:ty, $ends:ident => $body:expr) => {
        // The conditions keep the compiler from building searches that can never run.
        match $estimator {
            Estimator::Distance($ends) => $body,
            Estimator::Conflict($ends) => $body,
            Estimator::FewPatterns($ends) if const { <$packed>::CELLS == 16 } => $body,
            Estimator::ManyPatterns($ends) if const { <$packed>::CELLS == 25 } => $body,
            _ => unreachable!("the room for patterns follows the packing"),
        }
    };
}
pub(super) use with_estimator;

impl Estimator {
    /// `None` if the puzzle cannot have this heuristic, or its tables are missing and not to be built.
    pub fn new(
        job: &Job,
        heuristic: BoardHeuristic,
        two_ended: bool,
        may_build: bool,
    ) -> Result<Option<Self>, Stop> {
        let Some(graph) = job.start.rules.graph() else { return Ok(None) };
        let labels = job.start.rules.labels.len();
        let start = two_ended.then(|| Goal::from(job.start.clone()));
        let patterns = |size| {
            Ok(match graph.cells() {
                ..=16 => pattern_ends(job, size, start.as_ref(), may_build)?.map(Self::FewPatterns),
                _ => pattern_ends(job, size, start.as_ref(), may_build)?.map(Self::ManyPatterns),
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
            BoardHeuristic::Pdb => patterns(Size::Small),
            BoardHeuristic::PdbLarge => patterns(Size::Large),
        }
    }

    /// What it says of the job's start.
    pub fn at_start(&self, job: &Job) -> u32 {
        let cells = &job.start.cells;
        with_packing!(cells.len(), B => with_estimator!(self, B, ends => ends.to_goal.estimate(&B::pack(cells)).moves))
    }
}

/// `None` if a limit stopped the building of the heuristic's tables.
pub(super) fn estimate(job: &Job, chosen: Option<BoardHeuristic>) -> Result<Option<u32>, Error> {
    let estimator = Estimator::new(job, BoardHeuristic::settle(job, chosen)?, false, true);
    Ok(estimator.ok().flatten().map(|estimator| estimator.at_start(job)))
}

fn ends<H>(job: &Job, start: Option<&Goal>, toward: impl Fn(&Completions) -> H) -> Ends<H> {
    let to_start = start.map(|start| toward(&Completions::new(start, job.start)));
    Ends { to_goal: toward(&job.goals), to_start }
}

fn pattern_ends<const N: usize>(
    job: &Job,
    size: Size,
    start: Option<&Goal>,
    may_build: bool,
) -> Result<Option<Ends<PatternSum<N>>>, Stop> {
    let Some(to_goal) = pattern_sum(job, job.goal, size, may_build)? else { return Ok(None) };
    // Starts differ from board to board, which large tables would not repay.
    let to_start =
        start.map(|start| pattern_sum(job, start, Size::Small, true)).transpose()?.flatten();
    Ok(Some(Ends { to_goal, to_start }))
}

fn pattern_sum<const N: usize>(
    job: &Job,
    target: &Goal,
    size: Size,
    may_build: bool,
) -> Result<Option<PatternSum<N>>, Stop> {
    let (Some(partition), Some(board)) = (partition(target, size), target.board()) else {
        return Ok(None);
    };
    let limits = Limits { max_expanded: None, ..job.limits().unobserved() };
    let simd = !job.resources.is_portable;
    let databases =
        job.resources.tables.fetch(&Meter::new(&limits), &partition, may_build, simd)?;
    Ok(databases.map(|databases| PatternSum::new(&partition, databases, &board.cells)))
}

pub(super) fn partition(target: &Goal, size: Size) -> Option<Partition> {
    Some(Partition::new(target.rules.grid()?, target.board()?.blank()?, size))
}
