//! SVG charts, on a white ground so that they read on light and dark pages alike.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::text::escape;

const SIZE: (u32, u32) = (860, 460);
const LEGEND_WIDTH: u32 = 210;
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(225, 225, 225);

/// Okabe and Ito's colours, which readers with colour blindness can tell apart, with grey for yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(130, 130, 130),
];

pub struct Labels<'a> {
    pub title: &'a str,
    pub x: &'a str,
    pub y: &'a str,
    /// How a value on the y axis is written.
    pub format: fn(f64) -> String,
}

pub struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: usize,
    pub y: f64,
    /// Drawn as a cross off the line: the true value is higher.
    pub is_stopped: bool,
}

/// A bar for each of `values`, from 0.
pub fn bars(labels: &Labels, values: &[u64]) -> Result<String> {
    draw(labels, |area| {
        let top = values.iter().copied().max().unwrap_or(1) as f64 * 1.05;
        let mut chart =
            frame(area).build_cartesian_2d(-0.6..values.len() as f64 - 0.4, 0.0..top)?;
        let y = |&y: &f64| if y.fract() == 0.0 { (labels.format)(y) } else { String::new() };
        style(chart.configure_mesh().y_label_formatter(&y), labels).draw()?;
        let bar = |(depth, &value): (usize, &u64)| {
            Rectangle::new(
                [(depth as f64 - 0.4, 0.0), (depth as f64 + 0.4, value as f64)],
                COLOURS[0].filled(),
            )
        };
        chart.draw_series(values.iter().enumerate().map(bar))?;
        Ok(())
    })
}

/// A line for each series, on a logarithmic y axis.
pub fn lines(labels: &Labels, series: &[Series]) -> Result<String> {
    draw(labels, |area| {
        let (plot, legend) = area.split_horizontally(SIZE.0 - LEGEND_WIDTH);
        let points =
            || series.iter().flat_map(|series| &series.points).filter(|point| point.y > 0.0);
        let xs = points().map(|point| point.x).min().unwrap_or(0)
            ..points().map(|point| point.x).max().unwrap_or(1);
        let (low, high) = points().fold((f64::MAX, f64::MIN_POSITIVE), |(low, high), point| {
            (low.min(point.y), high.max(point.y))
        });
        let mut chart = frame(&plot).build_cartesian_2d(
            xs.start as f64..xs.end as f64,
            (low.min(high) / 2.0..high * 2.0).log_scale(),
        )?;
        style(chart.configure_mesh().y_label_formatter(&|&y| (labels.format)(y)), labels).draw()?;

        let mut key_row = (20..).step_by(24);
        let mut key = |name: &str| -> Result<(i32, i32)> {
            let y = key_row.next().unwrap_or_default();
            legend.draw(&Text::new(escape::line(name), (32, y - 6), (FONT, 17)))?;
            Ok((14, y))
        };
        let styled = series.iter().zip(COLOURS.iter().cycle()).enumerate();
        for (index, (series, colour)) in styled.filter(|(_, (series, _))| !series.points.is_empty())
        {
            // The serial searches come first, and their parallel twins often lie exactly on top.
            let (width, radius) = if index < 2 { (6, 7) } else { (2, 4) };
            let those = |stopped: bool| {
                series
                    .points
                    .iter()
                    .filter(move |point| point.is_stopped == stopped && point.y > 0.0)
                    .map(|point| (point.x as f64, point.y))
            };
            chart.draw_series(LineSeries::new(those(false), colour.stroke_width(width)))?;
            chart.draw_series(
                those(false).map(|point| Circle::new(point, radius, colour.filled())),
            )?;
            chart.draw_series(
                those(true).map(|point| Cross::new(point, radius + 1, colour.stroke_width(2))),
            )?;
            legend.draw(&Circle::new(key(&series.name)?, 6, colour.filled()))?;
        }
        if points().any(|point| point.is_stopped) {
            legend.draw(&Cross::new(key("stopped at a limit")?, 5, BLACK.stroke_width(2)))?;
        }
        Ok(())
    })
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn draw(labels: &Labels, paint: impl FnOnce(&Area) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        paint(&page.margin(10, 0, 0, 0).titled(&escape::line(labels.title), (FONT, 22))?)?;
        page.present()?;
    }
    Ok(svg)
}

fn frame<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(14).x_label_area_size(48).y_label_area_size(125);
    builder
}

fn style<'m, 'a, 'b, 's, X: Ranged<ValueType = f64>, Y: Ranged>(
    mesh: &'m mut plotters::chart::MeshStyle<'a, 'b, X, Y, SVGBackend<'s>>,
    labels: &Labels,
) -> &'m mut plotters::chart::MeshStyle<'a, 'b, X, Y, SVGBackend<'s>> {
    mesh.x_desc(labels.x).y_desc(labels.y).label_style((FONT, 16)).axis_desc_style((FONT, 18));
    // The x axes count whole things, but plotters' integer axes overflow without light lines.
    mesh.x_label_formatter(&|x| if x.fract() == 0.0 { x.abs().to_string() } else { String::new() });
    mesh.disable_x_mesh().bold_line_style(GRID).max_light_lines(0)
}
