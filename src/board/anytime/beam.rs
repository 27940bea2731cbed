//! A beam search that moves one row or column of a sliding puzzle's tiles, or all remaining tiles, to their
//! goal cells. It finds a short path, but not always a shortest one, and it may fail.
//!
//! A beam search is a breadth-first search that keeps only the `width` best boards of each level.
//! This one is built to make very wide beams cheap. The boards of a level lie end to end in one
//! list. A child is scored from its parent's board, and gets a board of its own only if it is kept.
//! Earlier levels keep only a four-byte *link* for each board, from which the path is traced back.

use super::placement_order::TrackedBoard;
use super::score::{Score, Scorer};
use crate::base::report::Stop;
use crate::board::puzzle::graph::{Cell, Grid};
use crate::board::puzzle::rules::MAX_CELLS;
use crate::engine::{Monitor, Reservation};

/// The widest beam. A link has only 24 bits for the parent's index, and wider beams gain almost
/// nothing.
pub(super) const MAX_WIDTH: usize = 1 << 19;
/// A beam has stalled, and gives up, after this many levels without a better score.
const STALL_LEVELS: usize = 40;
/// The table of boards already seen has room for about this many levels.
const LEVELS_SEEN: usize = 8;

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    score: Score,
    parent: u32,
    blank: Cell,
    blank_before: Cell,
}

impl Node {
    /// The sort key: the score, with ties broken pseudo-randomly by the hash.
    fn key(&self) -> i64 {
        i64::from(self.score.total()) << 24 | (self.hash >> 40) as i64
    }

    /// Packs the parent's index in its level (24 bits) and the blank's cell (8 bits).
    fn link(&self) -> u32 {
        self.parent << 8 | u32::from(self.blank)
    }
}

pub(super) struct Beam<'a> {
    memory: Reservation<'a>,
    scorer: &'a Scorer<'a>,
    /// For each cell, the neighbouring cells that the blank may enter.
    neighbours: Vec<Vec<Cell>>,
    /// A pseudo-random factor for each tile (index 0) and each cell (index 1). Up to a constant, a
    /// board's hash is the sum over its tiles of the tile's factor times its cell's factor.
    hash_factors: [[u64; 2]; MAX_CELLS],
    /// Parts of the hashes of boards already seen. A new board overwrites whatever is in its slot,
    /// so some duplicates are missed.
    seen: Vec<u32>,
    level: Vec<Node>,
    boards: Vec<Cell>,
    next_boards: Vec<Cell>,
    children: Vec<Node>,
    keys: Vec<i64>,
    /// The links of each level after the first.
    history: Vec<Vec<u32>>,
}

impl<'a> Beam<'a> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        scorer: &'a Scorer<'a>,
        grid: Grid,
        is_free: &[bool],
        width: usize,
    ) -> Result<Self, Stop> {
        let memory = Reservation::new(monitor, 0);
        let neighbours = |cell| {
            grid.neighbours(cell).filter(|&next| is_free[next]).map(|next| next as Cell).collect()
        };
        let factor = |seed: usize| twox_hash::XxHash3_64::oneshot(&(seed as u16).to_le_bytes());
        Ok(Self {
            seen: memory.filled(0, (LEVELS_SEEN * width).max(1024).next_power_of_two())?,
            memory,
            scorer,
            neighbours: (0..grid.cells()).map(neighbours).collect(),
            hash_factors: std::array::from_fn(|cell| [factor(cell), factor(MAX_CELLS + cell)]),
            level: Vec::new(),
            boards: Vec::new(),
            next_boards: Vec::new(),
            children: Vec::new(),
            keys: Vec::new(),
            history: Vec::new(),
        })
    }

    /// Searches from `board`, and makes the moves that it finds on `board`.
    ///
    /// Returns `true` if the required tiles are now all placed. If the beam stalls, it returns
    /// `false` and leaves `board` at the best position found. `width` is called once for each
    /// level, so the beam can be narrowed while it runs.
    pub fn run(
        mut self,
        board: &mut TrackedBoard,
        width: impl Fn() -> usize,
    ) -> Result<bool, Stop> {
        let (blank, score) = (board.blank() as Cell, self.scorer.initial(board));
        if score.misplaced == 0 {
            return Ok(true);
        }
        self.level.push(Node { hash: 1, score, parent: 0, blank, blank_before: blank });
        self.boards.clone_from(&board.tiles);
        let mut best: Option<(usize, Node)> = None;
        let mut is_done = false;
        while !is_done && self.history.len() < best.map_or(0, |(depth, _)| depth) + STALL_LEVELS {
            self.expand()?;
            let finished = self
                .children
                .iter()
                .filter(|child| child.score.misplaced == 0)
                .min_by_key(|child| child.key());
            let Some(&best_child) =
                finished.or_else(|| self.children.iter().min_by_key(|child| child.key()))
            else {
                break;
            };
            is_done = finished.is_some();
            if is_done || best.is_none_or(|(_, best)| best_child.score.total() < best.score.total())
            {
                best = Some((self.history.len(), best_child));
            }
            self.keep_best(width())?;
        }
        let blank_path =
            best.map(|(depth, node)| self.blank_path_to(depth, node)).unwrap_or_default();
        blank_path.into_iter().for_each(|cell| board.step(cell.into()));
        Ok(is_done)
    }

    fn expand(&mut self) -> Result<(), Stop> {
        let mut counters = self.memory.monitor.counters();
        counters.see_frontier(self.level.len(), 0);
        self.children.clear();
        self.memory.reserve(&mut self.children, 3 * self.level.len() + 1)?;
        let boards = self.boards.chunks_exact_mut(self.neighbours.len());
        for (parent, (node, board)) in (0..).zip(self.level.iter().zip(boards)) {
            counters.expand()?;
            let (to, neighbours) = (node.blank, &self.neighbours[usize::from(node.blank)]);
            counters.generated += neighbours.len() as u64;
            for &from in neighbours.iter().filter(|&&from| from != node.blank_before) {
                let [tile, left, entered] = [board[usize::from(from)], from, to]
                    .map(|at| self.hash_factors[usize::from(at)]);
                self.children.push(Node {
                    hash: node
                        .hash
                        .wrapping_add(tile[0].wrapping_mul(entered[1].wrapping_sub(left[1]))),
                    score: self.scorer.after(node.score, board, from, to),
                    parent,
                    blank: from,
                    blank_before: to,
                });
            }
        }
        Ok(())
    }

    /// Forms the next level from the best `width` children that have not been seen before.
    fn keep_best(&mut self, width: usize) -> Result<(), Stop> {
        let (cells, mask) = (self.neighbours.len(), self.seen.len() - 1);
        let slot = |node: &Node| ((node.hash >> 16) as usize & mask, (node.hash >> 32) as u32);
        self.children.retain(|child| self.seen[slot(child).0] != slot(child).1);
        if self.children.len() > width {
            self.keys.clear();
            self.memory.reserve(&mut self.keys, self.children.len())?;
            self.keys.extend(self.children.iter().map(Node::key));
            let worst = *self.keys.select_nth_unstable(width - 1).1;
            self.children.retain(|child| child.key() <= worst);
        }
        self.children.retain(|child| {
            std::mem::replace(&mut self.seen[slot(child).0], slot(child).1) != slot(child).1
        });

        let mut links = Vec::new();
        self.memory.reserve(&mut links, self.children.len())?;
        self.memory.add_states(self.children.len() as u64)?;
        links.extend(self.children.iter().map(Node::link));
        self.memory.push(&mut self.history, links)?;
        self.next_boards.clear();
        self.memory.reserve(&mut self.next_boards, self.children.len() * cells)?;
        for child in &self.children {
            let at = self.next_boards.len();
            self.next_boards
                .extend_from_slice(&self.boards[child.parent as usize * cells..][..cells]);
            self.next_boards
                .swap(at + usize::from(child.blank), at + usize::from(child.blank_before));
        }
        std::mem::swap(&mut self.boards, &mut self.next_boards);
        std::mem::swap(&mut self.level, &mut self.children);
        Ok(())
    }

    /// Returns the cells that the blank moves to on the path from the first board to `node`. The
    /// parent of `node` is in the level at `depth`.
    fn blank_path_to(&self, depth: usize, node: Node) -> Vec<Cell> {
        let mut link = node.link();
        let mut blank_path = vec![link as Cell];
        for links in self.history[..depth].iter().rev() {
            link = links[(link >> 8) as usize];
            blank_path.push(link as Cell);
        }
        blank_path.reverse();
        blank_path
    }
}
