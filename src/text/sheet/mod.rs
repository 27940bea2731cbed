//! A class's answers, an answer key or a roster, as spreadsheets and forms save them.

mod columns;
mod reader;
mod roster;

pub(crate) use columns::SheetKind;
pub(crate) use reader::{Sheet, SheetRow};
pub(crate) use roster::read_roster;
