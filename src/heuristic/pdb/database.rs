//! One pattern's table, and following an entry of it from move to move.

use std::sync::Arc;

use super::placements::{CellSet, OrderIndex, PatternMove, Placements};
use crate::platform::pages::ReadOnly;
use crate::platform::prefetch::prefetch;
use crate::puzzle::rules::Code;

/// A placement of a pattern's tiles, and its distance from the goal.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Cursor {
    occupied: CellSet,
    order: OrderIndex,
    pub distance: i16,
}

/// A cursor that has moved, and whose distance is the old one until its word is read.
pub(super) struct Lookup {
    pub cursor: Cursor,
    word: usize,
}

pub(crate) struct Database {
    space: Arc<Placements>,
    goal: TableEntry,
    /// The bit worth 2 in each entry's distance.
    table: ReadOnly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub site: usize,
    pub order: OrderIndex,
}

impl TableEntry {
    /// The entry in which the tiles are on `homes`, in order.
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

    /// The number of the word that holds an entry.
    #[inline(always)]
    fn word(&self, TableEntry { site, order }: TableEntry) -> usize {
        site * self.space.words + usize::from(order / 64)
    }

    /// Whether an entry's distance has the bit worth 2.
    #[inline(always)]
    fn is_marked(&self, word: usize, order: OrderIndex) -> bool {
        u64::from_ne_bytes(self.table.as_chunks().0[word]) >> (order % 64) & 1 == 1
    }

    /// Finds the entry after a tile of this pattern moves, and starts to load it.
    #[inline(always)]
    pub(super) fn look_up(&self, before: Cursor, step: PatternMove) -> Lookup {
        let (occupied, shift) = self.space.apply(before.occupied, step);
        let order = self.space.order_after(before.order, shift);
        let word = self.word(TableEntry { site: self.space.site(occupied, step.from), order });
        prefetch(self.table.as_ptr().cast::<u64>().wrapping_add(word));
        Lookup { cursor: Cursor { occupied, order, ..before }, word }
    }

    /// Reads that entry, and returns the change in distance.
    #[inline(always)]
    pub(super) fn read(&self, Lookup { cursor, word }: &mut Lookup) -> i16 {
        let fell = self.is_marked(*word, cursor.order) != ((cursor.distance + 1) & 2 != 0);
        let change = 1 - 2 * i16::from(fell);
        cursor.distance += change;
        change
    }

    /// The cursor after a tile of this pattern moves.
    #[inline(always)]
    pub(super) fn step(&self, before: Cursor, step: PatternMove) -> Cursor {
        let mut lookup = self.look_up(before, step);
        self.read(&mut lookup);
        lookup.cursor
    }

    /// The cursor for tiles given as (cell, number), from a board that can be solved.
    ///
    /// The table holds no whole distances, so this walks downhill to the goal and counts the steps.
    pub(super) fn locate(&self, mut tiles: Vec<(usize, Code)>, blank: usize) -> Cursor {
        let space = &*self.space;
        tiles.sort_unstable();
        let occupied: CellSet = tiles.iter().map(|(cell, _)| 1 << cell).sum();
        let order = space.order(&tiles.iter().map(|&(_, number)| number).collect::<Vec<_>>());
        let start = TableEntry { site: space.site(occupied, blank), order };

        // The colours give the distance's last bit and the table the next, which is all that `step`
        // looks at. Any number with those bits will do, if it is high enough to count down from.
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
