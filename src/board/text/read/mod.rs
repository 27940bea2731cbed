//! Parses boards, and files of boards, in the many layouts that people write.
//!
//! ```text
//! file    = { entry | text }
//! entry   = [ label ] { heading } board [ goal-label { heading } board ]  |  record
//! label   = a name before a board, such as `Start:` or `goal =`
//! record  = a row of a table, or an object with keys: named fields, of which one holds the start
//! heading = a size, a count or a board's number, alone on its line
//! board   = row { row }  |  one row with extras before or after it  |  one tile a line
//! extras  = words or numbers that are not cells, such as an id or a solution length
//! row     = cells, up to the end of the line, a `/` or a bracket
//! text    = a comment, a border, or a line that has no more cells than words
//! ```
//!
//! This grammar is ambiguous: `3 2` could be a size or a row. The parser therefore tries the
//! possible readings, and accepts one that gives a *whole* board, which is a board that has each
//! tile exactly once. If no reading does, the error comes from the simplest one. A line that looks
//! like text but is shaped like the line above or below it counts as a mistyped board, so that a
//! typing error is reported and not skipped.
//!
//! Parsing has three stages. Each pulls its input from the stage before, and looks ahead only as
//! far as it must, so boards can be solved while the input is still arriving.
//!
//! - [`rows`] turns lines into [`row`]s of cells. Lines of a table go through [`table`] and
//!   [`header`]. JSON goes through [`objects`], and both share [`record`]. Other lines go through
//!   the lexer: [`scan`], with [`comments`], [`labels`], [`prose`] and [`cells`].
//!   [`scrambles`] turns a list of named moves into its board.
//! - [`boards`] groups the rows into one [`candidate`] for each board, with the help of
//!   [`headings`], [`grouping`], [`extras`] and [`cell_formats`].
//! - [`entries`] checks each candidate against the puzzle's [`alphabet`], and pairs each start with
//!   its goal. [`single`] replaces this stage when the text should be exactly one board.

pub(crate) mod alphabet;
mod boards;
mod candidate;
mod cell_formats;
mod cells;
mod comments;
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
mod scrambles;
mod single;
mod table;

pub(crate) use entries::{BoardEntry, Entries};
pub(crate) use single::{one_board, one_goal};
