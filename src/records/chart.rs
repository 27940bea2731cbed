//! What a chart shows, which a front end draws.

use crate::base::words::{bytes, grouped, seconds};

pub(crate) struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// With its unit, unless the figures carry it.
    pub name: &'static str,
    pub scale: Scale,
    /// How a figure on it is written.
    pub format: fn(f64) -> String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Marked at whole numbers only.
    Whole,
    Linear,
    Logarithmic,
}

impl Axis {
    pub const MEMORY: Self =
        Self { name: "memory", scale: Scale::Logarithmic, format: |y| bytes(y as u64) };

    pub fn whole(name: &'static str) -> Self {
        Self { name, scale: Scale::Whole, format: |count| grouped(count as u64) }
    }

    pub fn linear(name: &'static str) -> Self {
        Self {
            name,
            scale: Scale::Linear,
            format: |value| ((value * 1e3).round() / 1e3).to_string(),
        }
    }

    /// For counts that grow exponentially.
    pub fn growing(name: &'static str) -> Self {
        Self { scale: Scale::Logarithmic, ..Self::whole(name) }
    }

    pub fn time(name: &'static str) -> Self {
        Self { name, scale: Scale::Logarithmic, format: seconds }
    }
}

pub(crate) struct Series {
    pub name: String,
    pub points: Vec<Point>,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Dots,
    /// Broad, so that it shows beneath a twin.
    Broad,
    /// A count that rises at each point.
    Steps,
    /// A thin line to compare with.
    Guide,
}

#[derive(Clone, Default)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    /// Drawn as a cross off the line: the true cost is higher.
    pub is_stopped: bool,
    /// Written beside it.
    pub note: String,
}

impl Point {
    pub fn new(x: f64, y: f64, is_stopped: bool) -> Self {
        Self { x, y, is_stopped, note: String::new() }
    }
}
