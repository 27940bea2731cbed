//! What a picture of a map and a picture of a graph have in common.

/// By side, from the first expansions to the last. They are shades of Okabe and Ito's blue and orange,
/// which readers with colour blindness can tell apart.
pub(super) const SHADES: [[&str; 6]; 2] = [
    ["#d3e9f7", "#b4d9f1", "#93c7e9", "#70b3df", "#4d9ed3", "#2a88c4"],
    ["#fde8c4", "#fcd9a0", "#fac77a", "#f6b353", "#f09d2e", "#e6850f"],
];

/// The colour of what both sides expanded.
pub(super) const BOTH_SIDES: &str = "#b07cc6";

/// The tint of ground that costs more than 1.
pub(super) const COSTLY: &str = "#6b4a1b";

/// The first expansion of a node by one side.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub node: u32,
    pub parent: Option<u32>,
    pub colour: &'static str,
}

/// A map or a graph, in the coordinates of its drawing. In those, y grows downward.
pub(super) trait Scene: Send {
    /// The width and the height.
    fn size(&self) -> [f64; 2];

    fn centre(&self, node: u32) -> [f64; 2];

    /// The SVG elements that lie beneath every search, and those that lie above it. `pixel` is the
    /// length of one pixel.
    fn layers(&self, pixel: f64) -> [String; 2];

    fn visits(&self, visits: &[Visit], pixel: f64) -> String;
}
