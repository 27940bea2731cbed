//! Draws searches of a map or a graph as SVG, side by side.
//!
//! Each panel shows what one search expanded, in blue from the start and in orange from the goal. The
//! colour grows darker with time, so the picture also shows how each side spread.

mod of_graph;
mod of_map;
mod page;
mod scene;

pub(super) use page::Picture;
