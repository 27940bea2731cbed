//! The estimate: each pattern's distance, added up.

use std::sync::Arc;

use super::database::{Cursor, Database};
use super::partition::{MAX_CELLS, Partition};
use super::placements::Move;
use crate::base::problem::{Estimate, Heuristic};
use crate::heuristic::tile_move::TileMove;
use crate::puzzle::packed::Packed;
use crate::puzzle::rules::{BLANK, Code};

/// A power of two, so that a remainder can stand in for a bounds check.
const ROOM: usize = MAX_CELLS.next_power_of_two();

/// The heuristic for one goal, with room for `PATTERNS` patterns.
pub(crate) struct PatternSum<const PATTERNS: usize> {
    databases: Vec<Arc<Database>>,
    cells: usize,
    /// The board itself, and its mirror image if the goal allows one.
    views: Vec<View>,
}

/// A way of laying the board onto the tables' own grid.
struct View {
    cells: [u8; ROOM],
    /// For each label, its pattern and its number there.
    tiles: [(u8, u8); ROOM],
}

impl View {
    /// The pattern that a step belongs to, and the step on the tables' grid.
    #[inline(always)]
    fn see(&self, TileMove { tile, from, to }: TileMove) -> (usize, Move) {
        let cell = |cell: usize| usize::from(self.cells[cell % ROOM]);
        (self.tiles[usize::from(tile) % ROOM].0.into(), Move { from: cell(from), to: cell(to) })
    }
}

/// Each pattern's entry, in each view.
#[derive(Clone, Copy)]
pub(crate) struct Cursors<const PATTERNS: usize> {
    cursors: [[Cursor; PATTERNS]; 2],
    sums: [u32; 2],
}

impl<const PATTERNS: usize> PatternSum<PATTERNS> {
    pub fn new(partition: &Partition, databases: Vec<Arc<Database>>, goal: &[Code]) -> Self {
        let view = |mapping: &Vec<usize>| {
            let mut view = View { cells: [0; ROOM], tiles: [(0, 0); ROOM] };
            for (cell, &image) in mapping.iter().enumerate() {
                view.cells[cell] = image as u8;
                for (pattern, homes) in partition.patterns.iter().enumerate() {
                    if let Some(number) = homes.iter().position(|&home| home == image) {
                        view.tiles[usize::from(goal[cell])] = (pattern as u8, number as u8);
                    }
                }
            }
            view
        };
        Self { databases, cells: goal.len(), views: partition.views.iter().map(view).collect() }
    }
}

impl<B: Packed, const PATTERNS: usize> Heuristic<B> for PatternSum<PATTERNS> {
    type Memo = Cursors<PATTERNS>;

    fn estimate(&self, board: &B) -> Estimate<Cursors<PATTERNS>> {
        let mut memo = Cursors { cursors: [[Cursor::default(); PATTERNS]; 2], sums: [0; 2] };
        for (side, view) in self.views.iter().enumerate() {
            for (pattern, database) in self.databases.iter().enumerate() {
                let placed =
                    (0..self.cells).filter(|&cell| board.get(cell) != BLANK).filter_map(|cell| {
                        let (owner, number) = view.tiles[usize::from(board.get(cell))];
                        (usize::from(owner) == pattern)
                            .then_some((usize::from(view.cells[cell]), number))
                    });
                let cursor = database.locate(placed.collect(), view.cells[board.blank()].into());
                memo.cursors[side][pattern] = cursor;
                memo.sums[side] += u32::from(cursor.distance);
            }
        }
        Estimate { moves: memo.sums[0].max(memo.sums[1]), memo }
    }

    #[inline(always)]
    fn update(
        &self,
        before: &Estimate<Cursors<PATTERNS>>,
        from: &B,
        to: &B,
    ) -> Estimate<Cursors<PATTERNS>> {
        let (step, mut memo) = (TileMove::between(from, to), before.memo);
        for (side, view) in self.views.iter().enumerate().take(2) {
            let (pattern, step) = view.see(step);
            let old = before.memo.cursors[side][pattern];
            let new = self.databases[pattern].step(old, step);
            memo.cursors[side][pattern] = new;
            memo.sums[side] = memo.sums[side] + u32::from(new.distance) - u32::from(old.distance);
        }
        Estimate { moves: memo.sums[0].max(memo.sums[1]), memo }
    }

    #[inline(always)]
    fn prefetch(&self, before: &Estimate<Cursors<PATTERNS>>, from: &B, to: &B) {
        let step = TileMove::between(from, to);
        for (view, cursors) in self.views.iter().zip(&before.memo.cursors) {
            let (pattern, step) = view.see(step);
            self.databases[pattern].prefetch(cursors[pattern], step);
        }
    }
}
