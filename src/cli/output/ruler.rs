//! A chart axis with its range and tick marks. The `plotters` crate has a type for each kind of
//! scale, but `Ruler` serves them all, so the drawing code need not be generic.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::Ranged;

use crate::records::chart::{Axis, Scale};

/// The most tick marks whose labels fit side by side.
const MARKS: usize = 8;

#[derive(Clone, Copy)]
pub struct Ruler {
    pub axis: Axis,
    /// The ends of the range. On a logarithmic scale they are exponents of ten: 3 means 1,000.
    low: f64,
    high: f64,
}

impl Ruler {
    /// Makes an axis from `low` to `high`. Its scale must not be logarithmic.
    pub fn new(axis: Axis, low: f64, high: f64) -> Self {
        Self { axis, low, high }
    }

    pub fn can_show(axis: Axis, value: f64) -> bool {
        value > 0.0 || axis.scale != Scale::Logarithmic
    }

    /// Makes an axis that covers all of `values`, with a margin at each end.
    pub fn around(axis: Axis, values: impl Iterator<Item = f64>) -> Self {
        let places = values.map(|value| place(axis, value)).map(|place| (place, place));
        let (low, high) = places.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let margin = if high > low { 0.07 * (high - low) } else { 1.0 };
        let margin = if axis.scale == Scale::Logarithmic { margin.max(0.25) } else { margin };
        Self { axis, low: low - margin, high: high + margin }
    }
}

fn place(axis: Axis, value: f64) -> f64 {
    if axis.scale == Scale::Logarithmic { value.log10() } else { value }
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (place(self.axis, value) - self.low) / (self.high - self.low);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        let Self { axis, low, high } = *self;
        let mut marks = RangedCoordf64::from(low..high).key_points(MARKS);
        if axis.scale == Scale::Logarithmic {
            let steps: &[f64] = if high - low < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers =
                (low.floor() as i32..=high as i32).step_by((high - low) as usize / MARKS + 1);
            marks = powers
                .flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)))
                .collect();
        }
        let is_whole = matches!(axis.scale, Scale::Whole | Scale::Categories);
        let is_sensible = |mark: f64| mark >= 0.0 && (!is_whole || mark.fract() == 0.0);
        marks.retain(|&mark| (low..=high).contains(&place(axis, mark)) && is_sensible(mark));
        // Drop marks such as 0.2 on an axis of counts, which would be labelled "0".
        marks.retain(|&mark| mark == 0.0 || (axis.format)(mark) != "0");
        marks
    }

    fn range(&self) -> Range<f64> {
        let value =
            |place| if self.axis.scale == Scale::Logarithmic { 10f64.powf(place) } else { place };
        value(self.low)..value(self.high)
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, &value: &f64) -> String {
        (self.axis.format)(value.abs())
    }
}
