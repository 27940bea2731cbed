//! Draws bar and line charts as SVG. The background is white, so that they are legible on light and
//! dark pages alike.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::note_places::NotePlaces;
use super::ruler::Ruler;
use crate::records::chart::{Axis, Chart, Point, Scale, Series, Style};
use crate::text::escape;
use unicode_width::UnicodeWidthStr;

const PLOT_WIDTH: u32 = 650;
const HEIGHT: u32 = 460;
const LEGEND_FONT: i32 = 16;
const NOTE_FONT: i32 = 14;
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
    page((PLOT_WIDTH + 250, 1), |page| {
        let top = values.iter().copied().max().unwrap_or(1) as f64 * 1.05;
        let rulers = [Ruler::new(x, -0.6, values.len() as f64 - 0.4), Ruler::new(y, 0.0, top)];
        let bar = |(depth, &value): (usize, &u64)| {
            Rectangle::new(
                [(depth as f64 - 0.4, 0.0), (depth as f64 + 0.4, value as f64)],
                COLOURS[0].filled(),
            )
        };
        frame(&titled(page, title)?, rulers, &[])?
            .draw_series(values.iter().enumerate().map(bar))?;
        Ok(())
    })
}

/// Draws line charts, one below another, in one SVG image.
pub fn lines(charts: &[Chart]) -> Result<String> {
    let names = charts
        .iter()
        .flat_map(|chart| &chart.series)
        .map(|series| text_width(&series.name, LEGEND_FONT));
    let legend_width = names.max().unwrap_or(0).max(200) as u32 + 50;
    page((PLOT_WIDTH + legend_width, charts.len()), |page| {
        let mut panels = page.split_evenly((charts.len(), 1)).into_iter().zip(charts);
        panels.try_for_each(|(area, chart)| panel(&titled(&area, &chart.title)?, chart))
    })
}

fn panel(area: &Area, chart: &Chart) -> Result<()> {
    let (area, legend) = area.split_horizontally(PLOT_WIDTH);
    let is_drawn =
        |point: &&Point| Ruler::can_show(chart.x, point.x) && Ruler::can_show(chart.y, point.y);
    let points = || chart.series.iter().flat_map(|series| &series.points).filter(is_drawn);
    let rulers = [
        Ruler::around(chart.x, points().map(|point| point.x)),
        Ruler::around(chart.y, points().map(|point| point.y)),
    ];
    let has_categories = chart.x.scale == Scale::Categories;
    let mut plot = frame(&area, rulers, &Vec::from_iter(points().filter(|_| has_categories)))?;

    let mut notes = NotePlaces::new(
        plot.plotting_area().get_pixel_range(),
        points().map(|point| plot.backend_coord(&(point.x, point.y))),
    );
    for series in &chart.series {
        let drawn = Vec::from_iter(series.points.iter().filter(is_drawn));
        draw_series(&mut plot, series, &drawn)?;
        for point in drawn.iter().filter(|point| !has_categories && !point.note.is_empty()) {
            let size = (text_width(&point.note, NOTE_FONT), NOTE_FONT);
            if let Some(offset) = notes.place(plot.backend_coord(&(point.x, point.y)), size) {
                let text = Text::new(
                    escape::line(&point.note),
                    offset,
                    (FONT, NOTE_FONT).into_font().color(&colour(series)),
                );
                plot.draw_series([EmptyElement::at((point.x, point.y)) + text])?;
            }
        }
    }
    draw_legend(&legend, chart, points().any(|point| point.is_stopped))
}

fn draw_series(plot: &mut Plot, series: &Series, points: &[&Point]) -> Result<()> {
    let (width, radius) = match series.style {
        Style::Broad => (6, 7),
        Style::Dots => (2, 4),
        Style::Steps => (2, if points.len() > 30 { 0 } else { 3 }),
        Style::Scatter => (0, 3),
        Style::Guide => (1, 0),
    };
    let those = |stopped: bool| {
        points
            .iter()
            .filter(move |point| point.is_stopped == stopped)
            .map(|point| (point.x, point.y))
    };
    let (colour, mut line) = (colour(series), Vec::from_iter(those(false).filter(|_| width > 0)));
    if series.style == Style::Steps {
        line.extend(those(true));
        line = line
            .iter()
            .zip(line.iter().take(1).chain(&line))
            .flat_map(|(&(x, y), before)| [(x, before.1), (x, y)])
            .collect();
    }
    plot.draw_series(those(true).map(|point| Cross::new(point, 4, colour.stroke_width(2))))?;
    plot.draw_series(LineSeries::new(line, colour.stroke_width(width)))?;
    plot.draw_series(
        those(false)
            .filter(|_| radius > 0)
            .map(|point| Circle::new(point, radius, colour.filled())),
    )?;
    Ok(())
}

fn draw_legend(legend: &Area, chart: &Chart, has_crosses: bool) -> Result<()> {
    let row_height = ((HEIGHT as i32 - 70) / (chart.series.len() as i32 + 1)).clamp(1, 24);
    let write = |row: usize, name: &str| -> Result<(i32, i32)> {
        let y = 20 + row as i32 * row_height;
        legend.draw(&Text::new(
            escape::line(name),
            (30, y - 6),
            (FONT, row_height.min(LEGEND_FONT)),
        ))?;
        Ok((14, y))
    };
    for (row, series) in chart.series.iter().enumerate() {
        legend.draw(&Circle::new(write(row, &series.name)?, 6, colour(series).filled()))?;
    }
    if has_crosses {
        legend.draw(&Cross::new(
            write(chart.series.len(), "stopped at a limit")?,
            4,
            BLACK.stroke_width(2),
        ))?;
    }
    Ok(())
}

/// About how many pixels `text` takes. The font is the reader's, so it cannot be measured.
fn text_width(text: &str, font_size: i32) -> i32 {
    escape::line(text).width() as i32 * font_size / 2
}

/// When the palette runs out, its colours repeat, paler each time.
fn colour(&Series { colour: index, style, .. }: &Series) -> RGBColor {
    if style == Style::Guide {
        return GUIDE;
    }
    let RGBColor(red, green, blue) = COLOURS[index % COLOURS.len()];
    let paler =
        |part: u8| 255 - (f64::from(255 - part) / (1.0 + (index / COLOURS.len()) as f64)) as u8;
    RGBColor(paler(red), paler(green), paler(blue))
}

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Ruler, Ruler>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn page((width, panels): (u32, usize), paint: impl FnOnce(&Area) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let page =
            SVGBackend::with_string(&mut svg, (width, HEIGHT * panels as u32)).into_drawing_area();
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
    categories: &[&Point],
) -> Result<Plot<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    let mut plot =
        builder.margin(14).x_label_area_size(48).y_label_area_size(125).build_cartesian_2d(x, y)?;
    let name_of = |&value: &f64| {
        let category = categories.iter().find(|point| point.x == value);
        category.map(|point| escape::line(&point.note).to_string()).unwrap_or_default()
    };
    let mut mesh = plot.configure_mesh();
    if !categories.is_empty() {
        mesh.x_label_formatter(&name_of);
    }
    mesh.x_desc(escape::line(x.axis.name))
        .y_desc(escape::line(y.axis.name))
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 18));
    mesh.disable_x_mesh().bold_line_style(GRID).light_line_style(TRANSPARENT).draw()?;
    Ok(plot)
}
