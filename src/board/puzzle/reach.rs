//! Counts the boards that can be reached from a given board, and draws random ones, without a search. It
//! describes them by a *permutation group*: the set of all rearrangements of the cells that sequences of some
//! basic rearrangements, the *generators*, can make.
//!
//! In a puzzle without a blank, each move is a fixed permutation of the cells, so the moves are the
//! generators. That holds even for one-way moves, because repeating a permutation often enough undoes it.
//!
//! Moves of a blank do not form a group, because which moves are possible depends on the blank's
//! cell. So a spanning tree of the blank's graph is fixed, and each board is *normalised* by moving
//! its blank along the tree to the root. Each edge outside the tree closes a cycle. Taking the
//! blank from the root around that cycle and back permutes the tiles. These permutations generate
//! everything that moves can do to a normalised board (Wilson, 1974).

use std::convert::Infallible;
use std::sync::Arc;

use super::board::Board;
use super::graph::{Cell, Graph};
use super::rules::{Code, Moves, Rules};
use crate::engine::RecentCache;
use crate::group::{LazyChain, Orbits, Permutation, ShouldStop, WorkBudget};

/// The work allowed for one question about a group. It takes about a third of a second.
pub(super) const QUERY_BUDGET: usize = 400_000_000;

/// A cache of the groups that a solver has used recently, keyed by the root of the spanning tree
/// and the puzzle's rules.
#[derive(Clone, Default)]
pub(crate) struct Reaches(RecentCache<(Option<usize>, Arc<Rules>), Reach>);

impl Reaches {
    /// Returns the group for `board`. The root is the lowest cell that the blank can reach.
    pub fn of(&self, board: &Board) -> Arc<Reach> {
        let root =
            board.rules.graph().zip(board.blank()).and_then(|(graph, blank)| {
                graph.distances([blank]).iter().position(Option::is_some)
            });
        let key = (root, Arc::clone(&board.rules));
        let Ok(reach) = self.0.get(key, || Ok::<_, Infallible>(Reach::new(&board.rules, root)));
        reach
    }
}

/// The group of a puzzle's moves, and the spanning tree that normalises its boards.
pub(crate) struct Reach {
    /// For each cell that the blank can reach, the path along the tree from that cell to the root.
    /// A puzzle with named moves has one empty path.
    pub(super) paths_to_root: Vec<Vec<usize>>,
    pub(super) orbits: Orbits,
    pub(super) chain: LazyChain,
}

impl Reach {
    fn new(rules: &Rules, root: Option<usize>) -> Self {
        let cells = rules.shape().cells();
        let (paths_to_root, generators): (_, Vec<Permutation>) = match &rules.moves {
            Moves::Slide(graph) => {
                let paths_to_root = paths_to(graph, root.unwrap_or(0));
                let generators = cycle_generators(graph, &paths_to_root);
                (paths_to_root, generators)
            }
            Moves::Permute(moves) => (
                vec![Vec::new()],
                moves.iter().map(|named| Permutation::new(&named.sources)).collect(),
            ),
        };
        Self {
            paths_to_root,
            orbits: Orbits::new(cells, &generators),
            chain: LazyChain::new(cells, generators),
        }
    }

    /// Returns the labels of `board` after its blank has moved along the tree to the root.
    pub(super) fn normalised(&self, board: &Board) -> Vec<Code> {
        let mut cells = board.cells.clone();
        let path = self.paths_to_root.iter().find(|path| path.first().copied() == board.blank());
        move_blank(&mut cells, path.into_iter().flatten());
        cells
    }

    /// Counts the boards that can be reached from `board`, saturating at `u128::MAX`. Returns
    /// `None` if the computation gives up.
    pub fn count(&self, board: &Board, should_stop: ShouldStop) -> Option<u128> {
        let budget = &mut WorkBudget::new(QUERY_BUDGET, should_stop);
        let count = self.chain.get(should_stop).ok()?.count_boards(&self.normalised(board), budget);
        Some(count.ok()?.saturating_mul(self.paths_to_root.len() as u128))
    }

    /// Returns a board that can be reached from `board`, or `None` if the computation gives up.
    /// `random_below(n)` must return a number less than `n`. If those numbers are uniformly random,
    /// so is the board.
    pub fn draw(
        &self,
        board: &Board,
        should_stop: ShouldStop,
        mut random_below: impl FnMut(usize) -> usize,
    ) -> Option<Board> {
        let mut cells = self
            .chain
            .get(should_stop)
            .ok()?
            .draw(&mut random_below)
            .rearranged(&self.normalised(board));
        move_blank(
            &mut cells,
            self.paths_to_root[random_below(self.paths_to_root.len())].iter().rev(),
        );
        Some(board.with_cells(cells))
    }
}

/// Moves the blank, which must be on the first cell of `path`, through the rest of `path`.
pub(super) fn move_blank<'a, T>(labels: &mut [T], path: impl Iterator<Item = &'a usize>) {
    path.reduce(|blank, next| {
        labels.swap(*blank, *next);
        next
    });
}

/// Returns a shortest path to `root` from each cell that has one. Together the paths form the
/// spanning tree.
fn paths_to(graph: &Graph, root: usize) -> Vec<Vec<usize>> {
    let distances = graph.distances([root]);
    let nearer = |&cell: &usize| {
        let mut around = graph.neighbours(cell).iter().map(|&next| usize::from(next));
        around.find(|&next| distances[next] < distances[cell])
    };
    let region = (0..graph.cells()).filter(|&cell| distances[cell].is_some());
    region.map(|cell| std::iter::successors(Some(cell), nearer).collect()).collect()
}

/// Returns one permutation for each edge outside the tree. It is the effect of moving the blank
/// from the root to one end of the edge, across the edge, and back to the root.
fn cycle_generators(graph: &Graph, paths_to_root: &[Vec<usize>]) -> Vec<Permutation> {
    let mut generators = Vec::new();
    for (nth, out) in paths_to_root.iter().enumerate() {
        for back in &paths_to_root[..nth] {
            let is_in_tree = out.get(1) == back.first() || back.get(1) == out.first();
            if !is_in_tree && graph.neighbours(out[0]).contains(&(back[0] as Cell)) {
                let mut sources: Vec<Cell> = (0..=Cell::MAX).take(graph.cells()).collect();
                move_blank(&mut sources, out.iter().rev().chain(back));
                generators.push(Permutation::new(&sources));
            }
        }
    }
    generators
}
