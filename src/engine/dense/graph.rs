//! The trait for a graph whose nodes are numbered from 0.

use crate::base::cost::Cost;
use crate::base::report::Side;

pub(crate) trait DenseGraph: Send + Sync + 'static {
    fn node_count(&self) -> usize;

    /// The number of *arcs*, which are one-way edges. A two-way edge is two arcs.
    fn arc_count(&self) -> usize;

    /// The arcs that leave `node` or, going backward, that enter it. Each has its other end and
    /// its cost.
    fn arcs(&self, side: Side, node: u32) -> impl ExactSizeIterator<Item = (u32, Cost)>;

    /// A hint that the arcs of `node` will be read before long.
    fn prefetch(&self, _side: Side, _node: u32) {}
}
