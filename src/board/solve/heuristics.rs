//! The names of the built-in heuristics for boards, and the puzzles to which each applies.

use std::sync::LazyLock;

use crate::base::named::named_enum;
use crate::board::heuristic::pdb;
use crate::board::puzzle::costs::MoveCosts;
use crate::board::puzzle::{Board, Goal};
use crate::solver::{HeuristicChoice, Solver};

named_enum! {
    /// A built-in heuristic for boards. [`ALL`](Self::ALL) has the first four, from weakest to
    /// strongest. The others are for teaching, and for named moves.
    pub enum BoardHeuristic as "heuristic", of which ALL lists 4 {
        /// The sum of each tile's distance from its goal cell, on any graph. On a grid, this is the
        /// Manhattan distance.
        Distance = "distance" | "manhattan",
        /// `distance` plus linear conflicts, on grids.
        Conflict = "conflict" | "linear-conflict",
        /// Additive pattern databases that build in under a second, on grids of up to 25 cells.
        Pdb = "pdb",
        /// Larger pattern databases: 7 and 8 tiles on the 15-puzzle.
        PdbLarge = "pdb-large",
        /// 0 for every board, which makes A* uniform-cost search.
        Zero = "zero",
        /// The number of tiles that are not on a goal cell, divided by the most tiles that one move
        /// displaces.
        Misplaced = "misplaced" | "hamming",
        /// For named moves such as pancake flips: the number of neighbouring labels that are not
        /// neighbours in the goal, divided by the most that one move can separate.
        Gap = "gap",
        /// The sum of each tile's straight-line distance from its goal cell, on grids. It is not rounded.
        Euclidean = "euclidean",
    }
}

impl BoardHeuristic {
    /// The reason why this heuristic does not apply to a search for `goal`, or `None` if it does.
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
            Self::Euclidean => None,
            _ if rules.costs.as_ref().is_some_and(MoveCosts::varies_by_edge) => {
                Some("it needs costs that depend only on the tile that moves")
            }
            Self::Conflict => None,
            Self::Pdb | Self::PdbLarge => (!fits_tables).then_some(
                "it needs a grid from 2x2 up to 25 cells, distinct labels and a goal without `?`",
            ),
        }
    }

    /// Whether IDA* uses move pruning and lookahead with this heuristic, if the caller does not say.
    pub(crate) fn prunes_idastar(self, board: &Board) -> bool {
        matches!(self, Self::Pdb | Self::PdbLarge) || !board.rules.has_blank()
    }

    /// The simple heuristic that an AI course would teach first for this puzzle. It needs no
    /// tables.
    pub(crate) fn plain(board: &Board) -> Self {
        if board.rules.has_blank() { Self::Distance } else { Self::Gap }
    }

    /// Looks up the heuristic that a stage names. The plan has already checked that the name is
    /// valid.
    pub(super) fn named(name: &str) -> Self {
        Self::of_name(name).expect("the plan names only heuristics that the domain offers")
    }

    /// Each gap-k is a form of `Gap`.
    pub(super) fn of_name(name: &str) -> Option<Self> {
        ignored_by_gap(name).map(|_| Self::Gap).or(name.parse().ok())
    }
}

/// The name `gap-k`, for a `k` from 1 up. That heuristic ignores the gaps beside `k` labels.
pub(crate) fn weakened_gap(k: u8) -> &'static str {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=u8::MAX).map(|k| format!("gap-{k}")).collect());
    if k == 0 { BoardHeuristic::Gap.name() } else { &NAMES[usize::from(k)] }
}

/// The `k` of a `name` such as `gap-2`.
pub(crate) fn ignored_by_gap(name: &str) -> Option<u8> {
    name.strip_prefix("gap-")?.parse().ok()
}

impl Solver {
    /// Uses the heuristic gap-`k`: [`Gap`](BoardHeuristic::Gap), less the gaps beside the `k` pancakes
    /// that are on top in the target stack.
    pub fn weakened_gap(mut self, k: u8) -> Self {
        self.choice.heuristic = Some(HeuristicChoice::BuiltIn(weakened_gap(k)));
        self
    }
}

impl From<BoardHeuristic> for HeuristicChoice {
    fn from(heuristic: BoardHeuristic) -> Self {
        Self::BuiltIn(heuristic.name())
    }
}
