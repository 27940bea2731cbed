//! The user's choices for reading a file of instances, and what such a file says about each one.

use std::ops::RangeInclusive;

use super::numbers::decimal_number;
use super::plain::folded;
use super::vocabulary::NamedColumn;
use crate::base::amount::Amount;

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
        // Programs that write eight decimals often get the last wrong, by adding up a rounded √2.
        Some(Self {
            cost,
            slack: (0.5 / 10f64.powi(decimals as i32)).max(cost * 1e-8 * f64::from(decimals > 0)),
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
