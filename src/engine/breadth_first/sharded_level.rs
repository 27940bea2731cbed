//! One level of a large breadth-first search. Its states are grouped by *shard*, which is a few bits
//! of their hash, so that duplicates can be found one shard at a time.

use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;

/// States of one level that all belong to one shard.
pub(super) struct Piece<S> {
    pub shard: usize,
    pub states: Vec<S>,
}

pub(super) struct ShardedLevel<S> {
    /// In order of shard.
    pieces: Vec<Piece<S>>,
    width: usize,
}

impl<S> ShardedLevel<S> {
    pub fn new() -> Self {
        Self { pieces: Vec::new(), width: 0 }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[S]> {
        self.pieces.iter().map(|piece| piece.states.as_slice())
    }

    pub fn in_shard(&self, shard: usize) -> impl Iterator<Item = &[S]> + Clone {
        let first = self.pieces.partition_point(|piece| piece.shard < shard);
        self.pieces[first..]
            .iter()
            .take_while(move |piece| piece.shard == shard)
            .map(|piece| piece.states.as_slice())
    }

    pub fn extend(&mut self, memory: &Reservation, pieces: Vec<Piece<S>>) -> Result<(), Stop> {
        memory.reserve(&mut self.pieces, pieces.len())?;
        self.width += pieces.iter().map(|piece| piece.states.len()).sum::<usize>();
        self.pieces.extend(pieces);
        self.pieces.sort_by_key(|piece| piece.shard);
        Ok(())
    }

    /// Empties the level, and gives its lists' memory back to `memory`.
    pub fn free(&mut self, memory: &Reservation) {
        let Self { pieces, .. } = std::mem::replace(self, Self::new());
        let states: usize = pieces.iter().map(|piece| piece.states.capacity()).sum();
        memory.remove_bytes(states * size_of::<S>() + pieces.capacity() * size_of::<Piece<S>>());
    }
}
