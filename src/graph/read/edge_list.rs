//! Reads an edge list: a table with two nodes and an optional cost on each line.

use super::builder::{GraphBuilder, NumericLine};
use super::rows::{Row, RowShape, Rows, Separator};
use crate::base::error::Error;
use crate::base::report::Side;
use crate::base::words::{counted, quote};
use crate::graph::network::Network;
use crate::text::lines::Lines;
use crate::text::numbers::{decimal_number, whole_number};
use crate::text::vocabulary::{cost_rank, end_columns, mentions};

const SHAPE: RowShape =
    RowShape { names: 2, numbers: 0, is_header: |cells| end_columns(cells).is_some() };

struct Reader {
    rows: Rows,
    builder: GraphBuilder,
    ends: [usize; 2],
    cost: Option<usize>,
}

pub(super) fn read(
    mut lines: Lines,
    builder: GraphBuilder,
    notes: &mut Vec<String>,
) -> Result<Network, Error> {
    // The files of SNAP and KONECT say so in a comment.
    let says_directed = lines
        .peek(0)
        .is_some_and(|top| top.starts_with(['#', '%']) && mentions(top, "directed asym"));
    if says_directed && !builder.is_directed {
        notes.push(
            "line 1 calls the graph directed, but its edges are two-way unless --directed is given"
                .into(),
        );
    }
    let rows = Rows::open(lines, SHAPE)?;
    let ends = rows.header.as_ref().and_then(|header| end_columns(&header.cells)).unwrap_or([0, 1]);
    let mut reader = Reader { cost: cost_column(&rows, ends, notes)?, rows, builder, ends };
    // Contest problems put the numbers of nodes and edges first, where they can look like an edge.
    let above =
        reader.rows.titles.pop_if(|title| title.cells.len() == 2 && counts_in(title).is_some());
    let is_bare = above.is_none() && reader.rows.header.is_none();
    let first = if is_bare { reader.rows.next().transpose()? } else { None };
    let held = first.as_ref().filter(|first| counts_in(first).is_some());
    first.iter().filter(|_| held.is_none()).try_for_each(|row| reader.add(row))?;
    reader.add_rest()?;
    if let Some((Row { line, .. }, [_, edges])) =
        above.as_ref().and_then(|row| Some((row, counts_in(row)?)))
        && ![edges, 2 * edges].contains(&reader.builder.count)
    {
        let fault = format!(
            "this line gives {}, but the file has {}; it may be cut short",
            counted(edges, "edge"),
            reader.builder.count
        );
        return Err(Error::input(fault).at_line(*line));
    }
    held.into_iter().try_for_each(|row| reader.add_unless_counts(row))?;
    let Reader { mut rows, builder, .. } = reader;
    // A header or a title in unknown words may have been read as the first edge.
    let first =
        first.filter(|first| builder.count > 2 && counts_in(first).is_none() && rows.width() == 2);
    notes.extend(rows.finish(|name| builder.names.find(name).is_some())?);
    let network = builder.finish(notes)?;
    let is_apart = |_: &Row| {
        (0..2).all(|node| {
            let mut stays = true;
            Side::BOTH
                .into_iter()
                .for_each(|side| network.each_arc(side, node, |other, _| stays &= other < 2));
            stays
        })
    };
    let remark = |row: Row| {
        format!(
            "line {} is read as an edge; if it is a header, write `from` and `to` in it",
            row.line
        )
    };
    notes.extend(first.filter(|row| network.nodes > 2 && is_apart(row)).map(remark));
    Ok(network)
}

fn counts_in(row: &Row) -> Option<[usize; 2]> {
    Some([whole_number(row.cells.first()?)? as usize, whole_number(row.cells.get(1)?)? as usize])
}

/// Chooses the column of costs, and says which it is if there was a choice.
fn cost_column(
    rows: &Rows,
    ends: [usize; 2],
    notes: &mut Vec<String>,
) -> Result<Option<usize>, Error> {
    let Some(Row { cells: headings, line }) = &rows.header else {
        let has_more = rows.width() > 3 && !rows.first[2].starts_with('{');
        if has_more && rows.separator == Separator::Mark(',') {
            return Err(Error::input(
                "the rows have more than three cells; add a header such as `from,to,cost`, and write decimals with a point",
            ));
        }
        notes.extend(has_more.then(|| {
            "the third column is read as the cost, and the later ones are skipped".into()
        }));
        return Ok((rows.width() > 2).then_some(2));
    };
    let others =
        || (0..headings.len()).filter(|at| !ends.contains(at) && !headings[*at].is_empty());
    let is_numeric =
        |&at: &usize| rows.first.get(at).is_some_and(|cell| decimal_number(cell).is_some());
    let unnamed = Vec::from_iter(
        others()
            .filter(|&at| !mentions(&headings[at], "id index no number key"))
            .filter(is_numeric),
    );
    let named =
        others().filter_map(|at| Some((cost_rank(&headings[at])?, at))).min().map(|(_, at)| at);
    if named.is_none() && unnamed.len() > 1 {
        return Err(Error::input("several columns could hold the costs; call one of them `cost`")
            .at_line(*line));
    }
    let cost = named.or(unnamed.first().copied());
    match cost {
        Some(at) if named.is_none() || unnamed.len() > 1 => {
            notes.push(format!("the costs are read from {}", quote(&headings[at])))
        }
        None if others().next().is_some() => {
            notes.push("no column holds costs, so every edge costs 1".into())
        }
        _ => {}
    }
    Ok(cost)
}

impl Reader {
    fn add_rest(&mut self) -> Result<(), Error> {
        let has_cost = self.cost.is_some();
        let is_plain = self.ends == [0, 1] && self.rows.width() == 2 + usize::from(has_cost);
        let form =
            |delimiter| NumericLine { letter: None, delimiter, has_cost, greatest: u32::MAX };
        let form = match self.rows.separator {
            Separator::Mark(mark) if is_plain => Some(form(Some(mark as u8))),
            Separator::Space if is_plain => Some(form(None)),
            _ => None,
        };
        loop {
            if let Some(form) = form {
                self.builder.add_quickly(&mut self.rows.lines, form);
            }
            let Some(row) = self.rows.next() else { return Ok(()) };
            self.add(&row?)?;
        }
    }

    fn add(&mut self, row: &Row) -> Result<(), Error> {
        let mut add = || {
            let [Some(from), Some(to)] = self.ends.map(|at| row.cells.get(at)) else {
                return Err(Error::input(
                    "an edge needs two nodes, with a comma, a tab or a space between them",
                ));
            };
            if ["->", "-->", "<->", "--", "→"].contains(&to.as_str()) {
                return Err(Error::input(format!(
                    "{} is not a node; remove the arrows, and pass --directed for one-way edges",
                    quote(to)
                )));
            }
            let cost = match self.cost {
                Some(at) if row.cells.get(at).is_some_and(|cell| cell.starts_with('{')) => {
                    weight_in(&row.cells[at..].join(" "))?
                }
                Some(at) => self.rows.number(row, at, "cost")?,
                None => 1.0,
            };
            self.builder.add(from, to, cost)
        };
        add().map_err(|error| error.at_line(row.line))
    }

    /// Adds the first row, once all the others are known, unless it must be their counts.
    fn add_unless_counts(&mut self, first: &Row) -> Result<(), Error> {
        let (names, count) = (&self.builder.names, self.builder.count);
        let fits = counts_in(first)
            .is_some_and(|[nodes, edges]| edges == count && count > 1 && nodes >= names.len());
        if fits && self.cost.is_none() && first.cells.iter().any(|cell| names.find(cell).is_none())
        {
            self.rows.notes.remark(first.line, "this is read as the numbers of nodes and edges");
            return Ok(());
        } else if fits {
            self.rows.notes.remark(
                first.line,
                "this is read as an edge; remove it if it gives the numbers of nodes and edges",
            );
        }
        self.add(first)?;
        if first.cells[0] != first.cells[1] {
            self.builder.move_last_to_front();
        }
        Ok(())
    }
}

/// The cost in the attributes that NetworkX writes after an edge, such as `{'weight': 3}` or `{}`.
fn weight_in(attributes: &str) -> Result<f64, Error> {
    let weight = attributes
        .split_once("'weight':")
        .and_then(|(_, rest)| decimal_number(rest.split([',', '}']).next()?));
    weight
        .or((attributes == "{}").then_some(1.0))
        .ok_or_else(|| Error::input(format!("{} has no number called `weight`", quote(attributes))))
}
