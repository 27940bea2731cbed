//! The trait for a picture of where searches went, which a domain that can be drawn implements.

use super::state::{AnyState, StateRef};
use crate::base::report::Side;

/// A picture in the making, with a panel for each search.
pub(crate) trait Sketch: Send {
    /// Adds an expansion to the present panel.
    fn add(&mut self, side: Side, state: &dyn AnyState, parent: Option<&dyn AnyState>);

    /// Ends the present panel. `caption` is a heading and a line below it, and `meeting` is an index
    /// in `path`, which is empty if none was found.
    fn end_panel(&mut self, caption: [String; 2], path: &[StateRef], meeting: Option<usize>);

    fn to_svg(&self) -> String;
}
