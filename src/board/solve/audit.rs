//! Setting a heuristic against the true distances, which a breadth-first search from the goals gives.

use super::heuristics::BoardHeuristic;
use super::job::{BoardJob, MAX_GOAL_BOARDS};
use crate::base::error::Error;
use crate::base::report::{Side, Stop};
use crate::board::puzzle::Board;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packing::PackedPuzzle;
use crate::engine::{
    Monitor, Nowhere, Reservation, SearchTree, StateId, StateRegistry, StateSpace, TwoWay,
};
use crate::solver::{ROUNDING, settle_heuristic};

/// What was found of the boards seen, which are the nearest to the goal.
#[derive(Default)]
pub(crate) struct Audit {
    pub stopped: Option<Stop>,
    pub boards: u64,
    /// Of the farthest board seen.
    pub depth: usize,
    pub overestimates: u64,
    /// The nearest board whose estimate is more than its distance.
    pub overestimate: Option<Fault>,
    /// The nearest goal whose estimate is not 0, or move by which the estimate falls by more than 1.
    pub inconsistency: Option<Fault>,
    /// Over the boards that are not goals.
    pub others: u64,
    pub total_estimate: f64,
    pub total_distance: f64,
    pub total_ratio: f64,
}

#[derive(Clone)]
pub(crate) struct Fault {
    pub board: Board,
    pub estimate: f64,
    pub distance: usize,
    /// The board after the move, and its estimate.
    pub next: Option<(Board, f64)>,
}

pub(super) fn audit(job: &BoardJob) -> Result<Audit, Error> {
    if !job.can_list_goals() {
        return Err(Error::unsupported(format!(
            "an audit starts from every board that matches the goal, and more than {MAX_GOAL_BOARDS} do"
        )));
    }
    let mut audit = Audit::default();
    let solver = job.context.solver;
    let custom = solver.choice.custom_heuristic();
    let mut run = |guess: &dyn Fn(&Board) -> f64| {
        let mut limits = job.context.limits().unobserved();
        (limits.max_depth, limits.has_slow_steps) = (solver.limits.max_depth, custom.is_some());
        with_packing!(job.start.cells.len(), B => audit.explore::<B>(job, &Monitor::new(&limits), guess))
    };
    let ended = match custom {
        Some(custom) => run(&|board| solver.custom_heuristics[custom.number](board)),
        None => job.to_goal(BoardHeuristic::named(settle_heuristic(job)?), true, false).and_then(
            |estimator| {
                let estimator = estimator.expect("it may build its tables");
                run(&|board| estimator.at(&board.cells) as f64)
            },
        ),
    };
    Ok(Audit { stopped: ended.err(), ..audit })
}

impl Audit {
    fn explore<B: Packed>(
        &mut self,
        job: &BoardJob,
        monitor: &Monitor,
        guess: &dyn Fn(&Board) -> f64,
    ) -> Result<(), Stop> {
        let (puzzle, memory) = (PackedPuzzle::<B>::new(job.start), Reservation::new(monitor, 0));
        let moves = TwoWay(&puzzle);
        let mut space = StateRegistry::new(monitor, &moves, &Nowhere, [None, None]);
        space.add_roots(Side::Backward, &mut job.goals.packed())?;
        let (mut tree, mut queue) =
            (SearchTree::new(monitor, Side::Backward), Vec::<(StateId, f64)>::new());
        for &goal in space.roots(Side::Backward) {
            monitor.check()?;
            tree.relax(goal, None)?;
            memory.push(
                &mut queue,
                (
                    goal,
                    self.see(
                        job.start.with_cells(space.state(goal).unpack(job.start.cells.len())),
                        0,
                        guess,
                    ),
                ),
            )?;
        }
        let (mut counters, mut predecessors, mut done) = (monitor.counters(), Vec::new(), 0);
        while let Some(&(next, next_estimate)) = queue.get(done) {
            counters.expand()?;
            done += 1;
            space.expand(Side::Backward, next, &mut predecessors)?;
            for &before in &predecessors {
                let board =
                    |id| job.start.with_cells(space.state(id).unpack(job.start.cells.len()));
                if !tree.has_reached(before) && !monitor.allows_depth(tree.depth(next) + 1) {
                    return Err(Stop::Depth);
                } else if tree.relax(before, Some(next))? {
                    memory.push(
                        &mut queue,
                        (before, self.see(board(before), tree.depth(before), guess)),
                    )?;
                }
                // States are numbered in the order in which they join the queue.
                let (estimate, distance) = (queue[before.index()].1, tree.depth(before));
                let is_nearest =
                    self.inconsistency.as_ref().is_none_or(|known| distance < known.distance);
                if estimate > next_estimate + 1.0 + ROUNDING && is_nearest {
                    let next = Some((board(next), next_estimate));
                    self.inconsistency =
                        Some(Fault { board: board(before), estimate, distance, next });
                }
            }
        }
        Ok(())
    }

    /// Counts a board, and returns its estimate.
    fn see(&mut self, board: Board, distance: usize, guess: &dyn Fn(&Board) -> f64) -> f64 {
        let estimate = guess(&board);
        (self.boards, self.depth) = (self.boards + 1, distance);
        if distance > 0 {
            self.others += 1;
            self.total_estimate += estimate;
            self.total_distance += distance as f64;
            self.total_ratio += estimate / distance as f64;
        }
        if estimate > distance as f64 + ROUNDING {
            self.overestimates += 1;
            let nearest =
                self.overestimate.get_or_insert(Fault { board, estimate, distance, next: None });
            if distance == 0 {
                self.inconsistency = Some(nearest.clone());
            }
        }
        estimate
    }
}
