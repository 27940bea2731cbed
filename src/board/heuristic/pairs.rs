//! The `misplaced` and `gap` heuristics, for puzzles with named moves such as pancake flips.
//!
//! Each counts the *wrong pairs* of a board, which are those that no goal has. It divides the count
//! by the most pairs that one move can separate, and rounds up. One move therefore changes the
//! estimate by at most 1, so the heuristic is consistent.
//!
//! For `misplaced`, a pair is a cell and the label on it. For `gap` (Helmert, 2010), a pair is the
//! labels on two consecutive cells. The first or last cell, with its label, may count as a pair
//! too. For example, the pancake stack `3 1 2` has two wrong pairs: 3 next to 1, and 2 on the
//! plate.

use std::collections::BTreeSet;

use crate::base::cost::Cost;
use crate::base::problem::Problem;
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::graph::Cell;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::{Code, NamedMove};
use crate::engine::Estimator;

/// A pair to check: the label on a cell, and its partner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair(Cell, Partner);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Partner {
    /// The partner is the label on this later cell.
    Label(Cell),
    /// The partner is this cell itself, which stays in place when labels move.
    Place(Cell),
}

/// The pairs that one move separates (`parts`) and creates (`joins`). Each pair is given by the
/// cells that its labels are on before the move.
struct Effect {
    sources: Vec<Cell>,
    parts: Vec<Pair>,
    joins: Vec<Pair>,
}

pub(crate) struct Pairs {
    pub(super) pairs: Vec<Pair>,
    effects: Vec<Effect>,
    labels: usize,
    /// A table that holds 1 for each pair that no goal has. It has a row for each partner (first
    /// the labels, then the cells) and a column for each label.
    wrong: Vec<u8>,
    divisor: u32,
}

/// The moves, cells and labels of a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub moves: &'a [NamedMove],
    pub cells: usize,
    pub labels: usize,
}

impl Pairs {
    pub fn zero(puzzle: Parts, goal: &Completions) -> Self {
        Self::new(puzzle, goal, Vec::new())
    }

    pub fn misplaced(puzzle: Parts, goal: &Completions) -> Self {
        Self::new(puzzle, goal, (0..puzzle.cells).map(Pair::in_place).collect())
    }

    /// The gap heuristic. The cell at each end also forms a pair with its label, as the plate does
    /// with the bottom pancake, unless that would raise the divisor.
    pub fn gap(puzzle: Parts, goal: &Completions) -> Self {
        let neighbours =
            (1..puzzle.cells).map(|cell| Pair::of_cells(cell as Cell - 1, cell as Cell));
        let mut pairs: Vec<Pair> = neighbours.collect();
        let plain = most_parted(puzzle.moves, &pairs);
        for end in [puzzle.cells - 1, 0] {
            pairs.push(Pair::in_place(end));
            if most_parted(puzzle.moves, &pairs) > plain {
                pairs.pop();
            }
        }
        Self::new(puzzle, goal, pairs)
    }

    /// Makes the heuristic weaker, by ignoring the neighbours of the labels on the goal's first `count` cells.
    pub fn ignoring_first(mut self, count: usize, goal: &Completions) -> Self {
        let labels = self.labels;
        let is_ignored = |code: usize| (0..count).any(|cell| goal.allows(cell, code as Code));
        for code in (0..labels).filter(|&code| is_ignored(code)) {
            for other in 0..labels {
                (self.wrong[code * labels + other], self.wrong[other * labels + code]) = (0, 0);
            }
        }
        self
    }

    fn new(Parts { moves, cells, labels }: Parts, goal: &Completions, pairs: Vec<Pair>) -> Self {
        let allowed: Vec<Vec<usize>> = (0..cells)
            .map(|cell| (0..labels).filter(|&code| goal.allows(cell, code as Code)).collect())
            .collect();
        let mut wrong = vec![1; (labels + cells) * labels];
        for &Pair(cell, partner) in &pairs {
            for &code in &allowed[usize::from(cell)] {
                match partner {
                    Partner::Place(place) => {
                        wrong[(labels + usize::from(place)) * labels + code] = 0
                    }
                    Partner::Label(other) => {
                        for &other in &allowed[usize::from(other)] {
                            (wrong[code * labels + other], wrong[other * labels + code]) = (0, 0);
                        }
                    }
                }
            }
        }
        let effects = effects(moves, &pairs);
        Self { divisor: most_parted(moves, &pairs), pairs, effects, labels, wrong }
    }

    /// The cells of each wrong pair on a board, where `None` is the cell's own place, and the divisor.
    #[cfg(feature = "playground")]
    pub fn wrong_pairs(&self, cells: &[Code]) -> (Vec<(usize, Option<usize>)>, u32) {
        let board = <[u8; 256]>::pack(cells);
        let wrong = self.pairs.iter().filter(|&&pair| self.count_wrong(&board, &[pair]) > 0);
        let as_cells = |&Pair(cell, partner): &Pair| match partner {
            Partner::Label(other) => (cell.into(), Some(other.into())),
            Partner::Place(_) => (cell.into(), None),
        };
        (wrong.map(as_cells).collect(), self.divisor)
    }

    #[inline(always)]
    pub(super) fn count_wrong<B: Packed>(&self, board: &B, pairs: &[Pair]) -> u32 {
        let is_wrong = |&Pair(cell, partner): &Pair| {
            let partner = match partner {
                Partner::Label(other) => usize::from(board.get(other.into())),
                Partner::Place(place) => self.labels + usize::from(place),
            };
            u32::from(self.wrong[partner * self.labels + usize::from(board.get(cell.into()))])
        };
        pairs.iter().map(is_wrong).sum()
    }
}

impl Pair {
    fn in_place(cell: usize) -> Self {
        Self(cell as Cell, Partner::Place(cell as Cell))
    }

    /// The pair whose labels a move brings to the cells of this one.
    pub(super) fn before(self, named: &NamedMove) -> Self {
        let source = |cell: Cell| named.sources[usize::from(cell)];
        match self {
            Self(cell, Partner::Label(other)) => Self::of_cells(source(cell), source(other)),
            Self(cell, place) => Self(source(cell), place),
        }
    }

    fn of_cells(one: Cell, other: Cell) -> Self {
        Self(one.min(other), Partner::Label(one.max(other)))
    }
}

fn effects(moves: &[NamedMove], pairs: &[Pair]) -> Vec<Effect> {
    let before = BTreeSet::from_iter(pairs.iter().copied());
    let effect = |named: &NamedMove| {
        let after = pairs.iter().map(|pair| pair.before(named)).collect();
        Effect {
            sources: named.sources.clone(),
            parts: before.difference(&after).copied().collect(),
            joins: after.difference(&before).copied().collect(),
        }
    };
    moves.iter().map(effect).collect()
}

/// The most of `pairs` that one move separates, and at least 1. A move joins as many as it separates.
pub(super) fn most_parted(moves: &[NamedMove], pairs: &[Pair]) -> u32 {
    let known = BTreeSet::from_iter(pairs.iter().copied());
    let joined =
        |named| pairs.iter().filter(|pair| !known.contains(&pair.before(named))).count() as u32;
    moves.iter().map(joined).fold(1, u32::max)
}

impl<B: Packed> Estimator<B> for Pairs {
    /// The number of wrong pairs.
    type Value = u32;
    type Lookups = ();

    #[inline]
    fn evaluate(&self, board: &B) -> u32 {
        self.count_wrong(board, &self.pairs)
    }

    #[inline(always)]
    fn cost(&self, wrong: &u32) -> Cost {
        wrong.div_ceil(self.divisor).into()
    }

    /// A move changes only a few pairs. So the successor's estimate is computed from those, and the
    /// move is made only if that estimate is at most `most`.
    #[inline(always)]
    fn successors(
        &self,
        _: &impl Problem<State = B>,
        (board, before): (&B, &u32),
        most: Cost,
        mut visit: impl FnMut(Option<B>),
    ) -> Cost {
        let (most_wrong, mut least_skipped) = (most.saturating_mul(self.divisor.into()), u32::MAX);
        for Effect { sources, parts, joins } in &self.effects {
            let wrong = before + self.count_wrong(board, joins) - self.count_wrong(board, parts);
            if u64::from(wrong) <= most_wrong {
                visit(Some(board.permute(sources)));
            } else {
                least_skipped = least_skipped.min(wrong);
                visit(None);
            }
        }
        if least_skipped == u32::MAX {
            Cost::MAX
        } else {
            least_skipped.div_ceil(self.divisor).into()
        }
    }
}
