//! The types that describe a chart by its axes and series of points. The drawing is done elsewhere.

use crate::base::words::{bytes, grouped, seconds};

pub(crate) struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// The axis label. It includes the unit, unless the formatted values do.
    pub name: &'static str,
    pub scale: Scale,
    /// Formats a value on this axis.
    pub format: fn(f64) -> String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// A linear scale with ticks at whole numbers only.
    Whole,
    /// The whole numbers stand for categories, which the [notes](Point::note) of the points name.
    Categories,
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

    /// A logarithmic axis, for counts that grow exponentially.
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
    /// Its place in the palette. A method has the same one in every chart.
    pub colour: usize,
}

impl Series {
    pub fn guide(name: &str, ends: [(f64, f64); 2]) -> Self {
        let points = ends.map(|(x, y)| Point::new(x, y, false)).into();
        Self { name: name.into(), points, style: Style::Guide, colour: 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Dots,
    /// A thick line, which stays visible when another series lies exactly on top of it.
    Broad,
    /// A step line, for a count that rises at each point.
    Steps,
    /// Points that are not joined.
    Scatter,
    /// A thin reference line, such as the ideal speed-up.
    Guide,
}

#[derive(Clone, Default)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    /// Whether a limit stopped the run, so that the true cost is higher. Such a point is drawn as a
    /// cross and is not joined to the line.
    pub is_stopped: bool,
    /// A label that is written beside the point or, for a category, on the axis.
    pub note: String,
}

impl Point {
    pub fn new(x: f64, y: f64, is_stopped: bool) -> Self {
        Self { x, y, is_stopped, note: String::new() }
    }
}
