//! The work that threads share when some buckets are expanded: first sorting the large ones by shard,
//! and then merging and expanding each part while it is in the cache.

use std::hash::Hash;
use std::ops::Range;

use super::bucket::{Bucket, List, Node, Place};
use super::children::{BLOCK, Children, Dealt, Rules};
use crate::base::cost::Cost;
use crate::base::report::{Side, Stop};
use crate::engine::breadth_first::duplicate_filter::DuplicateFilter;
use crate::engine::breadth_first::scatter::{SEGMENTS, Segment, Sorter};
use crate::engine::breadth_first::visited::SHARDS;
use crate::engine::limits::reservation::Reservation;
use crate::engine::target::Target;

/// The states that one task takes. A bucket with more is sorted, and divided.
pub(super) const TASK_STATES: usize = 1 << 14;

/// What one thread reuses from task to task.
pub(super) struct Worker<'a, S, const MEMOS: usize> {
    memory: Reservation<'a>,
    sorter: Option<Sorter<'a, Node<S, MEMOS>>>,
    filter: DuplicateFilter<Node<S, MEMOS>>,
    children: Children<S, MEMOS>,
}

/// Some shards of a bucket that is to be expanded.
pub(super) struct Part<'s, N> {
    pub side: Side,
    pub place: Place,
    pub shards: Range<usize>,
    pub bucket: &'s Bucket<N>,
    /// The closed buckets in which its states may lie with a lower g.
    pub earlier: &'s [&'s Bucket<N>],
    /// The other side's buckets with which it could make a better path, each with its g.
    pub opposite: &'s [(Cost, &'s Bucket<N>)],
}

/// What expanding a part gave.
pub(super) struct Expanded<N> {
    pub place: Place,
    /// The states that were new.
    pub closed: List<N>,
    pub children: Dealt<N>,
    /// The g on the other side, and the state, of the best meeting.
    pub meeting: Option<(Cost, N)>,
}

/// How to divide a bucket of `len` states.
pub(super) fn parts(len: usize) -> impl Iterator<Item = Range<usize>> {
    let count = if len <= TASK_STATES {
        1
    } else {
        (len / TASK_STATES).next_power_of_two().clamp(SEGMENTS, SHARDS)
    };
    (0..count).map(move |part| part * SHARDS / count..(part + 1) * SHARDS / count)
}

/// Takes the unsorted lists of `bucket`, in groups that each make one run.
pub(super) fn take_unsorted<N>(bucket: &mut Bucket<N>) -> Vec<Vec<List<N>>> {
    bucket.lists.sort_by_key(|list| list.used);
    let (mut groups, mut states) = (Vec::<Vec<List<N>>>::new(), 0);
    for list in std::mem::take(&mut bucket.lists) {
        if groups.last().is_none_or(|group| group[0].used != list.used || states > 2 * TASK_STATES)
        {
            groups.push(Vec::new());
            states = 0;
        }
        states += list.nodes.len();
        groups.last_mut().expect("there is a group").push(list);
    }
    groups
}

impl<'a, S: Clone + Eq + Hash, const MEMOS: usize> Worker<'a, S, MEMOS> {
    pub fn new(rules: &Rules<S>, memory: Reservation<'a>) -> Self {
        Self {
            memory,
            sorter: None,
            filter: DuplicateFilter::default(),
            children: Children::new(rules),
        }
    }

    /// `stored` counts the lists, and will count the run.
    pub fn sort(
        &mut self,
        stored: &Reservation,
        lists: Vec<List<Node<S, MEMOS>>>,
    ) -> Result<Vec<Segment<Node<S, MEMOS>>>, Stop> {
        let monitor = self.memory.monitor;
        monitor.check_running()?;
        let sorter = self.sorter.get_or_insert_with(|| Sorter::new(Reservation::new(monitor, 0)));
        sorter.expect(lists.iter().map(|list| list.nodes.len()).sum())?;
        let (used, bytes) = (lists[0].used, lists.iter().map(List::bytes).sum());
        lists.into_iter().try_for_each(|list| sorter.add_states(&list.nodes))?;
        stored.remove_bytes(bytes);
        sorter.take_run(stored, used)
    }

    /// Merges the part, looks for its states on the other side or for a `goal`, and expands them.
    pub fn expand(
        &mut self,
        (rules, stored): (&Rules<S>, &Reservation),
        goal: Option<&(dyn Target<S> + Sync)>,
        Part { side, place, shards, bucket, earlier, opposite }: Part<Node<S, MEMOS>>,
    ) -> Result<Option<Expanded<Node<S, MEMOS>>>, Stop> {
        let (filter, slices) = (&mut self.filter, bucket.slices(shards.clone()));
        let Some(any) = slices.clone().find_map(|(nodes, _)| nodes.first()) else {
            return Ok(None);
        };
        filter.reset(
            &self.memory,
            slices.clone().map(|(nodes, _)| nodes.len()).sum(),
            any.clone(),
        )?;
        slices.for_each(|(nodes, used)| filter.insert_all(nodes.iter().cloned(), used));

        let mut is_old = vec![false; if earlier.is_empty() { 0 } else { filter.states().len() }];
        for (nodes, _) in earlier.iter().flat_map(|bucket| bucket.slices(shards.clone())) {
            filter.among(nodes.iter().cloned(), |index, _| is_old[index] = true);
        }
        let mut meeting = None;
        for &(g, bucket) in opposite.iter().rev() {
            for (nodes, _) in bucket.slices(shards.clone()) {
                filter.among(nodes.iter().cloned(), |index, node| {
                    meeting = if is_old.get(index) == Some(&true) {
                        meeting.take()
                    } else {
                        Some((g, node.clone()))
                    };
                });
            }
        }
        let closed = List { nodes: without(filter.states(), &is_old), used: 0 };
        stored.add_bytes(closed.bytes())?;
        // A heuristic that never overestimates is 0 at a goal.
        if let Some(goal) = goal.filter(|_| place.estimates[0] == 0) {
            meeting = closed
                .nodes
                .iter()
                .find(|node| goal.includes(&node.state))
                .map(|node| (0, node.clone()));
        }

        let (used, mut counters) =
            (without(filter.used(), &is_old), self.memory.monitor.counters());
        let mut done = if goal.is_some() && meeting.is_some() { closed.nodes.len() } else { 0 };
        while done < closed.nodes.len() {
            let block = done..done + counters.expand_up_to(BLOCK.min(closed.nodes.len() - done))?;
            done = block.end;
            let (nodes, used) = (&closed.nodes[block.clone()], &used[block]);
            counters.generated +=
                self.children.add((rules, &self.memory), (side, place), nodes, used)? as u64;
        }
        Ok(Some(Expanded {
            place,
            closed,
            children: self.children.take(rules, stored, place)?,
            meeting,
        }))
    }
}

/// A copy of `items`, without those that are marked. There may be no marks at all.
fn without<T: Clone>(items: &[T], is_marked: &[bool]) -> Vec<T> {
    let mut kept = items.to_vec();
    if !is_marked.is_empty() {
        let mut marks = is_marked.iter();
        kept.retain(|_| marks.next() == Some(&false));
        kept.shrink_to_fit();
    }
    kept
}
