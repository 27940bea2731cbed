//! Collects the edges of a graph as they are read, within the limits on its size and on memory.

use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::words::{grouped, quote};
use crate::graph::lists::AdjacencyLists;
use crate::graph::names::NodeNames;
use crate::graph::network::Network;
use crate::text::lines::Lines;
use crate::text::memory::ReadingMemory;

pub(in crate::graph) const MAX_NODES: usize = 200_000_000;

/// Each two-way edge is two arcs, whose offsets must fit 32 bits.
pub(super) const MAX_EDGES: usize = 2_000_000_000;

/// The limits are checked after this many edges of the quick kind.
const CHECK_EVERY: usize = 4096;

pub(in crate::graph) struct GraphBuilder {
    pub is_directed: bool,
    /// Whether the costs in the file are used. If not, every edge costs 1.
    keeps_costs: bool,
    memory: ReadingMemory,
    pub names: NodeNames,
    edges: Vec<[u32; 2]>,
    /// It stays empty as long as every edge costs 1.
    costs: Vec<f64>,
    /// The edges that were given. This includes those from a node to itself, which are not kept.
    pub count: usize,
    /// The edges whose numbers have been parsed, and not yet looked up.
    parsed: Vec<([u32; 2], f64)>,
}

/// How the line of an edge between two numbers is written.
#[derive(Clone, Copy)]
pub(super) struct NumericLine {
    /// The letter that begins the line, with a space after it.
    pub letter: Option<u8>,
    /// `None` stands for any run of spaces and tabs.
    pub delimiter: Option<u8>,
    pub has_cost: bool,
    pub greatest: u32,
}

impl NumericLine {
    /// The edge and the length of the line with which `text` begins, if that is whole and has this form.
    #[inline(always)]
    fn parse(self, text: &[u8]) -> Option<(([u32; 2], f64), usize)> {
        let rest =
            &mut self.letter.map_or(Some(text), |letter| text.strip_prefix(&[letter, b' ']))?;
        let from = take_number(rest)?;
        let to = take_gap(rest, self.delimiter).and_then(|()| take_number(rest))?;
        let cost = match self.has_cost {
            true => take_gap(rest, self.delimiter).and_then(|()| take_cost(rest))?,
            false => 1.0,
        };
        let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = *rest else { return None };
        (from.max(to) <= self.greatest).then_some((([from, to], cost), text.len() - rest.len()))
    }
}

impl GraphBuilder {
    pub fn new(is_directed: bool, keeps_costs: bool, memory: ReadingMemory) -> Self {
        let (names, edges, costs, count, parsed) = Default::default();
        Self { is_directed, keeps_costs, memory, names, edges, costs, count, parsed }
    }

    pub fn add(&mut self, from: &str, to: &str, cost: f64) -> Result<(), Error> {
        if from.is_empty() || to.is_empty() {
            return Err(Error::input("a node's name is empty"));
        } else if !(0.0..f64::INFINITY).contains(&cost) {
            let fault = if cost < 0.0 { "is negative" } else { "is not a finite number" };
            return Err(Error::input(format!(
                "the cost {cost} {fault}; a cost must be a number from 0 up"
            )));
        }
        let ends = [from, to].map(|name| self.names.add(name));
        self.push(ends, cost);
        self.check_size(0)
    }

    /// Makes the last edge the first.
    pub(super) fn move_last_to_front(&mut self) {
        let (edges, costs) = (self.edges.len().min(1), self.costs.len().min(1));
        self.edges.rotate_right(edges);
        self.costs.rotate_right(costs);
    }

    #[inline]
    fn push(&mut self, ends: [u32; 2], cost: f64) {
        self.count += 1;
        if ends[0] == ends[1] {
            return;
        } else if self.keeps_costs && (cost != 1.0 || !self.costs.is_empty()) {
            self.costs.resize(self.edges.len(), 1.0);
            self.costs.push(cost);
        }
        self.edges.push(ends);
    }

    /// Adds the edges of the next `lines` that have this `form`, as nearly all in a large file have. Any
    /// other is left to the general reader, which also checks the limits from time to time.
    pub(super) fn add_quickly(&mut self, lines: &mut Lines, form: NumericLine) {
        lines.take_while_able(|text| {
            let (edge, length) = form.parse(text).filter(|_| self.parsed.len() < CHECK_EVERY)?;
            self.parsed.push(edge);
            Some(length)
        });
        // In a loop of their own, the cache misses of these lookups overlap.
        let mut parsed = std::mem::take(&mut self.parsed);
        for ([from, to], cost) in parsed.drain(..) {
            let ends = [self.names.add_number(from), self.names.add_number(to)];
            self.push(ends, cost);
        }
        self.parsed = parsed;
    }

    /// Fails if the graph, with `more_nodes`, is past a limit or could not be built within the memory.
    pub(super) fn check_size(&self, more_nodes: usize) -> Result<(), Error> {
        /// A node's name and its entry in their index, and then its offsets while the lists are built.
        const BYTES_PER_NODE: [usize; 2] = [32, 12];
        let nodes = self.names.len().saturating_add(more_nodes);
        if nodes > MAX_NODES || self.count > MAX_EDGES {
            return Err(too_large());
        }
        // Each edge is held once as it was read, and twice in the lists.
        let edges = 2 * size_of_val(&*self.edges) + 3 * size_of_val(&*self.costs);
        self.memory.check(
            "the graph",
            self.names.bytes() + more_nodes * BYTES_PER_NODE[0] + nodes * BYTES_PER_NODE[1] + edges,
        )
    }

    pub fn finish(mut self, notes: &mut Vec<String>) -> Result<Network, Error> {
        /// The digits that must be kept of each cost. All have nine unless they differ a millionfold.
        const LEAST_DIGITS: i32 = 5;
        if self.count == 0 && self.names.len() == 0 {
            return Err(Error::input(
                "there are no edges; write one on each line, as in `Arad,Sibiu,140`",
            ));
        }
        self.check_size(0)?;
        self.names.finish();
        let model = (!self.costs.is_empty()).then(|| CostModel::of_all(self.costs.iter().copied()));
        let costs = model.unwrap_or_else(CostModel::fine_unit);
        costs.check_holds(LEAST_DIGITS, self.costs.iter().copied())?;
        let ticks: Vec<Cost> = self.costs.into_iter().map(|cost| costs.ticks(cost)).collect();
        let lists = AdjacencyLists::new(
            self.names.len(),
            &self.edges,
            (&ticks, costs.one()),
            self.is_directed,
        );
        let doubt = "two nodes are joined at different costs, of which the least is kept; if the edges are one-way, pass --directed";
        notes.extend((lists.has_conflicts && !self.is_directed).then(|| doubt.into()));
        notes.extend(
            self.names
                .look_alikes()
                .map(|[a, b]| format!("{} and {} are two different nodes", quote(a), quote(b))),
        );
        Ok(Network::of_lists(lists, self.names, model))
    }
}

pub(super) fn too_large() -> Error {
    Error::input(format!(
        "a graph has at most {} nodes and {} edges",
        grouped(MAX_NODES),
        grouped(MAX_EDGES)
    ))
}

/// Takes a number of up to nine digits. One with a leading zero is a different name, and is refused.
#[inline(always)]
fn take_number(text: &mut &[u8]) -> Option<u32> {
    let (mut number, mut digits) = (0, 0);
    while let Some(digit) = text.get(digits).filter(|byte| byte.is_ascii_digit() && digits < 9) {
        (number, digits) = (10 * number + u32::from(digit - b'0'), digits + 1);
    }
    let taken = text.split_off(..digits)?;
    (digits == 1 || *taken.first()? != b'0').then_some(number)
}

#[inline(always)]
fn take_gap(text: &mut &[u8], delimiter: Option<u8>) -> Option<()> {
    let length = match delimiter {
        Some(delimiter) => usize::from(text.first() == Some(&delimiter)),
        None => text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count(),
    };
    text.split_off(..length).filter(|gap| !gap.is_empty()).map(drop)
}

#[inline(always)]
fn take_cost(text: &mut &[u8]) -> Option<f64> {
    let length =
        text.iter().take(30).take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
    str::from_utf8(text.split_off(..length)?).ok()?.parse().ok()
}
