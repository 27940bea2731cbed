//! Anytime search for sliding puzzles on a grid. It finds some path for any solvable board almost
//! at once, and then keeps looking for shorter paths for as long as time allows.
//!
//! Paths are built by placing one *line* (an outer row or column of the unsolved part) after
//! another.
//!
//! | File | Job |
//! |---|---|
//! | [`search`] | Keeps the best path, and divides the time between shortening and proving it. |
//! | [`goal_cells`] | Gives each tile one goal cell, even where the goal allows several. |
//! | [`placement_order`] | Cuts the grid into lines, which are placed from the outside in. |
//! | [`rule`] | Places a line's tiles one at a time. This wastes moves, but always finishes. |
//! | [`beam`] | Places a line by beam search, which takes fewer moves but may stall. |
//! | [`score`] | Ranks the boards of the beam search. |

mod beam;
mod goal_cells;
mod placement_order;
mod rule;
mod score;
mod search;

pub(crate) use search::{ProofMethods, search};
