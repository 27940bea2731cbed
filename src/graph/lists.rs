//! A graph as adjacency lists, in the compressed sparse row (CSR) form: the arcs of all the nodes lie
//! in one array, and each node has the offset of its first.

use crate::base::cost::Cost;
use crate::base::report::Side;
use crate::engine::DenseGraph;
use crate::platform::prefetch::prefetch;

/// The arcs of each node, in the order of the file.
struct Rows {
    /// The arcs of node `n` are those from `offsets[n]` up to `offsets[n + 1]`.
    offsets: Vec<u32>,
    targets: Vec<u32>,
    /// It is empty if every arc costs 1.
    costs: Vec<Cost>,
}

pub(super) struct AdjacencyLists {
    forward: Rows,
    /// The arcs that enter each node. Two-way edges need no such lists.
    backward: Option<Rows>,
    /// The ticks in a cost of 1.
    one: Cost,
    /// Whether some repeated edge had two different costs.
    pub has_conflicts: bool,
}

impl Rows {
    /// Sorts `arcs` by the node that they leave, with a counting sort. Each is its two ends and the
    /// index of its cost.
    fn new(
        nodes: usize,
        arcs: impl DoubleEndedIterator<Item = (u32, u32, usize)> + Clone,
        all_costs: &[Cost],
    ) -> Self {
        let (mut offsets, mut total) = (vec![0; nodes + 1], 0);
        arcs.clone().for_each(|(from, ..)| offsets[from as usize] += 1);
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        let mut targets = vec![0; total as usize];
        let mut costs = vec![0; if all_costs.is_empty() { 0 } else { targets.len() }];
        arcs.rev().for_each(|(from, to, index)| {
            offsets[from as usize] -= 1;
            let place = offsets[from as usize] as usize;
            targets[place] = to;
            costs.get_mut(place).into_iter().for_each(|cost| *cost = all_costs[index]);
        });
        Self { offsets, targets, costs }
    }

    /// Keeps only the first of a node's arcs to each neighbour, with the least of their costs.
    /// Returns whether any of those costs differed.
    fn merge_repeats(&mut self) -> bool {
        let Self { offsets, targets, costs } = self;
        // For each node, one more than the place of the last kept arc that leads to it.
        let (mut ends, mut kept, mut has_conflicts) = (vec![0; offsets.len()], 0, false);
        for node in 0..offsets.len() - 1 {
            let (first, old) =
                (kept, std::mem::replace(&mut offsets[node], kept)..offsets[node + 1]);
            for place in old.map(|place| place as usize) {
                let (end, cost) = (&mut ends[targets[place] as usize], costs.get(place).copied());
                if *end <= first {
                    targets[kept as usize] = targets[place];
                    cost.into_iter().for_each(|cost| costs[kept as usize] = cost);
                    kept += 1;
                    *end = kept;
                } else if let Some(cost) = cost {
                    let known = &mut costs[*end as usize - 1];
                    has_conflicts |= cost != *known;
                    *known = cost.min(*known);
                }
            }
        }
        *offsets.last_mut().expect("there is an offset past the last node") = kept;
        targets.truncate(kept as usize);
        targets.shrink_to_fit();
        costs.truncate(kept as usize);
        costs.shrink_to_fit();
        has_conflicts
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.offsets) + size_of_val(&*self.targets) + size_of_val(&*self.costs)
    }
}

impl AdjacencyLists {
    /// `costs` has the ticks of each of the `edges`, or is empty if each costs `one`.
    pub fn new(
        nodes: usize,
        edges: &[[u32; 2]],
        (costs, one): (&[Cost], Cost),
        is_directed: bool,
    ) -> Self {
        let forward = edges.iter().enumerate().map(|(index, &[from, to])| (from, to, index));
        let reversed = |(from, to, index)| (to, from, index);
        let merged = |mut rows: Rows| (rows.merge_repeats(), rows);
        let ((has_conflicts, forward), backward) = match is_directed {
            true => (
                merged(Rows::new(nodes, forward.clone(), costs)),
                Some(merged(Rows::new(nodes, forward.clone().map(reversed), costs)).1),
            ),
            false => (
                merged(Rows::new(nodes, forward.flat_map(|arc| [arc, reversed(arc)]), costs)),
                None,
            ),
        };
        Self { forward, backward, one, has_conflicts }
    }

    #[inline(always)]
    fn rows(&self, side: Side) -> &Rows {
        self.backward.as_ref().filter(|_| side == Side::Backward).unwrap_or(&self.forward)
    }

    pub fn is_directed(&self) -> bool {
        self.backward.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.forward.bytes() + self.backward.as_ref().map_or(0, Rows::bytes)
    }
}

impl DenseGraph for AdjacencyLists {
    fn node_count(&self) -> usize {
        self.forward.offsets.len() - 1
    }

    fn arc_count(&self) -> usize {
        self.forward.targets.len()
    }

    #[inline(always)]
    fn arcs(&self, side: Side, node: u32) -> impl ExactSizeIterator<Item = (u32, Cost)> {
        let rows = self.rows(side);
        let places = rows.offsets[node as usize] as usize..rows.offsets[node as usize + 1] as usize;
        let cost = |place| rows.costs.get(place).copied().unwrap_or(self.one);
        rows.targets[places.clone()].iter().zip(places).map(move |(&to, place)| (to, cost(place)))
    }

    #[inline(always)]
    fn prefetch(&self, side: Side, node: u32) {
        let rows = self.rows(side);
        let first = rows.offsets[node as usize] as usize;
        prefetch(rows.targets.as_ptr().wrapping_add(first));
        prefetch(rows.costs.as_ptr().wrapping_add(first));
    }
}
