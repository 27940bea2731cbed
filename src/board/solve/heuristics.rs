//! The names of the heuristics for boards, and which puzzles each can serve.

use crate::base::named::named_enum;
use crate::board::heuristic::pdb;
use crate::board::puzzle::{Board, Goal};
use crate::solver::HeuristicChoice;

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
        /// The number of tiles that are not on a goal cell, divided by the most that one move changes.
        Misplaced = "misplaced" | "hamming",
        /// For named moves such as pancake flips: the number of neighbouring labels that are not
        /// neighbours in the goal, divided by the most that one move can separate.
        Gap = "gap",
    }
}

impl BoardHeuristic {
    /// Why it cannot serve a search for `goal`, if it cannot.
    pub(crate) fn obstacle(self, goal: &Goal) -> Option<&'static str> {
        let rules = &goal.rules;
        let fits_tables = goal.board().is_some()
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

    /// Whether IDA* uses move pruning and lookahead when it is asked for with this heuristic.
    pub(crate) fn prunes_idastar(self, board: &Board) -> bool {
        matches!(self, Self::Pdb | Self::PdbLarge) || !board.rules.has_blank()
    }

    /// The heuristic that a course would begin with, which needs no tables.
    pub(crate) fn plain(board: &Board) -> Self {
        if board.rules.has_blank() { Self::Distance } else { Self::Gap }
    }

    /// The heuristic of a stage, which has been checked to be one of these.
    pub(super) fn named(name: &str) -> Self {
        name.parse().expect("the plan names only heuristics that the domain offers")
    }
}

impl From<BoardHeuristic> for HeuristicChoice {
    fn from(heuristic: BoardHeuristic) -> Self {
        Self::BuiltIn(heuristic.name())
    }
}
