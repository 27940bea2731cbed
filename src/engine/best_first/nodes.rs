//! Every state that a search has met, with the best way to it so far.
//!
//! Nodes are kept in chunks and indexed by many small tables, so that growth never copies or
//! rehashes much at once: limits stay prompt and memory rises smoothly.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Index;

use hashbrown::HashTable;

use crate::base::report::Stop;
use crate::engine::hashing::hash;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::{Reservation, SMALL_TABLE};
use crate::engine::trace::OpenNode;

const CHUNK_NODES: usize = 1 << 14;
const TABLES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

#[derive(Clone)]
pub(crate) struct Reached<S, E> {
    pub state: S,
    /// Moves on the best known path here: g.
    pub moves: u32,
    pub estimate: E,
    /// A root is its own parent.
    parent: NodeId,
    is_waiting: bool,
}

/// With half of the state's hash, so that most misses and all rehashing leave the nodes alone.
#[derive(Clone, Copy)]
struct Slot {
    node: NodeId,
    short_hash: u32,
}

impl Slot {
    /// hashbrown takes its position from the low bits and its tag from the high ones.
    fn table_hash(short_hash: u32) -> u64 {
        u64::from(short_hash) << 32 | u64::from(short_hash)
    }
}

pub(crate) struct Nodes<'a, S, E> {
    memory: Reservation<'a>,
    chunks: Vec<Vec<Reached<S, E>>>,
    tables: Vec<HashTable<Slot>>,
    waiting: usize,
}

impl<'a, S: Clone + Eq + Hash, E> Nodes<'a, S, E> {
    pub fn new(monitor: &'a Monitor<'a>, heap_per_state: usize) -> Self {
        Self {
            memory: Reservation::new(monitor, heap_per_state),
            chunks: Vec::new(),
            tables: vec![HashTable::new(); TABLES],
            waiting: 0,
        }
    }

    pub fn find(&self, state: &S) -> Option<NodeId> {
        let (table, short_hash) = locate(state);
        let is_state =
            |slot: &Slot| slot.short_hash == short_hash && self[slot.node].state == *state;
        self.tables[table].find(Slot::table_hash(short_hash), is_state).map(|slot| slot.node)
    }

    /// Offers a way to `state`, through `parent` or as a root. Returns its node if the state is
    /// new or the way is shorter than the one known, and it then waits to be expanded.
    pub fn offer(
        &mut self,
        state: S,
        parent: Option<NodeId>,
        estimate: impl FnOnce(&S) -> E,
    ) -> Result<Option<NodeId>, Stop> {
        let Some(id) = self.find(&state) else {
            return self.add(state, parent, estimate).map(Some);
        };
        let moves = self.moves_after(parent);
        let known = self.node_mut(id);
        if moves >= known.moves {
            return Ok(None);
        }
        (known.moves, known.parent) = (moves, parent.unwrap_or(id));
        let was_waiting = std::mem::replace(&mut known.is_waiting, true);
        self.waiting += usize::from(!was_waiting);
        Ok(Some(id))
    }

    /// Adds a state that is not yet known, to wait for its expansion.
    pub fn add(
        &mut self,
        state: S,
        parent: Option<NodeId>,
        estimate: impl FnOnce(&S) -> E,
    ) -> Result<NodeId, Stop> {
        let id = NodeId(u32::try_from(self.memory.states()).map_err(|_| Stop::Memory)?);
        let (moves, estimate) = (self.moves_after(parent), estimate(&state));
        self.insert(
            id,
            Reached { state, moves, estimate, parent: parent.unwrap_or(id), is_waiting: true },
        )?;
        self.waiting += 1;
        Ok(id)
    }

    /// Ends a node's wait, and returns it. `None` if it was queued again by a shorter way, and has
    /// had its turn.
    pub fn take(&mut self, id: NodeId) -> Option<Reached<S, E>>
    where
        E: Clone,
    {
        std::mem::take(&mut self.node_mut(id).is_waiting).then(|| {
            self.waiting -= 1;
            self[id].clone()
        })
    }

    /// How many nodes wait to be expanded.
    pub fn waiting(&self) -> usize {
        self.waiting
    }

    pub fn all_waiting(&self) -> impl Iterator<Item = &Reached<S, E>> {
        self.chunks.iter().flatten().filter(|node| node.is_waiting)
    }

    /// For a trace: `first`, and those of `queue` that still wait. `rank` gives a node's h and f.
    pub fn open_list(
        &self,
        first: NodeId,
        queue: impl Iterator<Item = NodeId>,
        rank: impl Fn(NodeId) -> Option<(u32, f64)>,
    ) -> Vec<OpenNode<S>> {
        let mut listed = HashSet::new();
        let rest = queue.filter(|&id| self[id].is_waiting && listed.insert(id));
        let waiting = |id: NodeId| OpenNode {
            state: self[id].state.clone(),
            parent: (self[id].parent != id).then(|| self[self[id].parent].state.clone()),
            moves: self[id].moves as usize,
            estimate: rank(id),
        };
        std::iter::once(first).chain(rest).map(waiting).collect()
    }

    fn moves_after(&self, parent: Option<NodeId>) -> u32 {
        parent.map_or(0, |parent| self[parent].moves + 1)
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Reached<S, E> {
        &mut self.chunks[id.0 as usize / CHUNK_NODES][id.0 as usize % CHUNK_NODES]
    }

    fn insert(&mut self, id: NodeId, node: Reached<S, E>) -> Result<(), Stop> {
        let (table, short_hash) = locate(&node.state);
        let (table, rehash) =
            (&mut self.tables[table], |slot: &Slot| Slot::table_hash(slot.short_hash));
        if table.len() == table.capacity() {
            self.memory.grow_table::<Slot>(table.len(), SMALL_TABLE, |more| {
                table.try_reserve(more, rehash).is_ok()
            })?;
        }
        let chunk = id.0 as usize / CHUNK_NODES;
        self.chunks.resize_with(chunk + 1, Vec::new);
        self.memory.reserve(&mut self.chunks[chunk], 1)?;
        self.memory.add_states(1)?;
        self.chunks[chunk].push(node);
        table.insert_unique(Slot::table_hash(short_hash), Slot { node: id, short_hash }, rehash);
        Ok(())
    }

    /// The states from a root to `id`.
    pub fn path_to(&self, id: NodeId) -> Vec<S> {
        let ids = std::iter::successors(Some(id), |&id| {
            Some(self[id].parent).filter(|&parent| parent != id)
        });
        let mut path: Vec<S> = ids.map(|id| self[id].state.clone()).collect();
        path.reverse();
        path
    }
}

impl<S, E> Index<NodeId> for Nodes<'_, S, E> {
    type Output = Reached<S, E>;

    fn index(&self, id: NodeId) -> &Reached<S, E> {
        &self.chunks[id.0 as usize / CHUNK_NODES][id.0 as usize % CHUNK_NODES]
    }
}

fn locate<S: Hash>(state: &S) -> (usize, u32) {
    let hash = hash(state);
    ((hash >> 58) as usize % TABLES, hash as u32)
}
