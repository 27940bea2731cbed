//! The levels of a breadth-first search of a graph: one queue, a bit for each node that says whether
//! it was reached, and an array of parents.
//!
//! Threads share a level in one of two ways. *Top-down*, each expands a part of the frontier, and an
//! atomic operation on a node's bit decides which thread adds it. *Bottom-up*, each takes a range of
//! the nodes, and looks for a parent for every one of them that has not been reached.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use super::graph::DenseGraph;
use super::moves::AnyDenseLevels;
use crate::base::report::{Side, Stop};
use crate::engine::breadth_first::growth::Growth;
use crate::engine::limits::counters::Counters;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::pool::Pool;
use crate::engine::target::Target;
use crate::platform::threads::map_in_parallel;

/// A step with less work than this, in arcs or in nodes, is done on one thread.
const WORTH_THREADS: usize = 16_384;

/// Degrees vary widely, so each thread gets many tasks.
const TASKS_PER_THREAD: usize = 32;

#[derive(Default)]
pub(super) struct LevelArrays {
    /// The reached nodes in the order found, so each level is a range.
    queue: Vec<u64>,
    reached: Vec<AtomicU64>,
    /// The bits as they will be after a bottom-up step, which must not see its own changes.
    reached_next: Vec<AtomicU64>,
    /// Only the entries of reached nodes mean anything. A root is its own parent.
    parents: Vec<AtomicU32>,
}

/// The word that has a node's bit, and that bit.
#[inline(always)]
fn bit_of(node: u32) -> (usize, u64) {
    (node as usize / 64, 1 << (node % 64))
}

impl LevelArrays {
    #[inline(always)]
    fn has(&self, node: u32) -> bool {
        let (word, bit) = bit_of(node);
        self.reached[word].load(Relaxed) & bit != 0
    }

    /// Appends `node` to the queue, unless it is there already.
    #[inline(always)]
    fn add(&mut self, node: u32, parent: u32) {
        if !self.has(node) {
            let (word, bit) = bit_of(node);
            *self.reached[word].get_mut() |= bit;
            *self.parents[node as usize].get_mut() = parent;
            self.queue.push(node.into());
        }
    }

    /// Marks `node` as reached, and says whether this thread was the first to do so. It reads
    /// before it writes, because most nodes have been reached and a write is far slower.
    #[inline(always)]
    fn claim(&self, node: u32) -> bool {
        let (word, bit) = bit_of(node);
        !self.has(node) && self.reached[word].fetch_or(bit, Relaxed) & bit == 0
    }
}

pub(super) struct DenseLevels<'a, G> {
    graph: Arc<G>,
    side: Side,
    memory: Reservation<'a>,
    pool: Arc<Pool<LevelArrays>>,
    arrays: LevelArrays,
    /// Level `d` is `queue[bounds[d]..bounds[d + 1]]`.
    bounds: Vec<usize>,
    /// False after a limit has stopped a parallel step, whose nodes then have bits but are not queued.
    is_queue_complete: bool,
}

/// Finds the new nodes in one part of a parallel step.
type Task<'t> = &'t (dyn Fn(Range<usize>, &mut Counters, &mut Vec<u64>) -> Result<(), Stop> + Sync);

impl<'a, G: DenseGraph> DenseLevels<'a, G> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        (graph, pool): (Arc<G>, Arc<Pool<LevelArrays>>),
        side: Side,
        roots: &mut dyn Iterator<Item = u64>,
    ) -> Result<Self, Stop> {
        let (memory, nodes) = (Reservation::new(monitor, 0), graph.node_count());
        memory.add_bytes(nodes * (size_of::<u64>() + size_of::<u32>()) + nodes / 4)?;
        let mut arrays = pool.take();
        arrays.queue.try_reserve_exact(nodes).or(Err(Stop::Memory))?;
        arrays.parents.try_reserve_exact(nodes - arrays.parents.len()).or(Err(Stop::Memory))?;
        arrays.parents.resize_with(nodes, AtomicU32::default);
        arrays.reached.resize_with(nodes.div_ceil(64), AtomicU64::default);
        arrays.reached_next.resize_with(nodes.div_ceil(64), AtomicU64::default);
        roots.for_each(|root| arrays.add(root as u32, root as u32));
        memory.add_states(arrays.queue.len() as u64)?;
        let bounds = vec![0, arrays.queue.len()];
        Ok(Self { graph, side, memory, pool, arrays, bounds, is_queue_complete: true })
    }

    fn frontier(&self) -> Range<usize> {
        self.bounds[self.bounds.len() - 2]..self.bounds[self.bounds.len() - 1]
    }

    /// Splits `work` into parts, runs `task` on each until one finds a `target`, and returns the
    /// new nodes of each part.
    fn share(
        &self,
        work: Range<usize>,
        is_large: bool,
        target: &(dyn Target<u64> + Sync),
        task: Task,
    ) -> Result<Vec<Vec<u64>>, Stop> {
        let count = if is_large {
            work.len().min(TASKS_PER_THREAD * rayon::current_num_threads())
        } else {
            1
        };
        let (bound, is_found) =
            (|part| work.start + part * work.len() / count, AtomicBool::new(false));
        map_in_parallel(count, |part| {
            let mut new = Vec::new();
            if !is_found.load(Relaxed) {
                task(bound(part)..bound(part + 1), &mut self.memory.monitor.counters(), &mut new)?;
                is_found.fetch_or(target.find(&new).is_some(), Relaxed);
            }
            Ok(new)
        })
    }

    /// Queues the nodes that a parallel step has found.
    fn join(
        &mut self,
        parts: Result<Vec<Vec<u64>>, Stop>,
        target: &dyn Target<u64>,
    ) -> Result<Growth<u64>, Stop> {
        self.is_queue_complete &= parts.is_ok();
        parts?.iter().for_each(|part| self.arrays.queue.extend_from_slice(part));
        let new = &self.arrays.queue[self.frontier().end..];
        self.finish_level(target.find(new).map(|at| new[at]))
    }

    fn finish_level(&mut self, reached: Option<u64>) -> Result<Growth<u64>, Stop> {
        let end = self.arrays.queue.len();
        self.memory.raise_states_to(end as u64)?;
        Ok(match reached {
            Some(target) => Growth::Reached(target),
            None if end == self.frontier().end => Growth::Exhausted,
            None => self.memory.push(&mut self.bounds, end).map(|()| Growth::Grew)?,
        })
    }
}

impl<G: DenseGraph> AnyDenseLevels<u64> for DenseLevels<'_, G> {
    fn level(&self, depth: usize) -> &[u64] {
        &self.arrays.queue[self.bounds[depth]..self.bounds[depth + 1]]
    }

    fn path_to(&self, &node: &u64) -> Vec<u64> {
        let parent = |&child: &u64| {
            Some(self.arrays.parents[child as usize].load(Relaxed).into())
                .filter(|&parent| parent != child)
        };
        let mut path = Vec::from_iter(std::iter::successors(Some(node), parent));
        path.reverse();
        path
    }

    fn graph_size(&self) -> (usize, usize) {
        (self.graph.node_count(), self.graph.arc_count())
    }

    fn frontier_arcs(&self) -> usize {
        self.arrays.queue[self.frontier()]
            .iter()
            .map(|&node| self.graph.arcs(self.side, node as u32).len())
            .sum()
    }

    fn grow(
        &mut self,
        target: &dyn Target<u64>,
        other_frontier: usize,
    ) -> Result<Growth<u64>, Stop> {
        let (frontier, depth, mut reached) = (self.frontier(), self.bounds.len() - 2, None);
        let (arrays, mut counters) = (&mut self.arrays, self.memory.monitor.counters());
        for place in frontier.clone() {
            counters.expand()?;
            let (parent, first_child) = (arrays.queue[place] as u32, arrays.queue.len());
            let arcs = self.graph.arcs(self.side, parent);
            counters.generated += arcs.len() as u64;
            arcs.for_each(|(node, _)| arrays.add(node, parent));
            let found = target.find(&arrays.queue[first_child..]);
            let queued = found.map_or(arrays.queue.len(), |child| first_child + child);
            counters.see_frontier(
                other_frontier + queued - place - 1,
                depth + usize::from(queued > frontier.end),
            );
            if found.is_some() {
                reached = Some(arrays.queue[queued]);
                break;
            }
        }
        drop(counters);
        self.finish_level(reached)
    }

    fn grow_top_down(
        &mut self,
        target: &(dyn Target<u64> + Sync),
        other_frontier: usize,
    ) -> Result<Growth<u64>, Stop> {
        if self.frontier().len() < WORTH_THREADS && self.frontier_arcs() < WORTH_THREADS {
            return self.grow(target, other_frontier);
        }
        let arrays = &self.arrays;
        let parts = self.share(self.frontier(), true, target, &|places, counters, new| {
            for &parent in &arrays.queue[places] {
                counters.expand()?;
                let arcs = self.graph.arcs(self.side, parent as u32);
                counters.generated += arcs.len() as u64;
                for (node, _) in arcs.filter(|&(node, _)| arrays.claim(node)) {
                    arrays.parents[node as usize].store(parent as u32, Relaxed);
                    new.push(node.into());
                }
            }
            Ok(())
        });
        self.join(parts, target)
    }

    fn grow_bottom_up(&mut self, target: &(dyn Target<u64> + Sync)) -> Result<Growth<u64>, Stop> {
        let (arrays, nodes, inward) = (&self.arrays, self.graph.node_count(), self.side.opposite());
        let parts = self.share(
            0..arrays.reached.len(),
            nodes >= WORTH_THREADS,
            target,
            &|words, counters, new| {
                for word in words {
                    let mut reached = arrays.reached[word].load(Relaxed);
                    let mut unreached =
                        !reached & u64::MAX >> (64 * word + 64).saturating_sub(nodes);
                    while unreached != 0 {
                        let node = 64 * word as u32 + unreached.trailing_zeros();
                        unreached &= unreached - 1;
                        let mut arcs = self.graph.arcs(inward, node);
                        let degree = arcs.len();
                        if degree > 0 {
                            counters.expand()?;
                        }
                        // A reached neighbour is in the frontier, or `node` would have been reached before.
                        if let Some((parent, _)) = arcs.find(|&(parent, _)| arrays.has(parent)) {
                            arrays.parents[node as usize].store(parent, Relaxed);
                            reached |= bit_of(node).1;
                            new.push(node.into());
                        }
                        counters.generated += (degree - arcs.len()) as u64;
                    }
                    arrays.reached_next[word].store(reached, Relaxed);
                }
                Ok(())
            },
        );
        let growth = self.join(parts, target)?;
        if let Growth::Grew = growth {
            std::mem::swap(&mut self.arrays.reached, &mut self.arrays.reached_next);
        }
        Ok(growth)
    }
}

impl<G> Target<u64> for DenseLevels<'_, G> {
    fn find(&self, nodes: &[u64]) -> Option<usize> {
        nodes.iter().position(|&node| self.arrays.has(node as u32))
    }
}

/// Clears the bits for the next search, in a time that depends only on how many were set.
impl<G> Drop for DenseLevels<'_, G> {
    fn drop(&mut self) {
        let LevelArrays { queue, reached, .. } = &mut self.arrays;
        if self.is_queue_complete && queue.len() < reached.len() {
            queue.iter().for_each(|&node| *reached[bit_of(node as u32).0].get_mut() = 0);
        } else {
            reached.iter_mut().for_each(|word| *word.get_mut() = 0);
        }
        queue.clear();
        self.pool.give_back(std::mem::take(&mut self.arrays));
    }
}
