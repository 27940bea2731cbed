//! Boards as people write them.
//!
//! ```text
//! file    = { entry | text }
//! entry   = [ label ] { heading } board [ goal-label { heading } board ]  |  record
//! record  = a row of a table, or an object with keys: named fields, of which one holds the start
//! heading = a size, a count or a board's number, alone on its line
//! board   = row { row }  |  one row with extras before or after it  |  one tile a line
//! row     = cells, up to the end of the line, a `/` or a bracket
//! text    = a comment, a border, or a line that has no more cells than words
//! ```
//!
//! Where the marks leave a choice, the tiles decide: a reading holds if it has each tile once. If
//! none does, the plainest one gives the error. Text that is shaped like the line beside it is no
//! text, but a mistyped board.
//!
//! The stages run one way, and each looks ahead only as far as it must:
//!
//! | Stage | From | To | With |
//! |---|---|---|---|
//! | [`rows`] | lines | [`row`]s of cells | [`table`], [`header`], [`scan`], [`tokens`], [`labels`], [`objects`], [`record`], [`tag`], [`prose`], [`cells`] |
//! | [`boards`] | rows | a [`candidate`] of each board | [`headings`], [`grouping`], [`extras`], [`cell_formats`] |
//! | [`entries`] | drafts | starts, with their goals | [`alphabet`] |

pub(crate) mod alphabet;
mod boards;
mod candidate;
mod cell_formats;
mod cells;
mod entries;
mod extras;
mod grouping;
mod header;
mod headings;
mod labels;
mod objects;
mod prose;
mod record;
mod row;
mod rows;
mod scan;
mod single;
mod table;
mod tag;
mod tokens;

pub(crate) use entries::{BoardEntry, Entries};
pub(crate) use record::ReadOptions;
pub(crate) use single::{one_board, one_goal};
pub(crate) use tag::{Expected, Tag};
