//! One level of a large breadth-first search. Its states are grouped by *shard*, which is a few bits
//! of their hash, so that duplicates can be found one shard at a time.

use std::mem::take;

use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;
use crate::engine::used_moves::MoveSet;

/// States of one level that all belong to one shard.
pub(super) struct Piece<S> {
    pub shard: usize,
    pub states: Vec<S>,
    /// The used moves of each state. It is empty unless this is the frontier of a frontier search.
    pub used: Vec<MoveSet>,
}

impl<S> Piece<S> {
    /// Moves the contents out, and leaves the piece empty.
    pub fn take(&mut self) -> Self {
        Self { shard: self.shard, states: take(&mut self.states), used: take(&mut self.used) }
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<S>() + self.used.capacity() * size_of::<MoveSet>()
    }
}

pub(super) struct ShardedLevel<S> {
    /// In order of shard.
    pub pieces: Vec<Piece<S>>,
    /// It stays the same while pieces are taken to be expanded.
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

    /// A level of `pieces`, which are in order of shard.
    pub fn of(memory: &Reservation, pieces: Vec<Piece<S>>) -> Result<Self, Stop> {
        memory.add_bytes(pieces.capacity() * size_of::<Piece<S>>())?;
        Ok(Self { width: pieces.iter().map(|piece| piece.states.len()).sum(), pieces })
    }

    /// Empties the level, and gives its lists' memory back to `memory`.
    pub fn free(&mut self, memory: &Reservation) {
        let Self { pieces, .. } = std::mem::replace(self, Self::new());
        let contents: usize = pieces.iter().map(Piece::bytes).sum();
        memory.remove_bytes(contents + pieces.capacity() * size_of::<Piece<S>>());
    }
}
