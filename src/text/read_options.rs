//! The user's choices for reading a file of instances, and what such a file says about each one.

use std::ops::RangeInclusive;

use super::escape::from_csv;
use super::numbers::decimal_number;
use super::plain::folded;
use super::vocabulary::{Column, NamedColumn, Role};
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::words::quote;

/// The user's choices for reading a file, which settle what the file itself leaves ambiguous.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The boards alternate start and goal.
    pub pairs: bool,
    pub columns: Vec<NamedColumn>,
    /// One goal is given for all the boards, in place of the file's.
    pub goal: Option<String>,
    /// No goal is needed, as in a census, so each start is its own.
    pub starts_only: bool,
}

impl ReadOptions {
    /// The role of the column or key `name`. A choice made with `--column` overrides the vocabulary.
    pub fn role_of(&self, name: &str) -> Option<Role> {
        let role_of = |named: &NamedColumn| match named.column {
            Column::Start => Role::Start,
            Column::Goal => Role::Goal,
            _ => Role::Metadata,
        };
        let is_said = |role| self.columns.iter().any(|named| role_of(named) == role);
        let said = self.columns.iter().find(|named| named.matches(name)).map(role_of);
        said.or_else(|| match Role::of(name)? {
            Role::Start | Role::Board if is_said(Role::Start) => Some(Role::Metadata),
            Role::Goal | Role::Goals => {
                Some(if is_said(Role::Goal) { Role::Metadata } else { Role::Goal })
            }
            role => Some(role),
        })
    }
}

/// What a file says about an instance, beside its start and its goal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tag {
    pub id: Option<String>,
    pub expected: Option<Expected>,
    /// The same, if moves have costs. A column called `cost` then comes first, and one called `length` is left out.
    pub expected_cost: Option<Expected>,
}

/// The cost that a file says a search should find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expected {
    /// It is infinite if there should be no solution.
    pub cost: f64,
    /// How far the true cost may be from that, given the digits that the file has.
    slack: f64,
}

impl Expected {
    /// Reads a number, or `-1`, `inf` or `unsolvable` for no solution.
    pub fn parse(text: &str) -> Option<Self> {
        if ["-1", "-1.0", "inf", "infinity", "unsolvable", "unreachable"]
            .contains(&folded(text).as_str())
        {
            return Some(Self { cost: f64::INFINITY, slack: 0.0 });
        }
        let cost = decimal_number(text).filter(|&cost| cost >= 0.0)?;
        let decimals =
            text.rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.trim().len());
        // Programs often get their last decimal wrong, by adding up a √2 that has only seven digits.
        Some(Self {
            cost,
            slack: 0.5 / 10f64.powi(decimals as i32) + cost * 1e-7 * f64::from(decimals > 0),
        })
    }

    /// The costs that agree with it.
    pub fn range(self) -> RangeInclusive<f64> {
        self.cost - self.slack..=self.cost + self.slack
    }

    /// The cost, or -1 if there is no solution, as in programming contests.
    pub fn as_number(self) -> Amount {
        Amount(if self.cost.is_finite() { self.cost } else { -1.0 })
    }
}

impl Tag {
    /// Finds the id and the expected values among `fields`, which are pairs of a name and a value.
    /// A column that the user has named in `said` is used in place of the usual names. Only then is
    /// an expected value that cannot be parsed an error.
    pub fn of(fields: &[(&str, &str)], said: &[NamedColumn]) -> Result<Self, Error> {
        let said_for = |column| said.iter().find(|named| named.column == column);
        let find = |column, usual: &[&str]| {
            let is_free = |name: &str| !said.iter().any(|named| named.matches(name));
            let is_it = |name: &str, usual: &str| match said_for(column) {
                Some(named) => named.matches(name),
                None => name.trim_end_matches('.').eq_ignore_ascii_case(usual) && is_free(name),
            };
            let field =
                usual.iter().find_map(|usual| fields.iter().find(|(name, _)| is_it(name, usual)));
            field.map(|(_, text)| from_csv(text.trim())).filter(|text| !text.is_empty())
        };
        let expected = |usual| match find(Column::Expected, usual) {
            Some(text)
                if said_for(Column::Expected).is_some() && Expected::parse(&text).is_none() =>
            {
                Err(Error::input(format!("the expected value {} is not a number", quote(&text))))
            }
            text => Ok(text.and_then(|text| Expected::parse(&text))),
        };
        Ok(Self {
            id: find(Column::Id, &["id", "name", "no", "number"]).map(String::from),
            expected: expected(&["expected", "optimal", "length"])?,
            expected_cost: expected(&["cost", "optimal_cost", "expected", "optimal"])?,
        })
    }
}
