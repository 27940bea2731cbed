//! Every shortest solution of a board.

use std::collections::HashMap;

use super::Solution;
use super::guide::{Guide, with_guide};
use super::job::Job;
use crate::algo::all_shortest::{self, Layer};
use crate::engine::{Account, Meter};
use crate::heuristic::BoardHeuristic;
use crate::puzzle::Board;
use crate::puzzle::packed::{Packed, with_packing};
use crate::puzzle::packing::PackedPuzzle;
use crate::report::{Outcome, Stop};
use crate::space::Problem;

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
    /// The start is the last. A step comes after every step that it leads to.
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    board: Board,
    next: Vec<usize>,
    ways_to_goal: u128,
}

impl Solutions {
    /// How many there are, or `u128::MAX` if there are at least that many.
    pub fn count(&self) -> u128 {
        self.steps.last().map_or(0, |start| start.ways_to_goal)
    }

    /// Each solution as its boards, from the start to a goal inclusive.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Board>> {
        let mut stack: Vec<(usize, usize)> =
            self.steps.len().checked_sub(1).map(|start| (start, 0)).into_iter().collect();
        let mut path = Vec::new();
        std::iter::from_fn(move || {
            while let Some((index, depth)) = stack.pop() {
                let step = &self.steps[index];
                path.truncate(depth);
                path.push(step.board.clone());
                if step.next.is_empty() {
                    return Some(path.clone());
                }
                stack.extend(step.next.iter().rev().map(|&next| (next, depth + 1)));
            }
            None
        })
    }
}

impl Job<'_> {
    pub fn add_all_shortest(&self, solution: Solution) -> Solution {
        let Some(length) = solution.outcome.length() else { return solution };
        match with_packing!(self.start.cells.len(), B => self.all_shortest::<B>(solution.heuristic, length))
        {
            Ok(solutions) => Solution { solutions: Some(solutions), ..solution },
            Err(cause) => Solution {
                outcome: Outcome::Stopped { cause, lower_bound: length },
                reason: Some(format!(
                    "{cause} while the solutions, which have {length} moves, were being counted"
                )),
                ..solution
            },
        }
    }

    fn all_shortest<B: Packed>(
        &self,
        heuristic: Option<BoardHeuristic>,
        length: usize,
    ) -> Result<Solutions, Stop> {
        // Depth-first search walks each solution, and with repeated labels they can be countless.
        let heuristic =
            heuristic.filter(|_| self.start.has_distinct_labels() && self.start.cells.len() > 10);
        let guide =
            heuristic.map(|heuristic| self.guide(heuristic, false, true)).transpose()?.flatten();
        let limits = self.limits().unobserved();
        let meter = Meter::new(&limits);
        let account = meter.account(0);
        let (ref puzzle, start, goal) = self.pack::<B>();
        let is_goal = |board: &B| goal.matches(board);
        let layers = match &guide {
            Some(guide) => with_guide!(guide, B, ends => {
                all_shortest::by_depth_first(&account, puzzle, &ends.to_goal, start, is_goal, length)?
            }),
            None => {
                let goals = self.can_list_goals().then(|| self.packed_goals());
                all_shortest::by_levels(&account, puzzle, start, goals, is_goal, length)?
            }
        };
        self.link(&account, puzzle, &layers)
    }

    /// Joins each layer to the next, from the goals back, counting the ways as it goes.
    fn link<B: Packed>(
        &self,
        account: &Account,
        puzzle: &PackedPuzzle<B>,
        layers: &[Layer<B>],
    ) -> Result<Solutions, Stop> {
        /// A step's two small allocations, and its place in the index.
        const OVERHEAD_BYTES: usize = 128;
        let (mut steps, mut next_layer) = (Vec::<Step>::new(), HashMap::new());
        for layer in layers.iter().rev() {
            account
                .charge(layer.len() * (OVERHEAD_BYTES + self.start.cells.len() + size_of::<B>()))?;
            let mut this_layer = HashMap::with_capacity(layer.len());
            for &board in layer {
                account.meter.check()?;
                let mut next = Vec::new();
                puzzle.successors(&board, |after| {
                    next.extend(next_layer.get(&after).filter(|&index| !next.contains(index)))
                });
                let ways = next
                    .iter()
                    .map(|&index: &usize| steps[index].ways_to_goal)
                    .reduce(u128::saturating_add);
                this_layer.insert(board, steps.len());
                account.push(
                    &mut steps,
                    Step { board: self.unpack(board), next, ways_to_goal: ways.unwrap_or(1) },
                )?;
            }
            next_layer = this_layer;
        }
        Ok(Solutions { steps })
    }
}
