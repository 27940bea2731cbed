//! Builds the files that report a run of the benchmark suite: CSV tables, charts and a README. The file names
//! and CSV columns are a stable format, and must not change.

use anyhow::Result;

use crate::base::words::{bytes, grouped, seconds};
use crate::cli::output::chart;
use crate::records::chart::{Axis, Chart, Point, Series, Style};
use crate::records::measurement::{self, Measurement};
use crate::records::schema::SCHEMA;
use crate::records::search::{Record, Status};
use crate::records::summary;
use crate::records::table::Column::{Number, Text};
use crate::records::table::{Table, cell};
use crate::suite::{Case, CensusRun, Results};
use crate::tasks::compare::length_against_time;
use crate::tasks::compare::{Grouping, Overview};
use crate::tasks::compare::{ResultTable, over_bound};
use crate::text::escape;

/// Where and how a set of results was measured.
pub struct Provenance {
    pub machine: String,
    pub commit: String,
    pub date: String,
    pub suite: &'static str,
}

pub const README: &str = "README.md";
pub const FILES: [&str; 11] = [
    "runs.csv",
    "census.csv",
    "ring-time.svg",
    "ring-memory.svg",
    "tiles-expanded.svg",
    "tiles-time.svg",
    "heuristics.csv",
    "length-time.svg",
    "sets.csv",
    "two-ends.svg",
    README,
];

pub enum Contents {
    Text(String),
    Table(Table),
}

/// Builds the contents of each of [`FILES`], in the same order.
pub fn contents(provenance: &Provenance, results: &Results) -> Result<[Contents; FILES.len()]> {
    let Provenance { machine, commit, date, suite } = provenance;
    let cases = || results.rings.iter().chain(&results.fifteen_puzzle).chain(&results.others);
    let stamped = |table: Table| {
        table
            .with_column("machine", machine)
            .with_column("commit", commit)
            .with_column("date", date)
    };
    let (runs, heuristics) = (cases().flat_map(|case| &case.rows), results.heuristics.by_length());
    let tables: String = cases().map(section).collect();
    let readme = include_str!("readme.md")
        .replace(
            "{command}",
            if *suite == "quick" { "search bench --quick" } else { "search bench" },
        )
        .replace("{machine}", &escape::markdown(machine))
        .replace("{commit}", commit)
        .replace("{date}", date)
        .replace("{timeout}", &humantime::format_duration(results.timeout).to_string())
        .replace("{censuses}", &census_summary(&results.censuses).markdown())
        .replace("{heuristics}", &Overview::new(&results.heuristics, Grouping::Lengths).markdown())
        .replace("{trade}", &summary::shown(&results.trade.summary()).markdown())
        .replace("{pancakes}", &summary::shown(&results.pancakes.summary()).markdown())
        .replace("{korf}", &Overview::new(&results.korf, Grouping::Methods).markdown())
        .replace("{map}", &summary::shown(&results.map.summary()).markdown())
        .replace("{tables}", tables.trim());

    let named = |name, set: &ResultTable| summary::data(&set.summary()).with_column("set", name);
    let mut sets = named("pancakes", &results.pancakes);
    sets.rows.extend(
        named("korf", &results.korf).rows.into_iter().chain(named("map", &results.map).rows),
    );

    let (plates, moves) =
        (Axis::whole("plates in the ring"), Axis::whole("moves in the shortest solution"));
    let (time, expanded) = (Axis::time("time"), Axis::growing("expanded"));
    let Results { rings, fifteen_puzzle, censuses, .. } = results;
    Ok([
        Contents::Table(
            stamped(measurement::data(runs.clone())).beside(measurement::more_data(runs)),
        ),
        Contents::Table(stamped(census_data(censuses))),
        lines("Grasshopper ring: time to solve", [plates, time], rings, |record| record.seconds)?,
        lines("Grasshopper ring: peak memory", [plates, Axis::MEMORY], rings, |record| {
            record.peak_bytes as f64
        })?,
        lines("15-puzzle: states expanded", [moves, expanded], fifteen_puzzle, |record| {
            record.expanded as f64
        })?,
        lines("15-puzzle: time to solve", [moves, time], fifteen_puzzle, |record| record.seconds)?,
        Contents::Table(stamped(summary::data(&heuristics))),
        Contents::Text(chart::lines(&[length_against_time(&results.trade)])?),
        Contents::Table(stamped(sets)),
        Contents::Text(chart::lines(&[
            over_bound(&results.pancakes).unwrap_or_else(|| length_against_time(&results.pancakes))
        ])?),
        Contents::Text(readme),
    ])
}

fn section(case: &Case) -> String {
    let heading =
        case.rows.first().map(|row| format!("{} from `{}`", row.record.puzzle, row.record.start));
    format!(
        "### {}\n\n{}\n",
        heading.unwrap_or_default(),
        measurement::shown(&case.rows).markdown()
    )
}

/// Draws a chart with a line for each algorithm. A run that was refused before it began has no point.
fn lines(
    title: &str,
    [x, y]: [Axis; 2],
    cases: &[Case],
    value: fn(&Record) -> f64,
) -> Result<Contents> {
    let series = |(index, first): (usize, &Measurement)| {
        let records = cases
            .iter()
            .map(|case| (case.size, &case.rows[index].record))
            .filter(|(_, record)| record.expanded > 0);
        let points = records.map(|(x, record)| {
            Point::new(x as f64, value(record), record.status == Status::Stopped)
        });
        // The serial searches come first. They get broad lines, since the lines of their parallel
        // versions often lie exactly on top.
        let style = if index < 2 { Style::Broad } else { Style::Dots };
        Series { name: first.record.method(), points: points.collect(), style, colour: index }
    };
    let series = cases.iter().take(1).flat_map(|case| &case.rows).enumerate().map(series);
    let series = series.filter(|series| !series.points.is_empty()).collect();
    chart::lines(&[Chart { title: title.into(), x, y, series }]).map(Contents::Text)
}

fn census_summary(runs: &[CensusRun]) -> Table {
    let columns = [
        Text("puzzle"),
        Number("threads"),
        Text("status"),
        Number("states"),
        Number("radius"),
        Number("memory"),
        Number("time"),
        Number("spread"),
        Number("million states a second"),
    ];
    let row = |CensusRun { threads, census, timing }: &CensusRun| {
        [
            census.puzzle.clone(),
            threads.to_string(),
            census.status.to_string(),
            grouped(census.total),
            cell(census.radius),
            bytes(census.peak_bytes),
            seconds(timing.median),
            cell(timing.spread()),
            grouped((census.total as f64 / timing.median / 1e6) as u64),
        ]
    };
    Table::new(columns, runs.iter().map(row))
}

fn census_data(runs: &[CensusRun]) -> Table {
    let columns = [
        "schema",
        "puzzle",
        "threads",
        "status",
        "total",
        "radius",
        "peak_bytes",
        "seconds",
        "seconds_min",
        "seconds_max",
        "runs",
        "counts",
    ];
    let row = |CensusRun { threads, census, timing }: &CensusRun| {
        [
            SCHEMA.to_string(),
            census.puzzle.clone(),
            threads.to_string(),
            census.status.to_string(),
            census.total.to_string(),
            cell(census.radius),
            census.peak_bytes.to_string(),
            format!("{:.9}", timing.median),
            format!("{:.9}", timing.seconds_min),
            format!("{:.9}", timing.seconds_max),
            timing.runs.to_string(),
            census.counts.iter().map(u64::to_string).collect::<Vec<_>>().join(" "),
        ]
    };
    Table::new(columns.map(Text), runs.iter().map(row))
}
