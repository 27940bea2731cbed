//! Reads *sheets*: tables of a class's answers, answer keys and rosters, as spreadsheets and online
//! forms save them.

mod answers;
mod columns;
mod reader;
mod roster;

pub(crate) use answers::Fit;
pub(crate) use columns::{SheetKind, with_headers};
pub(crate) use reader::{Sheet, SheetRow};
pub(crate) use roster::read_roster;
