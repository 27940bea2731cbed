//! The pattern database heuristic for sliding tiles. The tiles are split (*partitioned*) into groups called
//! *patterns*, and each pattern has a precomputed table of the moves that its tiles need. This file combines
//! the tables' values into an estimate, and updates it after each move.
//!
//! A *term* is the value for one pattern. A *sum* adds the terms of one partition, looked up either for the
//! board itself or for its mirror image, which is equally far from the goal. Every sum is a lower bound, and
//! the estimate is the largest. Sums that contain the same group of tiles share one term, so it is looked up
//! only once.

use std::sync::Arc;

use multiversion::multiversion;

use super::database::{Cursor, Database, Lookup};
use super::partition::{MAX_CELLS, Partition};
use super::placements::PatternMove;
use crate::base::cost::Cost;
use crate::board::heuristic::tile_move::TileMove;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::{BLANK, Code};
use crate::engine::{Estimator, Memo};

/// The length of arrays indexed by cell or label. It is a power of two, so a cheap `% PADDED_CELLS`
/// can replace the bounds check.
const PADDED_CELLS: usize = MAX_CELLS.next_power_of_two();

/// The heuristic for one goal. It can hold up to `SUMS` sums, with up to `TERMS` different terms
/// among them.
pub(crate) struct PatternSum<const TERMS: usize, const SUMS: usize> {
    cells: usize,
    terms: Vec<Term<SUMS>>,
    /// For each label, the terms that change when that tile moves.
    changed_by: [Vec<Term<SUMS>>; PADDED_CELLS],
}

/// One pattern's table, and how to look a board up in it.
#[derive(Clone)]
struct Term<const SUMS: usize> {
    number: usize,
    database: Arc<Database>,
    /// For each cell of the board, the corresponding cell of the table's grid.
    view: [u8; PADDED_CELLS],
    /// The labels of the pattern's tiles, in the order in which the table numbers them.
    tiles: Vec<Code>,
    /// A mask for each sum: all ones if the sum includes this term, and otherwise zero.
    in_sums: [i16; SUMS],
}

impl<const SUMS: usize> Term<SUMS> {
    #[inline(always)]
    fn map_move(&self, TileMove { from, to, .. }: TileMove) -> PatternMove {
        PatternMove {
            from: self.view[from % PADDED_CELLS].into(),
            to: self.view[to % PADDED_CELLS].into(),
        }
    }

    #[inline(always)]
    fn add_to(&self, sums: &mut [i16; SUMS], moves: i16) {
        sums.iter_mut().zip(self.in_sums).for_each(|(sum, is_in)| *sum += moves & is_in);
    }
}

/// What a search keeps with each board to update its estimate: each term's placement and distance,
/// and the value of each sum.
#[derive(Clone, Copy)]
pub(crate) struct Cursors<const TERMS: usize, const SUMS: usize> {
    cursors: [Cursor; TERMS],
    sums: [i16; SUMS],
}

#[inline(always)]
fn greatest<const SUMS: usize>(sums: [i16; SUMS]) -> Cost {
    sums.into_iter().fold(0, i16::max) as Cost
}

impl<const TERMS: usize, const SUMS: usize> PatternSum<TERMS, SUMS> {
    /// Creates the heuristic from partitions, each of which comes with a table for each of its
    /// patterns.
    pub fn new(partitions: &[(Partition, Vec<Arc<Database>>)], goal: &[Code]) -> Self {
        let mut terms: Vec<Term<SUMS>> = Vec::new();
        let seen = partitions.iter().flat_map(|(partition, databases)| {
            partition.views.iter().map(move |view| (view, partition, databases))
        });
        for (sum, (images, partition, databases)) in seen.enumerate() {
            let view = std::array::from_fn(|cell| images.get(cell).map_or(0, |&image| image as u8));
            let tile_for =
                |goal_cell| images.iter().position(|image| image == goal_cell).map(|at| goal[at]);
            for (goal_cells, database) in partition.patterns.iter().zip(databases) {
                let tiles: Vec<Code> = goal_cells.iter().filter_map(tile_for).collect();
                let is_alike = |term: &Term<SUMS>| {
                    term.tiles.len() == tiles.len()
                        && term.tiles.iter().all(|tile| tiles.contains(tile))
                };
                let number = terms.iter().position(is_alike).unwrap_or(terms.len());
                if number == terms.len() {
                    let database = Arc::clone(database);
                    terms.push(Term { number, database, view, tiles, in_sums: [0; SUMS] });
                }
                terms[number].in_sums[sum] = -1;
            }
        }
        let with =
            |tile: usize| terms.iter().filter(move |term| term.tiles.contains(&(tile as Code)));
        let changed_by = std::array::from_fn(|tile| with(tile).cloned().collect());
        Self { cells: goal.len(), terms, changed_by }
    }

    /// The value of `board`, where `cursor` is given each term with the cells of its tiles and of the blank.
    #[inline(always)]
    fn value_by<B: Packed>(
        &self,
        board: &B,
        cursor: impl Fn(&Term<SUMS>, &[usize], usize) -> Cursor,
    ) -> Cursors<TERMS, SUMS> {
        let mut value = Cursors { cursors: [Cursor::default(); TERMS], sums: [0; SUMS] };
        let (mut cell_of, mut cells) = ([0; PADDED_CELLS], [0; PADDED_CELLS]);
        (0..self.cells).for_each(|cell| cell_of[usize::from(board.get(cell))] = cell);
        for term in &self.terms {
            let image = |tile: Code| usize::from(term.view[cell_of[usize::from(tile)]]);
            cells.iter_mut().zip(&term.tiles).for_each(|(cell, &tile)| *cell = image(tile));
            value.cursors[term.number] = cursor(term, &cells[..term.tiles.len()], image(BLANK));
            term.add_to(&mut value.sums, value.cursors[term.number].distance);
        }
        value
    }

    #[inline(always)]
    fn changed_by(&self, tile: Code) -> &[Term<SUMS>] {
        &self.changed_by[usize::from(tile) % PADDED_CELLS]
    }
}

/// The table lookups for a batch of moves. All are started before any is read, so that their cache
/// misses overlap. The first `read` have been read.
#[derive(Default)]
pub(crate) struct Lookups {
    queue: Vec<Lookup>,
    read: usize,
}

impl<B: Packed, const TERMS: usize, const SUMS: usize> Estimator<B> for PatternSum<TERMS, SUMS> {
    type Value = Cursors<TERMS, SUMS>;
    type Lookups = Lookups;

    fn evaluate(&self, board: &B) -> Self::Value {
        self.value_by(board, |term, placement, blank| term.database.locate(placement, blank))
    }

    const HAS_MEMO: bool = TERMS <= size_of::<Memo>();

    /// The distance of each term, which a table does not hold whole.
    #[inline(always)]
    fn memo(&self, value: &Self::Value) -> Memo {
        std::array::from_fn(|term| {
            value.cursors.get(term).map_or(0, |cursor| cursor.distance as u8)
        })
    }

    fn recall(&self, board: &B, _: Cost, memo: Option<&Memo>) -> Self::Value {
        let Some(memo) = memo else { return self.evaluate(board) };
        self.value_by(board, |term, placement, _| {
            term.database.cursor_at(placement, memo[term.number].into())
        })
    }

    #[inline(always)]
    fn cost(&self, value: &Self::Value) -> Cost {
        greatest(value.sums)
    }

    #[inline(always)]
    fn update(&self, before: &Self::Value, from: &B, to: &B) -> Self::Value {
        let (step, mut value) = (TileMove::between(from, to), *before);
        for term in self.changed_by(step.tile) {
            let old = value.cursors[term.number];
            let new = term.database.step(old, term.map_move(step));
            value.cursors[term.number] = new;
            term.add_to(&mut value.sums, new.distance - old.distance);
        }
        value
    }

    #[inline(always)]
    fn begin(&self, lookups: &mut Lookups, before: &Self::Value, from: &B, to: &B) {
        if std::mem::take(&mut lookups.read) > 0 {
            lookups.queue.clear();
        }
        let step = TileMove::between(from, to);
        look_up(self.changed_by(step.tile), step, &before.cursors, &mut lookups.queue);
    }

    #[inline(always)]
    fn finish(
        &self,
        Lookups { queue, read }: &mut Lookups,
        before: &Self::Value,
        (from, to): (&B, &B),
        most: Cost,
    ) -> Result<Self::Value, Cost> {
        let (terms, mut sums) = (self.changed_by(TileMove::between(from, to).tile), before.sums);
        let lookups = &mut queue[*read..][..terms.len()];
        *read += terms.len();
        for (term, lookup) in terms.iter().zip(&mut *lookups) {
            term.add_to(&mut sums, term.database.read(lookup));
        }
        let moves = greatest(sums);
        if moves > most {
            return Err(moves);
        }
        let mut cursors = before.cursors;
        terms.iter().zip(lookups).for_each(|(term, lookup)| cursors[term.number] = lookup.cursor);
        Ok(Cursors { cursors, sums })
    }
}

#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn look_up<const TERMS: usize, const SUMS: usize>(
    terms: &[Term<SUMS>],
    step: TileMove,
    cursors: &[Cursor; TERMS],
    queue: &mut Vec<Lookup>,
) {
    queue.reserve(terms.len());
    for term in terms {
        queue.push(term.database.look_up(cursors[term.number], term.map_move(step)));
    }
}
