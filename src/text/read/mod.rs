//! Boards as people write them.
//!
//! Text is cut into [`rows`] of [`cells`] once its [`prose`] is set aside.
//! Below any [`headings`], the rows of one board are found in the [`stack`] and lose their
//! [`numbering`]. That [`draft`] is checked for its shape and read in the puzzle's [`alphabet`].

pub(crate) mod alphabet;
mod boards;
mod cells;
mod draft;
mod headings;
mod numbering;
mod prose;
mod rows;
mod stack;

pub(crate) use boards::{Boards, goal_cells, one_board};
