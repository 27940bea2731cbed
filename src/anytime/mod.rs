//! A good path for every solvable grid at once, and a shorter one for as long as time allows.
//!
//! | File | Job |
//! |---|---|
//! | [`search`] | Keeps the best path, and shares the time between shortening it and proving it. |
//! | [`homes`] | Gives each tile one cell to go to, whatever the goal leaves open. |
//! | [`course`] | Cuts the grid into lines, which are put in place from the outside in. |
//! | [`rule`] | Places a line's tiles one at a time. It is wasteful, and always finishes. |
//! | [`beam`], [`score`] | Places a line while bringing all other tiles nearer. It may stall. |

mod beam;
mod goal_cells;
mod placement_order;
mod rule;
mod score;
mod search;

pub(crate) use search::{ProofMethods, Prover, search};
