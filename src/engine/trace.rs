//! The types with which a search reports each expansion to a callback: the state, its g, h and f, and the
//! open list. `--trace` logs these steps, and the web pages draw search trees from them.

use crate::base::report::Side;

/// Who is told of each expansion, if anyone is. A traced search keeps to the textbook's order.
pub(crate) type Trace<'a, S> = Option<&'a (dyn Fn(Expansion<S>) + Sync)>;

/// One step of a search.
pub(crate) struct Expansion<'a, S> {
    pub side: Side,
    /// The node that is expanded.
    pub node: OpenNode<S>,
    /// The length of that side's open list, this node included.
    pub frontier: usize,
    /// Lists the rest of the open list, in the order in which it would be expanded.
    pub others: &'a dyn Fn() -> Vec<OpenNode<S>>,
}

/// A state on the open list, and how it was reached.
pub(crate) struct OpenNode<S> {
    pub state: S,
    pub parent: Option<S>,
    /// The moves from its side's end.
    pub moves: usize,
    /// The cost of those moves, in the problem's own units.
    pub g: f64,
    /// The estimate h, and the priority f that was made from it. A blind search has neither.
    pub estimate: Option<(f64, f64)>,
}

impl<S> Expansion<'_, S> {
    /// Tells `watcher` of this step, with each state converted to the type that it takes.
    pub fn tell_as<T>(self, watcher: &dyn Fn(Expansion<T>), convert: &dyn Fn(S) -> T) {
        let convert_node = |OpenNode { state, parent, moves, g, estimate }| OpenNode {
            state: convert(state),
            parent: parent.map(convert),
            moves,
            g,
            estimate,
        };
        let Self { side, node, frontier, others } = self;
        let others = &|| others().into_iter().map(convert_node).collect();
        watcher(Expansion { side, node: convert_node(node), frontier, others });
    }
}
