//! [`Amount`]: the cost of a path, as a number for output. It is printed and written to JSON without
//! floating-point noise (0.3, not 0.30000000000000004), and is compared with a tolerance for rounding.

use std::fmt;

use serde::{Serialize, Serializer};

use super::words;

/// A cost in the problem's own units. A whole one is written without a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Amount(pub f64);

impl Amount {
    /// `value` without the noise that a sum of floats has in its last digits, as in 0.30000000000000004.
    pub fn new(value: f64) -> Self {
        Self(if value.fract() == 0.0 {
            value
        } else {
            format!("{value:.12e}").parse().unwrap_or(value)
        })
    }

    /// Whether it is less than `other` by more than the rounding of costs to ticks can explain.
    pub fn is_below(self, other: Self) -> bool {
        let are_whole = self.0.fract() == 0.0 && other.0.fract() == 0.0;
        self.0 * if are_whole { 1.0 } else { 1.0 + 1e-8 } < other.0
    }

    /// As in `1,234.5`.
    pub fn grouped(self) -> String {
        let text = self.to_string();
        let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
        words::grouped(whole) + fraction
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => out.serialize_i64(whole),
            _ => out.serialize_f64(self.0),
        }
    }
}
