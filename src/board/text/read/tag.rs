//! A board's id and its known solution length, taken from the other fields of the table row or
//! object that holds the board.

use super::prose;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::escape::from_csv;
use crate::text::read_options::{Expected, Tag};
use crate::text::vocabulary::{Column, NamedColumn};

/// The usual names of the id field, in order of preference.
const IDS: [&str; 4] = ["id", "name", "no", "number"];
/// The usual names of the field with the expected length, in order of preference.
const LENGTHS: [&str; 3] = ["expected", "optimal", "length"];

const COSTS: [&str; 4] = ["cost", "optimal_cost", "expected", "optimal"];

impl Tag {
    /// Finds the id and the expected length among `fields`, which are pairs of a name and a value.
    /// A column that the user named in `user_columns` is used in place of the usual names.
    ///
    /// An expected length that cannot be parsed is an error if the user named its column, and is
    /// otherwise ignored.
    pub(super) fn of<'a>(
        fields: impl Iterator<Item = (&'a str, &'a str)> + Clone,
        user_columns: &[NamedColumn],
    ) -> Result<Self, Error> {
        let user_column_for = |column| user_columns.iter().find(|named| named.column == column);
        let find = |column, usual: &[&str]| {
            let with = |is_it: &dyn Fn(&str) -> bool| fields.clone().find(|(name, _)| is_it(name));
            let is_free = |name: &str| !user_columns.iter().any(|named| named.matches(name));
            let is_usual =
                |name: &str, usual| name.trim().trim_end_matches('.').eq_ignore_ascii_case(usual);
            let field = match user_column_for(column) {
                Some(named) => with(&|name| named.matches(name)),
                None => usual
                    .iter()
                    .find_map(|usual| with(&|name| is_usual(name, usual) && is_free(name))),
            };
            field.map(|(_, text)| text.trim()).filter(|text| !prose::is_empty(text))
        };
        let expected = |usual| {
            let Some(text) = find(Column::Expected, usual) else { return Ok(None) };
            match Expected::parse(&from_csv(text)) {
                None if user_column_for(Column::Expected).is_some() => {
                    Err(Error::input(format!("the expected value {} is not a number", quote(text))))
                }
                expected => Ok(expected),
            }
        };
        Ok(Self {
            id: find(Column::Id, &IDS).map(|id| from_csv(id).into()),
            expected: expected(&LENGTHS)?,
            expected_cost: expected(&COSTS)?,
        })
    }
}
