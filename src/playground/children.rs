//! Works out the children of a traced expansion, with their g, h and f.
//!
//! A trace shows a side's open list only before each of its expansions. So it never shows the children that
//! IDA* cuts off, nor those of a side's last expansion. The page's tree needs both.

use crate::base::error::Error;
use crate::base::problem::{Predecessors, Problem};
use crate::base::report::Side;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::solve::PackedProblem;
use crate::board::solve::explain::Estimates;
use crate::engine::OpenNode;
use crate::solver::{Algorithm, SearchResult, Setting, Solver};

pub(super) struct Children<'a> {
    problem: PackedProblem<'a, [u8; 256]>,
    pub algorithm: Algorithm,
    estimates: Option<Estimates>,
    weight: f64,
    least_cost: f64,
}

impl<'a> Children<'a> {
    /// For the search that gave `result`.
    pub fn new(
        solver: &Solver,
        BoardInstance { start, goal }: &'a BoardInstance,
        result: &SearchResult,
    ) -> Result<Self, Error> {
        let (job, algorithm) = (solver.job(start, goal)?, result.algorithm);
        Ok(Self {
            problem: PackedProblem::new(start)?,
            algorithm,
            estimates: result
                .heuristic
                .map(|name| job.estimates(name, algorithm.is_two_ended()))
                .transpose()?,
            weight: result.weight.unwrap_or(1.0),
            least_cost: start
                .rules
                .costs
                .as_ref()
                .map_or(1.0, |costs| costs.model.amount(costs.model.least)),
        })
    }

    /// The children of `parent` in the order of their moves, without the move straight back.
    pub fn of(&self, side: Side, parent: &OpenNode<Board>) -> Vec<OpenNode<Board>> {
        let (mut states, packed) =
            (Vec::new(), self.problem.pack(&parent.state).expect("a search has one puzzle"));
        match side {
            Side::Forward => self.problem.successors(&packed, |next| states.push(next)),
            Side::Backward => self.problem.predecessors(&packed, |next| states.push(next)),
        }
        let child = |state: Board| {
            let (from, to) = if side == Side::Forward {
                (&parent.state, &state)
            } else {
                (&state, &parent.state)
            };
            let g = parent.g
                + if self.algorithm.takes(Setting::Costs) { from.move_cost(to) } else { 1.0 };
            OpenNode {
                estimate: self.rank(side, &state, g),
                state,
                parent: Some(parent.state.clone()),
                moves: parent.moves + 1,
                g,
            }
        };
        let boards = states.iter().map(|state| self.problem.unpack(state));
        boards.filter(|board| Some(board) != parent.parent.as_ref()).map(child).collect()
    }

    pub fn root(&self, side: Side, state: Board) -> OpenNode<Board> {
        OpenNode { estimate: self.rank(side, &state, 0.0), state, parent: None, moves: 0, g: 0.0 }
    }

    /// The h of a board, and the f that the algorithm's trace would give it.
    fn rank(&self, side: Side, board: &Board, g: f64) -> Option<(f64, f64)> {
        let estimates = self.estimates.as_ref()?;
        let h = estimates.at(side, board);
        let f = match self.algorithm {
            Algorithm::Greedy => h,
            Algorithm::Beam if board.rules.costs.is_none() => h,
            Algorithm::Baestar => 2.0 * g + h - estimates.at(side.opposite(), board),
            Algorithm::Mm => (g + h).max(2.0 * g + self.least_cost),
            _ => g + self.weight * h,
        };
        Some((h, f))
    }
}
