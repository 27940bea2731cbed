//! The data structures of A* and of the other searches that keep a record for each state.
//!
//! A [`registry`] gives each state a number the first time that it is seen. The algorithms work on
//! those numbers alone, through [`state_space`], so each is compiled only once. A [`search_tree`]
//! holds the best known path to each state, and an [`open_list`] says which to expand next.

pub(super) mod bucket_queue;
mod chunked_vec;
pub(super) mod contours;
pub(super) mod evaluator;
mod id_table;
pub(super) mod key;
pub(super) mod open_list;
pub(super) mod path_space;
pub(super) mod radix_heap;
pub(super) mod registry;
pub(super) mod search_tree;
pub(super) mod state_id;
pub(super) mod state_space;
pub(super) mod tree_arrays;
