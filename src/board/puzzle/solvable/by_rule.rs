//! Simple rules that decide at once whether a puzzle with a blank can reach its goal, and that give the
//! reason in words. Where a formula is known, this file also counts the reachable boards. The rules look at
//! the graph of cells on which the blank moves:
//!
//! - A tile on a cell that the blank cannot reach never moves.
//! - On a path, the tiles keep their order. On a cycle, they keep their cyclic order.
//! - On a bipartite graph with distinct labels, the blank's cell determines the *parity* of the arrangement:
//!   whether an even or an odd number of swaps makes it.
//!
//! Wilson (1974), "Graph puzzles, homotopy, and the alternating group", shows that there are no other
//! obstacles on grids, or on the grasshopper puzzle's ring, where tiles move one or two cells. On other
//! graphs, the rules may leave the answer unknown.

use crate::base::multiset::is_odd;
use crate::board::puzzle::board::{Board, Goal};
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::goals::StandardGoal;
use crate::board::puzzle::graph::Graph;
use crate::board::puzzle::rules::{BLANK, Code};
use crate::solver::{Proof, Solvability};

/// Counts the reachable boards by a formula, if the labels are distinct and the graph has a known
/// form.
pub(super) fn reachable_count(start: &Board) -> Option<u128> {
    let region = Region::around_blank(start).filter(|_| start.rules.has_distinct_labels())?;
    let cells = start.cells.len() as u128;
    match region.form() {
        Form::Path(order) => Some(order.len() as u128),
        Form::Cycle(order) => Some((order.len() * (order.len() - 1)) as u128),
        Form::Grid => (3..=cells).reduce(u128::saturating_mul),
        Form::JumpRing => (2..=cells).reduce(u128::saturating_mul),
        Form::Other => None,
    }
}

pub(super) fn apply_rules(start: &Board, goal: &Goal) -> Solvability {
    if goal.matches(start) {
        return Solvability::Solvable;
    }
    let Some(region) = Region::around_blank(start) else { return Solvability::Unknown };
    // With three or more open cells, two tiles on open cells can be swapped to fix the parity. With
    // only one or two that may be impossible, so each way to fill them is judged separately.
    if start.rules.has_distinct_labels()
        && matches!(goal.cells.iter().filter(|cell| cell.is_none()).count(), 1 | 2)
    {
        let judge = |cells| apply_rules(start, &start.with_cells(cells).into());
        return Completions::new(goal, start)
            .boards()
            .map(judge)
            .min()
            .unwrap_or(Solvability::Unknown);
    }
    if let Some(reason) = region.stuck_tile(start, goal) {
        return Solvability::Unsolvable(Proof::StuckTile, reason);
    }
    let solvable_if = |holds: bool, reason: &str| match holds {
        true => Solvability::Solvable,
        false => Solvability::Unsolvable(Proof::Order, reason.to_owned()),
    };
    match region.form() {
        Form::Path(order) => solvable_if(
            keeps_order(start, goal, &order, 1),
            "tiles in a single line cannot pass each other, and the goal has them in another order",
        ),
        Form::Cycle(order) => solvable_if(
            keeps_order(start, goal, &order, order.len() - 1),
            "tiles on a single loop cannot pass each other, and the goal has them in another order \
             around it",
        ),
        Form::JumpRing => Solvability::Solvable,
        _ if region.has_wrong_parity(start, goal) => Solvability::Unsolvable(
            Proof::Parity,
            "the parity is wrong: moves can only make an even number of swaps among the tiles once \
             the blank is in its place, and this goal needs an odd number"
                .to_owned(),
        ),
        // Either the parity is right, or it can be fixed by swapping two tiles that the goal does
        // not tell apart.
        Form::Grid => Solvability::Solvable,
        Form::Other => Solvability::Unknown,
    }
}

/// Returns a clause to append to a reason, naming the standard goals that `start` can reach. It is
/// empty if there are none, or if the puzzle is not a grid of numbered tiles.
pub(super) fn other_goals(start: &Board) -> String {
    if !start.rules.has_numbered_tiles() || start.rules.grid().is_none() {
        return String::new();
    }
    let reachable: Vec<String> = (StandardGoal::ALL.iter())
        .filter(|goal| apply_rules(start, &goal.of(start).into()) == Solvability::Solvable)
        .map(|goal| format!("`{goal}`"))
        .collect();
    match &reachable[..] {
        [] => String::new(),
        [goal] => format!("; the goal {goal} is reachable"),
        goals => format!("; the goals {} are reachable", goals.join(" and ")),
    }
}

/// Whether the tiles on the cells `order` can match the goal without passing each other. The blank
/// may end anywhere among them, and the sequence of tiles may be rotated by fewer than `turns`
/// places.
fn keeps_order(start: &Board, goal: &Goal, order: &[usize], turns: usize) -> bool {
    let tiles: Vec<Code> = order.iter().map(|&c| start.cells[c]).filter(|&t| t != BLANK).collect();
    let accepts = |cell: usize, code: Code| goal.cells[cell].is_none_or(|want| want == code);
    order.iter().filter(|&&cell| accepts(cell, BLANK)).any(|blank| {
        (0..turns).any(|turn| {
            let turned = tiles[turn..].iter().chain(&tiles[..turn]);
            order.iter().filter(|&cell| cell != blank).zip(turned).all(|(&c, &t)| accepts(c, t))
        })
    })
}

/// The cells that the blank can reach.
struct Region<'a> {
    graph: &'a Graph,
    blank: usize,
    /// Each cell's distance from the blank, or `None` for a cell outside the region.
    distances: Vec<Option<u8>>,
}

/// The forms of region for which a rule is known.
enum Form {
    /// A path, with its cells listed from one end to the other.
    Path(Vec<usize>),
    /// A cycle, with its cells listed in order around it.
    Cycle(Vec<usize>),
    /// A grid of 2x3 or larger. Half of all arrangements of distinct tiles can be reached.
    Grid,
    /// A ring in which each cell is joined at least to those one and two places away. Every
    /// arrangement can be reached.
    JumpRing,
    Other,
}

impl<'a> Region<'a> {
    fn around_blank(board: &'a Board) -> Option<Self> {
        let (graph, blank) = (board.rules.graph()?, board.blank()?);
        Some(Self { graph, blank, distances: graph.distances([blank]) })
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.graph.cells()).filter(|&cell| self.distances[cell].is_some())
    }

    fn form(&self) -> Form {
        let size = self.graph.cells();
        let around = |cell: usize| self.graph.neighbours(cell);
        let jumps = |cell: usize, by: usize| around(cell).contains(&(((cell + by) % size) as u8));
        if self.cells().all(|cell| around(cell).len() <= 2) {
            match self.cells().find(|&cell| around(cell).len() < 2) {
                Some(end) => Form::Path(self.walk_from(end)),
                None => Form::Cycle(self.walk_from(self.blank)),
            }
        } else if self.graph.grid().is_some() {
            Form::Grid
        } else if (0..size).all(|cell| jumps(cell, 1) && jumps(cell, 2)) {
            Form::JumpRing
        } else {
            Form::Other
        }
    }

    /// Lists the cells of a path or a cycle in order, starting at `first`.
    fn walk_from(&self, first: usize) -> Vec<usize> {
        let mut visited = vec![false; self.graph.cells()];
        std::iter::successors(Some(first), |&cell| {
            visited[cell] = true;
            self.graph
                .neighbours(cell)
                .iter()
                .map(|&next| next.into())
                .find(|&n: &usize| !visited[n])
        })
        .collect()
    }

    /// Checks whether the goal needs a tile outside the region to move. If so, returns a sentence
    /// that explains it.
    fn stuck_tile(&self, start: &Board, goal: &Goal) -> Option<String> {
        let mut outside = (0..self.graph.cells()).filter(|&cell| self.distances[cell].is_none());
        outside.clone().next()?;
        if let Some(cell) = outside.find(|&c| goal.cells[c].is_some_and(|w| w != start.cells[c])) {
            let label = start.rules.label(start.cells[cell]);
            return Some(format!(
                "the blank can never get to cell {cell}, so `{label}` stays there, and the goal \
                 wants something else"
            ));
        }
        let mut surplus = vec![0_isize; start.rules.labels.len()];
        for cell in self.cells() {
            surplus[usize::from(start.cells[cell])] += 1;
            goal.cells[cell].into_iter().for_each(|want| surplus[usize::from(want)] -= 1);
        }
        let label = &start.rules.labels[surplus.iter().position(|&surplus| surplus < 0)?];
        Some(format!(
            "the goal needs `{label}` to move from a cell that the blank can never get to"
        ))
    }

    /// Whether parity rules out the goal. Each move is one swap, so it flips the parity of the
    /// arrangement. On a bipartite graph, it also flips the parity of the blank's distance from its
    /// starting cell. The two must therefore both change or both stay the same.
    fn has_wrong_parity(&self, start: &Board, goal: &Goal) -> bool {
        let Some(goal) = goal.board().filter(|_| start.rules.has_distinct_labels()) else {
            return false;
        };
        let Some(distance) = goal.blank().and_then(|cell| self.distances[cell]) else {
            return false;
        };
        self.graph.is_bipartite_around(self.blank)
            && is_odd(&start.cells) ^ is_odd(&goal.cells) ^ (distance % 2 == 1)
    }
}
