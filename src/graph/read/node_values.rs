//! Reads a table that gives numbers to the nodes of a graph: its estimates, or its coordinates.

use super::rows::{RowShape, Rows};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::graph::heuristic::coordinates::Coordinates;
use crate::graph::heuristic::table::EstimateTable;
use crate::graph::network::Network;
use crate::text::lines::Lines;
use crate::text::numbers::decimal_number;
use crate::text::vocabulary::mentions;

const NODE_HEADINGS: &str = "node nodes name city town vertex state place station cell id";
const X_HEADINGS: &str = "x lon lng long longitude east easting";
const Y_HEADINGS: &str = "y lat latitude north northing";
const ESTIMATE_HEADINGS: &str = "h estimate estimates heuristic distance km cost value";

fn column(headings: &[String], words: &str) -> Option<usize> {
    words.split(' ').find_map(|word| headings.iter().position(|heading| mentions(heading, word)))
}

pub(in crate::graph) fn estimates(
    lines: Lines,
    network: &Network,
    notes: &mut Vec<String>,
) -> Result<EstimateTable, Error> {
    let is_header =
        |cells: &[String]| cells.len() > 1 && column(cells, ESTIMATE_HEADINGS).is_some();
    let rows = Rows::open(lines, RowShape { names: 1, numbers: 1, is_header })?;
    let values =
        read(rows, network, [("estimate", ESTIMATE_HEADINGS)], &|estimate| estimate >= 0.0, notes)?;
    let remark = |node| {
        format!(
            "{} has no estimate, so it gets 0, as does any other that has none",
            quote(&network.name(node))
        )
    };
    notes.extend(network.all_nodes().find(|&node| values[node as usize].is_none()).map(remark));
    Ok(EstimateTable::new(network, &values))
}

pub(in crate::graph) fn coordinates(
    mut lines: Lines,
    network: &Network,
    notes: &mut Vec<String>,
) -> Result<Coordinates, Error> {
    lines.memory.check(
        "the graph with its coordinates",
        network.bytes() + network.numbers() * size_of::<Option<[f64; 2]>>(),
    )?;
    let is_vertex = |line: &str| line.starts_with("v ") && line.split_whitespace().count() == 4;
    let (values, is_in_degrees) = if (0..20).any(|ahead| lines.peek(ahead).is_some_and(is_vertex)) {
        (dimacs_coordinates(lines, network)?, false)
    } else {
        let is_header =
            |cells: &[String]| column(cells, X_HEADINGS).and(column(cells, Y_HEADINGS)).is_some();
        let rows = Rows::open(lines, RowShape { names: 1, numbers: 2, is_header })?;
        let is_in_degrees = rows
            .header
            .as_ref()
            .is_some_and(|header| column(&header.cells, "lat latitude").is_some());
        (
            read(
                rows,
                network,
                [("x", X_HEADINGS), ("y", Y_HEADINGS)],
                &|value| value.abs() < 1e100,
                notes,
            )?,
            is_in_degrees,
        )
    };
    let lacking =
        |node| Error::input(format!("the node {} has no coordinates", quote(&network.name(node))));
    let mut points: Vec<[f64; 2]> = values
        .into_iter()
        .zip(0..)
        .map(|(point, node)| point.ok_or_else(|| lacking(node)))
        .collect::<Result<_, _>>()?;
    if is_in_degrees {
        // Away from the equator, a degree of longitude is shorter than a degree of latitude.
        let shrink = points[0][1].to_radians().cos().abs();
        points.iter_mut().for_each(|[x, _]| *x *= shrink);
    }
    let coordinates = Coordinates::new(network, points);
    notes.extend((coordinates.scale == 0.0).then(|| {
        "`euclidean` is 0 everywhere, since an edge costs nothing or no edge has a length".into()
    }));
    Ok(coordinates)
}

/// Reads the lines `v ID X Y` of a DIMACS `.co` file.
fn dimacs_coordinates(lines: Lines, network: &Network) -> Result<Vec<Option<[f64; 2]>>, Error> {
    let mut values = vec![None; network.numbers()];
    for (number, line) in (1..).zip(lines) {
        let (line, fault) =
            (line?, || Error::input("write `v ID X Y`, with two numbers for X and Y"));
        let mut take = || match Vec::from_iter(line.split_whitespace().take(5))[..] {
            [] | ["c" | "p", ..] => Ok(()),
            ["v", name, x, y] => {
                let point = decimal_number(x)
                    .zip(decimal_number(y))
                    .filter(|(x, y)| x.abs().max(y.abs()) < 1e100)
                    .ok_or_else(fault)?;
                set(&mut values, network, network.node(name)?, point.into())
            }
            _ => Err(fault()),
        };
        take().map_err(|error| error.at_line(number))?;
    }
    Ok(values)
}

fn set<T: PartialEq + Copy>(
    values: &mut [Option<T>],
    network: &Network,
    node: u32,
    value: T,
) -> Result<(), Error> {
    match values[node as usize].replace(value) {
        Some(old) if old != value => Err(Error::input(format!(
            "an earlier line gives {} another value",
            quote(&network.name(node))
        ))),
        _ => Ok(()),
    }
}

/// The `N` numbers of each node. `wanted` has the name of each, and the headings that it may have.
fn read<const N: usize>(
    mut rows: Rows,
    network: &Network,
    wanted: [(&str, &str); N],
    is_valid: &dyn Fn(f64) -> bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Option<[f64; N]>>, Error> {
    let headings = rows.header.as_ref().map_or(&[][..], |header| &header.cells);
    let columns: [usize; N] =
        std::array::from_fn(|at| column(headings, wanted[at].1).unwrap_or(at + 1));
    let others = || (0..rows.width()).filter(|at| !columns.contains(at));
    let is_named =
        |&at: &usize| headings.get(at).is_some_and(|heading| mentions(heading, NODE_HEADINGS));
    let name = others().find(is_named).or(others().next()).unwrap_or(0);
    if rows.header.is_none() && rows.width() > N + 1 {
        let header = Vec::from_iter(wanted.map(|(what, _)| what)).join(",");
        return Err(Error::input(format!(
            "the rows have more than {} cells; add a header such as `node,{header}`",
            N + 1
        )));
    }
    let (mut values, mut stranger) = (vec![None; network.numbers()], None);
    while let Some(row) = rows.next().transpose()? {
        let mut numbers = [0.0; N];
        for ((number, at), (what, _)) in numbers.iter_mut().zip(columns).zip(wanted) {
            *number = rows.number(&row, at, what).map_err(|error| error.at_line(row.line))?;
            if !is_valid(*number) {
                return Err(
                    Error::input(format!("the {what} cannot be {number}")).at_line(row.line)
                );
            }
        }
        let text = row.cells.get(name).map_or("", String::as_str);
        match network.find(text) {
            Some(node) => {
                set(&mut values, network, node, numbers).map_err(|error| error.at_line(row.line))?
            }
            None => {
                stranger = stranger.or_else(|| Some(network.node(text).err()?.at_line(row.line)));
                rows.notes.remark(row.line, "this names no node of the graph, and is skipped");
            }
        }
    }
    notes.extend(rows.finish(|name| network.find(name).is_some())?);
    // A name that is unknown while a node has no row is probably that node's name, mistyped.
    match stranger.filter(|_| network.all_nodes().any(|node| values[node as usize].is_none())) {
        Some(error) => Err(error),
        None if values.iter().all(Option::is_none) => {
            Err(Error::input("there are no rows; write a node and its numbers on each line"))
        }
        None => Ok(values),
    }
}
