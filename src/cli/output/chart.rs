//! Draws bar and line charts as SVG. The background is white, so that they are legible on light and
//! dark pages alike.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::ruler::Ruler;
use crate::records::chart::{Axis, Chart, Point, Style};
use crate::text::escape;

const SIZE: (u32, u32) = (900, 460);
const LEGEND_WIDTH: u32 = 250;
const FONT: &str = "sans-serif";
const GUIDE: RGBColor = RGBColor(170, 170, 170);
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

/// Draws a bar chart in which the bar at position `i` has the height `values[i]`.
pub fn bars(title: &str, [x, y]: [Axis; 2], values: &[u64]) -> Result<String> {
    page(1, |page| {
        let top = values.iter().copied().max().unwrap_or(1) as f64 * 1.05;
        let rulers = [Ruler::new(x, -0.6, values.len() as f64 - 0.4), Ruler::new(y, 0.0, top)];
        let bar = |(depth, &value): (usize, &u64)| {
            Rectangle::new(
                [(depth as f64 - 0.4, 0.0), (depth as f64 + 0.4, value as f64)],
                COLOURS[0].filled(),
            )
        };
        frame(&titled(page, title)?, rulers)?.draw_series(values.iter().enumerate().map(bar))?;
        Ok(())
    })
}

/// Draws line charts, one below another, in one SVG image.
pub fn lines(charts: &[Chart]) -> Result<String> {
    page(charts.len(), |page| {
        let mut panels = page.split_evenly((charts.len(), 1)).into_iter().zip(charts);
        panels.try_for_each(|(area, chart)| panel(&titled(&area, &chart.title)?, chart))
    })
}

fn panel(area: &Area, chart: &Chart) -> Result<()> {
    let (area, legend) = area.split_horizontally(SIZE.0 - LEGEND_WIDTH);
    let is_drawn =
        |point: &&Point| Ruler::can_show(chart.x, point.x) && Ruler::can_show(chart.y, point.y);
    let points = || chart.series.iter().flat_map(|series| &series.points).filter(is_drawn);
    let rulers = [
        Ruler::around(chart.x, points().map(|point| point.x)),
        Ruler::around(chart.y, points().map(|point| point.y)),
    ];
    let mut plot = frame(&area, rulers)?;

    let row_height = ((SIZE.1 as usize - 70) / (chart.series.len() + 1)).clamp(1, 24);
    let mut key_row = (20..).step_by(row_height);
    let mut key = |name: &str| -> Result<(i32, i32)> {
        let y = key_row.next().unwrap_or_default();
        legend.draw(&Text::new(
            escape::line(name),
            (30, y - 6),
            (FONT, row_height.min(16) as u32),
        ))?;
        Ok((14, y))
    };
    for (index, series) in chart.series.iter().enumerate() {
        let colour = if series.style == Style::Guide { GUIDE } else { colour(index) };
        let (width, radius) = match series.style {
            Style::Broad => (6, 7),
            Style::Dots => (2, 4),
            Style::Steps => (2, if series.points.len() > 30 { 0 } else { 3 }),
            Style::Guide => (1, 0),
        };
        let drawn = || series.points.iter().filter(is_drawn);
        let those = |stopped: bool| {
            drawn().filter(move |point| point.is_stopped == stopped).map(|point| (point.x, point.y))
        };
        let mut line: Vec<(f64, f64)> = those(false).collect();
        if series.style == Style::Steps {
            line = line
                .iter()
                .zip(line.iter().take(1).chain(&line))
                .flat_map(|(&(x, y), before)| [(x, before.1), (x, y)])
                .collect();
        }
        plot.draw_series(LineSeries::new(line, colour.stroke_width(width)))?;
        plot.draw_series(
            those(false)
                .filter(|_| radius > 0)
                .map(|point| Circle::new(point, radius, colour.filled())),
        )?;
        plot.draw_series(
            those(true).map(|point| Cross::new(point, radius.max(4) + 1, colour.stroke_width(2))),
        )?;
        let note = |point: &Point| {
            EmptyElement::at((point.x, point.y))
                + Text::new(point.note.clone(), (6, -16), (FONT, 14).into_font().color(&colour))
        };
        plot.draw_series(drawn().filter(|point| !point.note.is_empty()).map(note))?;
        legend.draw(&Circle::new(key(&series.name)?, 6, colour.filled()))?;
    }
    if points().any(|point| point.is_stopped) {
        legend.draw(&Cross::new(key("stopped at a limit")?, 5, BLACK.stroke_width(2)))?;
    }
    Ok(())
}

/// The colour of series `index`. When the palette runs out, its colours repeat, paler each time.
fn colour(index: usize) -> RGBColor {
    let RGBColor(red, green, blue) = COLOURS[index % COLOURS.len()];
    let paler =
        |part: u8| 255 - (f64::from(255 - part) / (1.0 + (index / COLOURS.len()) as f64)) as u8;
    RGBColor(paler(red), paler(green), paler(blue))
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn page(panels: usize, paint: impl FnOnce(&Area) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let page =
            SVGBackend::with_string(&mut svg, (SIZE.0, SIZE.1 * panels as u32)).into_drawing_area();
        page.fill(&WHITE)?;
        paint(&page)?;
        page.present()?;
    }
    Ok(svg)
}

fn titled<'a>(area: &Area<'a>, title: &str) -> Result<Area<'a>> {
    Ok(area.margin(10, 0, 0, 0).titled(&escape::line(title), (FONT, 22))?)
}

fn frame<'a, 'b>(
    area: &'a Area<'b>,
    [x, y]: [Ruler; 2],
) -> Result<ChartContext<'a, SVGBackend<'b>, Cartesian2d<Ruler, Ruler>>> {
    let mut builder = ChartBuilder::on(area);
    let mut plot =
        builder.margin(14).x_label_area_size(48).y_label_area_size(125).build_cartesian_2d(x, y)?;
    let mut mesh = plot.configure_mesh();
    mesh.x_desc(x.axis.name)
        .y_desc(y.axis.name)
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 18));
    mesh.disable_x_mesh().bold_line_style(GRID).light_line_style(TRANSPARENT).draw()?;
    Ok(plot)
}
