//! Every shortest solution of a board.

use std::collections::HashMap;

use super::estimator::{BoardHeuristic, Estimator, Needs};
use super::job::Job;
use super::run::Run;
use crate::algo::all_shortest::{self, Layer};
use crate::base::problem::Problem;
use crate::base::report::Stop;
use crate::board::puzzle::Board;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packing::PackedPuzzle;
use crate::engine::{Monitor, Reservation};

/// Every shortest solution of a board. Two solutions differ if they pass through different boards.
///
/// They are held as a graph, so they can be counted however many there are, and listed lazily.
///
/// ```
/// use hopsearch::{Puzzle, Solver};
///
/// let puzzle: Puzzle = "grasshopper".parse()?;
/// let start = puzzle.start()?;
/// let solution = Solver::default().solve_all(&start, &puzzle.goal(&start, None)?)?;
/// let solutions = solution.solutions.expect("the ring can be solved");
/// assert_eq!(solutions.count(), 444);
/// assert!(solutions.paths().all(|path| path.len() == 21));
/// # Ok::<(), hopsearch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solutions {
    /// The start is the last. A waypoint comes after every one that it leads to.
    waypoints: Vec<Waypoint>,
}

#[derive(Clone, Debug)]
struct Waypoint {
    board: Board,
    next: Vec<usize>,
    ways_to_goal: u128,
}

impl Solutions {
    /// How many there are, or `u128::MAX` if there are at least that many.
    pub fn count(&self) -> u128 {
        self.waypoints.last().map_or(0, |start| start.ways_to_goal)
    }

    /// Each solution as its boards, from the start to a goal inclusive.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Board>> {
        let mut stack: Vec<(usize, usize)> =
            self.waypoints.len().checked_sub(1).map(|start| (start, 0)).into_iter().collect();
        let mut path = Vec::new();
        std::iter::from_fn(move || {
            while let Some((index, depth)) = stack.pop() {
                let waypoint = &self.waypoints[index];
                path.truncate(depth);
                path.push(waypoint.board.clone());
                if waypoint.next.is_empty() {
                    return Some(path.clone());
                }
                stack.extend(waypoint.next.iter().rev().map(|&next| (next, depth + 1)));
            }
            None
        })
    }

    /// The solutions of `length` moves, which is the shortest. `heuristic` found the first.
    pub(super) fn find(
        job: &Job,
        heuristic: Option<BoardHeuristic>,
        length: usize,
    ) -> Result<Self, Stop> {
        // Depth-first search walks each solution, and with repeated labels they can be countless.
        let heuristic = heuristic
            .filter(|_| job.start.rules.has_distinct_labels() && job.start.cells.len() > 10);
        let estimator = heuristic
            .map(|heuristic| Estimator::new(job, heuristic, Needs::default()))
            .transpose()?
            .flatten()
            // Named moves have many more paths, so only a close estimate keeps those few.
            .filter(|estimator| {
                job.start.rules.has_blank() || estimator.at_start(job) as usize * 4 >= length * 3
            });
        let limits = job.limits().unobserved();
        let monitor = Monitor::new(&limits);
        with_packing!(job.start.cells.len(), B => {
            let heuristics = estimator.as_ref().map_or([None; 2], Estimator::erased);
            Self::find_packed(&Run::<B>::new(job, &monitor, &PackedPuzzle::new(job.start), heuristics), length)
        })
    }

    fn find_packed<B: Packed>(run: &Run<B>, length: usize) -> Result<Self, Stop> {
        let memory = Reservation::new(run.monitor, 0);
        let layers = if run.heuristics[0].is_some() {
            all_shortest::by_depth_first(&memory, &*run.walker(), length)?
        } else {
            let goals = run.job.can_list_goals().then(|| Box::new(run.goals()) as _);
            all_shortest::by_levels(&memory, &run.moves, run.start, goals, &run.goal, length)?
        };
        Self::link(run.job, &memory, run.moves.0, &layers)
    }

    /// Joins each layer to the next, from the goals back, counting the ways as it goes.
    fn link<B: Packed>(
        job: &Job,
        memory: &Reservation,
        puzzle: &PackedPuzzle<B>,
        layers: &[Layer<B>],
    ) -> Result<Solutions, Stop> {
        /// A waypoint's two small allocations, and its place in the index.
        const OVERHEAD_BYTES: usize = 128;
        let (mut waypoints, mut next_layer) = (Vec::<Waypoint>::new(), HashMap::new());
        for layer in layers.iter().rev() {
            memory.add_bytes(
                layer.len() * (OVERHEAD_BYTES + job.start.cells.len() + size_of::<B>()),
            )?;
            let mut this_layer = HashMap::with_capacity(layer.len());
            for &board in layer {
                memory.monitor.check()?;
                let mut next = Vec::new();
                puzzle.successors(&board, |after| {
                    next.extend(next_layer.get(&after).filter(|&index| !next.contains(index)))
                });
                let ways = next
                    .iter()
                    .map(|&index: &usize| waypoints[index].ways_to_goal)
                    .reduce(u128::saturating_add);
                this_layer.insert(board, waypoints.len());
                memory.push(
                    &mut waypoints,
                    Waypoint { board: job.unpack(board), next, ways_to_goal: ways.unwrap_or(1) },
                )?;
            }
            next_layer = this_layer;
        }
        Ok(Solutions { waypoints })
    }
}
