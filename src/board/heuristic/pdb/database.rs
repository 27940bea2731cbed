//! Reads distances from one *pattern database*: a table that gives, for each placement of a group of sliding
//! tiles (the *pattern*), the fewest moves of those tiles that take them to their goal cells.
//!
//! The table stores only bit 1 (the bit with value 2) of each distance. A search therefore carries a
//! [`Cursor`] with the whole distance from board to board. Each move of a pattern's tile changes the distance
//! by exactly 1, and the stored bit tells whether it rose or fell. If tiles have costs, the table instead has
//! a byte for each placement, which gives the cost beyond the tiles' Manhattan distances.

use std::sync::Arc;

use super::placements::{CellSet, OrderIndex, PatternMove, Placements};
use crate::board::puzzle::rules::Code;
use crate::platform::pages::ReadOnly;
use crate::platform::prefetch::prefetch;

/// A placement of a pattern's tiles, and its distance from the goal.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Cursor {
    occupied: CellSet,
    order: OrderIndex,
    pub distance: i16,
}

/// A table lookup in progress. The cursor already has the placement after the move, but keeps the
/// old distance until [`Database::read`] reads the table's word number `word`.
pub(super) struct Lookup {
    pub cursor: Cursor,
    word: usize,
}

pub(crate) struct Database {
    space: Arc<Placements>,
    goal: TableEntry,
    /// Bit 1 of each entry's distance or, for tiles with weights, a byte with each entry's excess.
    table: ReadOnly,
}

/// The position of one bit in the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub site: usize,
    pub order: OrderIndex,
}

impl TableEntry {
    /// Returns the entry in which each tile is on its goal cell and the blank is on `blank`.
    pub fn goal(space: &Placements, goal_cells: &[usize], blank: usize) -> Self {
        let tiles: Vec<Code> = (0..goal_cells.len() as Code).collect();
        Self {
            site: space.site(goal_cells.iter().map(|goal_cell| 1 << goal_cell).sum(), blank),
            order: space.order(&tiles),
        }
    }
}

impl Database {
    pub(super) fn new(space: Arc<Placements>, goal: TableEntry, table: ReadOnly) -> Self {
        Self { space, goal, table }
    }

    /// The index of the 64-bit word that holds an entry.
    #[inline(always)]
    fn word(&self, TableEntry { site, order }: TableEntry) -> usize {
        site * self.space.words + usize::from(order / 64)
    }

    /// Whether bit 1 of an entry's distance is set.
    #[inline(always)]
    fn is_marked(&self, word: usize, order: OrderIndex) -> bool {
        u64::from_ne_bytes(self.table.as_chunks().0[word]) >> (order % 64) & 1 == 1
    }

    /// Finds the entry that a move of one of the pattern's tiles leads to, and prefetches its word.
    #[inline(always)]
    pub(super) fn look_up(&self, before: Cursor, step: PatternMove) -> Lookup {
        let (occupied, shift) = self.space.apply(before.occupied, step);
        let order = self.space.order_after(before.order, shift);
        let word = self.word(TableEntry { site: self.space.site(occupied, step.from), order });
        prefetch(self.table.as_ptr().cast::<u64>().wrapping_add(word));
        Lookup { cursor: Cursor { occupied, order, ..before }, word }
    }

    /// Finishes a lookup. Updates the distance in its cursor, and returns the change, which is 1 or
    /// −1.
    #[inline(always)]
    pub(super) fn read(&self, Lookup { cursor, word }: &mut Lookup) -> i16 {
        let fell = self.is_marked(*word, cursor.order) != ((cursor.distance + 1) & 2 != 0);
        let change = 1 - 2 * i16::from(fell);
        cursor.distance += change;
        change
    }

    /// Returns the cursor after a move of one of the pattern's tiles.
    #[inline(always)]
    pub(super) fn step(&self, before: Cursor, step: PatternMove) -> Cursor {
        let mut lookup = self.look_up(before, step);
        self.read(&mut lookup);
        lookup.cursor
    }

    /// Like [`step`](Self::step), for a table of excesses.
    #[inline(always)]
    pub(super) fn step_excess(&self, before: Cursor, step: PatternMove) -> Cursor {
        let (occupied, shift) = self.space.apply(before.occupied, step);
        self.read_excess(occupied, self.space.order_after(before.order, shift), step.from)
    }

    /// Like [`locate`](Self::locate), for a table of excesses.
    pub(super) fn locate_excess(&self, cells: &[usize], blank: usize) -> Cursor {
        let (occupied, order) = self.placement(cells);
        self.read_excess(occupied, order, blank)
    }

    #[inline(always)]
    fn read_excess(&self, occupied: CellSet, order: OrderIndex, blank: usize) -> Cursor {
        let entry = self.space.site(occupied, blank) * self.space.words * 64 + usize::from(order);
        Cursor { occupied, order, distance: self.table[entry].into() }
    }

    /// The cursor of a placement whose `distance` is known.
    pub(super) fn cursor_at(&self, cells: &[usize], distance: i16) -> Cursor {
        let occupied = cells.iter().map(|cell| 1 << cell).sum();
        Cursor { occupied, order: self.space.order_on(cells), distance }
    }

    fn placement(&self, cells: &[usize]) -> (CellSet, OrderIndex) {
        let mut numbers = [0; 32];
        for (cell, number) in cells.iter().zip(0..) {
            numbers[cells.iter().filter(|&other| other < cell).count()] = number;
        }
        (cells.iter().map(|cell| 1 << cell).sum(), self.space.order(&numbers[..cells.len()]))
    }

    /// Computes a cursor from scratch. `cells` has the cell of each of the pattern's tiles, in their order. The board must be solvable.
    ///
    /// The table holds no whole distances. So this repeatedly makes a move that lowers the
    /// distance, and counts the moves until it reaches the goal.
    pub(super) fn locate(&self, cells: &[usize], blank: usize) -> Cursor {
        let (space, (occupied, order)) = (&*self.space, self.placement(cells));
        let start = TableEntry { site: space.site(occupied, blank), order };

        // `step` looks only at the two lowest bits of a distance. Bit 0 is set if this site and the
        // goal's differ in colour, and bit 1 is in the table. Any number with those two bits can
        // stand in for the distance, if it is large enough to count down from.
        const OFFSET: i16 = 1 << 12;
        let is_odd = (start.site < space.even_sites) != (self.goal.site < space.even_sites);
        let start_distance =
            OFFSET + i16::from(is_odd) + 2 * i16::from(self.is_marked(self.word(start), order));
        let (mut here, mut site, moves) = (
            Cursor { occupied, order, distance: start_distance },
            start.site,
            space.move_generator(),
        );
        while (TableEntry { site, order: here.order }) != self.goal && here.distance > 1 {
            let mut steps = moves(space.sites[site]).map(|step| (self.step(here, step), step.from));
            let Some((next, blank)) = steps.find(|(next, _)| next.distance < here.distance) else {
                break;
            };
            (here, site) = (next, space.site(next.occupied, blank));
        }
        Cursor { occupied, order, distance: start_distance - here.distance }
    }
}
