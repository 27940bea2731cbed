//! Builds the data for the charts of a comparison of search algorithms; they are drawn elsewhere. There is
//! one for each thing that varied: the problem, the solution length, the trade of length for time, and the
//! thread count.

use super::results::{InstanceRuns, ResultTable};
use super::statistics::mean;
use crate::base::error::Error;
use crate::base::named::kept_name;
use crate::base::words::counted;
use crate::records::chart::{Axis, Chart, Point, Scale, Series, Style};
use crate::records::run::{MethodName, RunFigures};

/// The number of points to which a long series is thinned. More would not be visible.
const MAX_POINTS: usize = 500;

/// The charts that suit `results`. There is always at least one.
pub(crate) fn charts(results: &ResultTable) -> Vec<Chart> {
    let trades_length = results.names().any(|(_, name)| name.is_inexact())
        || results.summary().iter().any(|row| row.feasible > 0);
    let mut charts: Vec<Chart> = [
        (results.lengths().len() > 1).then(|| cost_by_length(results)),
        trades_length.then(|| length_against_time(results)),
        speedup_by_threads(results),
        over_bound(results),
    ]
    .into_iter()
    .flatten()
    .collect();
    if results.board_count() > 1 || charts.is_empty() {
        charts.insert(0, finished_in_time(results));
    }
    charts
}

/// Plots the expansions and the times of two methods, with a point for each instance.
pub(crate) fn one_against_another(
    results: &ResultTable,
    [(a, first), (b, second)]: [(usize, MethodName); 2],
) -> Result<Vec<Chart>, Error> {
    let [first, second] = [first, second].map(|name| kept_name(&results.label(name)));
    let chart = |title: &str,
                 axis: fn(&'static str) -> Axis,
                 figure: fn(&RunFigures) -> Option<f64>| {
        let point = |board: &InstanceRuns| {
            let (a, b) = board.run(a).zip(board.run(b)).filter(|(a, _)| !a.needed_no_search())?;
            Some(Point::new(figure(a)?, figure(b)?, !a.is_finished() || !b.is_finished()))
        };
        let points = Vec::from_iter(results.boards.iter().filter_map(point));
        let values = || points.iter().flat_map(|point| [point.x, point.y]);
        let ends = [values().reduce(f64::min)?, values().reduce(f64::max)?];
        let boards = Series {
            name: counted(points.len(), "board"),
            points: thinned(points, 20 * MAX_POINTS),
            style: Style::Scatter,
            colour: 0,
        };
        Some(Chart {
            title: title.into(),
            x: axis(first),
            y: axis(second),
            series: vec![Series::guide("equal", ends.map(|end| (end, end))), boards],
        })
    };
    // A logarithmic axis has no place for 0.
    let charts = [
        chart("States expanded on each board", Axis::growing, |run| Some(run.expanded?.max(1.0))),
        chart("Time on each board", Axis::time, |run| Some(run.seconds?.max(1e-6))),
    ];
    Some(Vec::from_iter(charts.into_iter().flatten()))
        .filter(|charts| !charts.is_empty())
        .ok_or_else(|| {
            Error::input(format!(
                "`{first}` and `{second}` have no board for which both give `expanded` or `seconds`"
            ))
        })
}

fn finished_in_time(results: &ResultTable) -> Chart {
    let series = |(method, name)| {
        let runs = || results.boards.iter().filter_map(|board| board.run(method));
        let times = |is_finished| {
            runs().filter(move |run| run.is_finished() == is_finished).filter_map(|run| run.seconds)
        };
        let mut finished = Vec::from_iter(times(true));
        finished.sort_by(f64::total_cmp);
        let mut points = thinned(
            finished
                .iter()
                .zip(1..)
                .map(|(&seconds, count)| Point::new(seconds, f64::from(count), false))
                .collect(),
            MAX_POINTS,
        );
        // One cross at the end of the line stands for all the runs that were stopped.
        points.extend(times(false).reduce(f64::max).map(|longest| Point {
            note: format!("{} stopped", times(false).count()),
            ..Point::new(
                longest.max(finished.last().copied().unwrap_or(0.0)),
                finished.len() as f64,
                true,
            )
        }));
        Series { name: results.label(name), points, style: Style::Steps, colour: method }
    };
    Chart {
        title: format!("Boards finished within a time, of {}", results.board_count()),
        x: Axis::time("time for one board"),
        y: Axis::whole("boards finished"),
        series: results.names().map(series).collect(),
    }
}

/// Keeps at `most` so many evenly spaced points, always including the last.
fn thinned(points: Vec<Point>, most: usize) -> Vec<Point> {
    let step = points.len().div_ceil(most).max(1);
    points.into_iter().rev().step_by(step).rev().collect()
}

/// Charts the mean number of expansions against the shortest length. Each mean is over every
/// instance of that length, so one stopped run makes it only a lower bound.
fn cost_by_length(results: &ResultTable) -> Chart {
    let lengths = results.lengths();
    let series = |(method, name): (usize, _)| {
        let points = lengths.iter().filter_map(|(&length, boards)| {
            let runs = || boards.iter().filter_map(|board| board.run(method));
            let expanded = mean(runs().filter_map(|run| run.expanded))?;
            Some(Point::new(length as f64, expanded, runs().any(|run| !run.is_finished())))
        });
        Series {
            name: results.label(name),
            points: points.collect(),
            style: Style::Dots,
            colour: method,
        }
    };
    Chart {
        title: "Cost by length".into(),
        x: Axis::whole("moves in the shortest solution"),
        y: Axis::growing("mean boards expanded"),
        series: results.names().map(series).collect(),
    }
}

/// Charts the mean path length against the mean time. Each algorithm has a line, with a point for
/// each of its weights or widths. The means are over the instances on which every method found a
/// path, ignoring any method that found none at all.
pub(crate) fn length_against_time(results: &ResultTable) -> Chart {
    let has_path = |method: usize| {
        results
            .boards
            .iter()
            .any(|board| board.finished(method).is_some_and(|run| run.length.is_some()))
    };
    let drawn: Vec<(usize, MethodName)> =
        results.names().filter(|&(method, _)| has_path(method)).collect();
    let length = |board: &InstanceRuns, method: usize| board.run(method)?.length;
    let common: Vec<_> = results
        .boards
        .iter()
        .filter(|board| drawn.iter().all(|&(method, _)| length(board, method).is_some()))
        .collect();
    let has_costs = common
        .iter()
        .flat_map(|board| drawn.iter().filter_map(|&(method, _)| board.run(method)))
        .any(|run| run.path_cost != run.length.map(|moves| moves as f64));
    let mut series: Vec<Series> = Vec::new();
    for (method, name) in results.names() {
        let runs = || common.iter().filter_map(|board| board.run(method));
        let seconds = mean(runs().filter_map(|run| run.seconds));
        let moves = mean(runs().filter_map(|run| run.path_cost));
        let was_stopped = results
            .boards
            .iter()
            .any(|board| board.run(method).is_some_and(|run| !run.is_finished()));
        let setting = name
            .weight
            .map(|weight| format!("w={weight}"))
            .or(name.width.map(|width| width.to_string()));
        let point = seconds.zip(moves).map(|(x, y)| Point {
            note: setting.unwrap_or_default(),
            ..Point::new(x, y, was_stopped)
        });
        let line = match point {
            Some(_) => results.label(MethodName { weight: None, width: None, ..name }),
            None => format!("{}: no path", results.label(name)),
        };
        line_named(&mut series, line, method).points.extend(point);
    }
    Chart {
        title: format!("Length against time, on {}", counted(common.len(), "board")),
        x: Axis::time("mean time for one board"),
        y: Axis::linear(if has_costs { "mean cost" } else { "mean moves" }),
        series,
    }
}

/// Charts the speed-up against the thread count. Returns `None` unless some method ran both on one
/// thread and on several.
fn speedup_by_threads(results: &ResultTable) -> Option<Chart> {
    let mut series = Vec::new();
    for ((method, _), row) in results.names().zip(results.summary()) {
        let point =
            |speedup| Point::new(row.method.threads as f64, speedup, row.finished < row.tried);
        line_named(&mut series, row.method.text(), method)
            .points
            .extend(row.ratios.speedup().map(point));
    }
    series.retain(|line| line.points.len() > 1);
    series.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
    let most = series.iter().flat_map(|line| &line.points).map(|point| point.x).reduce(f64::max)?;
    series.push(Series::guide("ideal", [(1.0, 1.0), (most, most)]));
    Some(Chart {
        title: "Speed-up by threads".into(),
        x: Axis::whole("threads"),
        y: Axis::linear("times as fast as one thread"),
        series,
    })
}

/// Charts each method's expansions as a multiple of the must-expand bound. Each algorithm has a line,
/// with a point for each heuristic, and a weaker heuristic lies farther to the right.
pub(crate) fn over_bound(results: &ResultTable) -> Option<Chart> {
    let mut rows = Vec::from_iter(results.names().zip(results.summary()));
    rows.retain(|(_, row)| row.over_bound.is_some());
    let mut heuristics = Vec::from_iter(
        rows.iter().map(|(_, row)| (row.mean_must_expand.unwrap_or(0.0), row.method.heuristic)),
    );
    heuristics.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut order, mut series) = (Vec::new(), Vec::new());
    for (_, heuristic) in heuristics {
        order.extend((!order.contains(&heuristic)).then_some(heuristic));
    }
    for ((method, _), row) in rows {
        let place = order.iter().position(|&heuristic| heuristic == row.method.heuristic)?;
        let point = Point {
            note: row.method.heuristic.unwrap_or_default().into(),
            ..Point::new(place as f64, row.over_bound?, false)
        };
        // With several heuristics, a line is not one method, and so has no method's colour.
        let colour = if order.len() == 1 { method } else { series.len() };
        line_named(&mut series, MethodName { heuristic: None, ..row.method }.text(), colour)
            .points
            .push(point);
    }
    series.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
    let last = order.len().checked_sub(1)? as f64;
    series.push(Series::guide("the bound", [(-0.2, 1.0), (last + 0.2, 1.0)]));
    Some(Chart {
        title: "Expansions against the must-expand bound".into(),
        x: Axis { scale: Scale::Categories, ..Axis::whole("heuristic, from strong to weak") },
        y: Axis { scale: Scale::Logarithmic, ..Axis::linear("times the bound") },
        series,
    })
}

/// A new line gets the `colour` of its first method.
fn line_named(series: &mut Vec<Series>, name: String, colour: usize) -> &mut Series {
    let at = series.iter().position(|line| line.name == name).unwrap_or_else(|| {
        series.push(Series { name, points: Vec::new(), style: Style::Dots, colour });
        series.len() - 1
    });
    &mut series[at]
}
