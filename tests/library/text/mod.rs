//! Reading puzzles, boards and moves.

mod notation;
mod puzzle_file_errors;
mod reading;
mod reading_properties;
