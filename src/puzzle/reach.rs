//! The boards that can be reached from one, as a group of permutations.
//!
//! Named moves generate a group as they stand, one-way or not, since a move repeated undoes itself.
//! A blank's moves do not, so each board is first *settled*: its blank walks along a fixed tree to
//! the tree's root. Each other edge closes a cycle, and the blank's trips round those generate all
//! that can be done to settled boards (Wilson, 1974).

use std::convert::Infallible;
use std::sync::Arc;

use super::board::Board;
use super::graph::{Cell, Graph};
use super::rules::{Code, Moves, Rules};
use crate::engine::RecentCache;
use crate::group::{LazyChain, Orbits, Permutation, ShouldStop, WorkBudget};

/// For one question about a group: about a third of a second.
pub(super) const QUERY_BUDGET: usize = 400_000_000;

/// The groups that a solver has used lately, by their rules and the root of their tree.
#[derive(Clone, Default)]
pub(crate) struct Reaches(RecentCache<(Option<usize>, Arc<Rules>), Reach>);

impl Reaches {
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

pub(crate) struct Reach {
    /// For each cell that the blank can get to: the cells from there to the root.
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

    pub(super) fn normalised(&self, board: &Board) -> Vec<Code> {
        let mut cells = board.cells.clone();
        let path = self.paths_to_root.iter().find(|path| path.first().copied() == board.blank());
        move_blank(&mut cells, path.into_iter().flatten());
        cells
    }

    /// How many boards can be reached from `board`; `u128::MAX` for that many or more.
    pub fn count(&self, board: &Board, should_stop: ShouldStop) -> Option<u128> {
        let budget = &mut WorkBudget::new(QUERY_BUDGET, should_stop);
        let count = self.chain.get(should_stop).ok()?.count_boards(&self.normalised(board), budget);
        Some(count.ok()?.saturating_mul(self.paths_to_root.len() as u128))
    }

    /// One of those boards, uniformly at random if `below` is.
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

/// Walks the blank from the first of these cells through the rest.
pub(super) fn move_blank<'a, T>(labels: &mut [T], path: impl Iterator<Item = &'a usize>) {
    path.reduce(|blank, next| {
        labels.swap(*blank, *next);
        next
    });
}

fn paths_to(graph: &Graph, root: usize) -> Vec<Vec<usize>> {
    let distances = graph.distances([root]);
    let nearer = |&cell: &usize| {
        let mut around = graph.neighbours(cell).iter().map(|&next| usize::from(next));
        around.find(|&next| distances[next] < distances[cell])
    };
    let region = (0..graph.cells()).filter(|&cell| distances[cell].is_some());
    region.map(|cell| std::iter::successors(Some(cell), nearer).collect()).collect()
}

/// For each edge off the tree: out from the root to one end, across, and back from the other.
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
