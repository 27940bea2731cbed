//! The heuristics for graphs and maps.

pub(super) mod coordinates;
pub(super) mod landmarks;
pub(super) mod on_grid;
pub(super) mod table;

use crate::base::named::named_enum;

named_enum! {
    /// A built-in heuristic for graphs and maps.
    pub enum GraphHeuristic as "heuristic" {
        /// On a map: the cost of the way if there were no walls, and moves could be diagonal.
        Octile = "octile",
        /// On a map whose diagonal moves save nothing: the columns plus the rows to the goal.
        Manhattan = "distance" | "manhattan",
        /// The straight-line distance, on a map or in a graph with coordinates.
        Euclidean = "euclidean",
        /// Bounds from the true distances to a few nodes, which need no coordinates.
        Landmarks = "landmarks" | "alt",
        /// The user's own table of estimates.
        Table = "table",
        /// 0 for every node.
        Zero = "zero",
    }
}
