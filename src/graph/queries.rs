//! Reads a file of queries: a MovingAI scenario, or a table of starts and goals.
//!
//! The nodes are known by now, so each line is split in whichever way makes it name the most nodes.

use std::sync::Arc;

use super::loaded::Graph;
use super::query::{Query, goals};
use super::read::rows::{Separator, is_comment, is_end};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::solver::{InstanceReader, InstanceRef};
use crate::text::json::objects_as_table;
use crate::text::lines::Lines;
use crate::text::notes::Notes;
use crate::text::numbers::{decimal_number, whole_number};
use crate::text::plain::folded;
use crate::text::read_options::{Expected, ReadOptions, Tag};
use crate::text::vocabulary::{Column, end_columns, is_summary, mentions};

/// A scenario's line ends with the map's width and height, two cells and the optimal cost.
const SCENARIO_FIGURES: usize = 7;

/// The columns of a table, each of which has a node or, on a map, two of which have x and y.
struct Header {
    separator: Separator,
    headings: Vec<String>,
    start: Vec<usize>,
    goal: Vec<usize>,
}

/// A query as it was written.
struct Written {
    start: String,
    goal: Option<String>,
    tag: Tag,
}

pub(super) struct Queries {
    graph: Graph,
    lines: Lines,
    options: ReadOptions,
    header: Option<Header>,
    is_scenario: bool,
    notes: Notes,
    count: usize,
    next: Option<Result<(InstanceRef, Tag), Error>>,
}

impl Queries {
    pub fn new(graph: &Graph, lines: Lines, options: ReadOptions) -> Result<Self, Error> {
        let (header, is_scenario, notes, count, next) = Default::default();
        let mut queries = Self {
            graph: graph.clone(),
            lines: objects_as_table(lines)?,
            options,
            header,
            is_scenario,
            notes,
            count,
            next,
        };
        if queries.options.pairs {
            return Err(Error::unsupported(
                "--pairs is for boards; write a start and its goal on one line",
            ));
        } else if !queries.has_more() {
            return Err(Error::input(
                "no line names a node; write a start and a goal on each line",
            ));
        }
        let headings = queries.header.as_ref().map_or(&[][..], |header| &header.headings);
        match queries
            .options
            .columns
            .iter()
            .find(|named| !headings.iter().any(|heading| named.matches(heading)))
        {
            Some(named) => {
                Err(Error::input(format!("no column is called {}", quote(&named.header))))
            }
            None => Ok(queries),
        }
    }

    fn read_next(&mut self) -> Option<Result<(InstanceRef, Tag), Error>> {
        loop {
            let line = self.lines.number();
            let written = match self.lines.next()? {
                Ok(text) if is_end(&text) => return None,
                Ok(text) if is_comment(&text) => continue,
                Ok(text) => self.parse(&text, line).transpose(),
                Err(error) => return Some(Err(error)),
            };
            if let Some(written) = written {
                self.count += 1;
                return Some(
                    written
                        .and_then(|written| self.query(written, line))
                        .map_err(|error| error.at_line(line)),
                );
            }
        }
    }

    fn query(
        &mut self,
        Written { start, goal, tag }: Written,
        line: usize,
    ) -> Result<(InstanceRef, Tag), Error> {
        let start = self.graph.network.node(&start)?;
        if goal.is_some() && self.options.goal.is_some() {
            self.notes.remark(line, "the goal on the command line replaces this line's");
        }
        let goals = if self.options.starts_only {
            vec![start]
        } else {
            goals(&self.graph, self.options.goal.as_deref().or(goal.as_deref()))?
        };
        Ok((
            Arc::new(Query { number: self.count - 1, ..Query::between(&self.graph, start, goals) }),
            tag,
        ))
    }

    /// Returns `None` for a header or a title.
    fn parse(&mut self, text: &str, line: usize) -> Result<Option<Written>, Error> {
        let words = Vec::from_iter(
            text.split(|c: char| c.is_whitespace() || ",;".contains(c))
                .filter(|word| !word.is_empty()),
        );
        if self.count == 0 && words.len() == 2 && words[0].eq_ignore_ascii_case("version") {
            self.is_scenario = true;
            return Ok(None);
        } else if self.is_scenario
            || words.len() == SCENARIO_FIGURES + 2 && words[1].ends_with(".map")
        {
            return self.in_scenario(text).map(Some);
        } else if let Some(header) = &self.header {
            let cells = header
                .separator
                .split(text)
                .ok_or_else(|| Error::input("a quote is opened and never closed"))?;
            let is_total = cells
                .first()
                .is_some_and(|cell| is_summary(cell) && self.graph.network.find(cell).is_none());
            return if cells == header.headings || is_total {
                Ok(None)
            } else {
                self.below_header(header, &cells).map(Some)
            };
        }
        let (cells, nodes) = self.best_split(text);
        if self.count == 0 && nodes == 0 {
            self.header = self.header_in(text);
            // A line that is not a header is a title, unless it looks like a mistyped query.
            let is_numbers = cells.iter().all(|cell| !cell.contains(char::is_alphabetic));
            if self.header.is_some() {
                return Ok(None);
            } else if !is_numbers {
                self.notes.skip(line);
                return Ok(None);
            }
        }
        let expected = cells.get(2).map(|cell| Expected::parse(cell).filter(|_| cells.len() == 3));
        let expected = expected
            .map(|expected| {
                expected.ok_or_else(|| {
                    Error::input(
                        "write a start, a goal and perhaps the expected cost, or add a header",
                    )
                })
            })
            .transpose()?;
        let mut cells = cells.into_iter();
        let (start, goal) = (cells.next().unwrap_or_default(), cells.next());
        Ok(Some(Written { start, goal, tag: Tag { id: None, expected, expected_cost: expected } }))
    }

    /// The cells of a line with no header, and how many of the first two are nodes.
    fn best_split(&self, text: &str) -> (Vec<String>, usize) {
        let network = &self.graph.network;
        let mut splits = Vec::from_iter(
            Separator::ALL.into_iter().filter_map(|separator| separator.split(text)),
        );
        splits.iter_mut().for_each(|cells| cells.retain(|cell| !cell.is_empty() && cell != "->"));
        if network.map().is_some() {
            // The x and y of a cell may be separated just as two cells are.
            let parts = Vec::from_iter(
                text.split(|c: char| c.is_whitespace() || ",;|()[]\"".contains(c))
                    .filter(|part| !part.is_empty() && *part != "->"),
            );
            splits.insert(0, parts.chunks(2).map(|pair| pair.join(",")).collect());
        }
        let nodes = |cells: &[String]| {
            cells.iter().take(2).filter(|cell| network.find(cell).is_some()).count()
        };
        let scored = splits.into_iter().rev().map(|cells| (nodes(&cells), cells));
        let best =
            scored.max_by_key(|(nodes, cells)| (*nodes, *nodes == cells.len(), cells.len() > 1));
        best.map_or((Vec::new(), 0), |(nodes, cells)| (cells, nodes))
    }

    fn header_in(&self, text: &str) -> Option<Header> {
        let said = |column| self.options.columns.iter().find(move |named| named.column == column);
        let headers = Separator::ALL.into_iter().filter_map(|separator| {
            let headings = separator
                .split(text)
                .filter(|cells| cells.iter().all(|cell| decimal_number(cell).is_none()))?;
            let find =
                |is_it: &dyn Fn(&str) -> bool| headings.iter().position(|heading| is_it(heading));
            let axis = |ends: [&str; 4], axis: &str| {
                let is_it = |name: String| {
                    ends.iter()
                        .any(|end| name == format!("{end}{axis}") || name == format!("{axis}{end}"))
                };
                find(&|heading| is_it(folded(heading).replace([' ', '_', '-'], "")))
            };
            let columns = |column: Column, ends, at: usize| match (
                said(column),
                axis(ends, "x").zip(axis(ends, "y")),
            ) {
                (Some(named), _) => Vec::from_iter(find(&|heading| named.matches(heading))),
                (None, Some((x, y))) => vec![x, y],
                (None, None) => Vec::from_iter(
                    end_columns(&headings)
                        .map(|ends| ends[at])
                        .or_else(|| find(&|heading| heading.eq_ignore_ascii_case(column.name()))),
                ),
            };
            let (start, goal) = (
                columns(Column::Start, ["s", "start", "from", "1"], 0),
                columns(Column::Goal, ["g", "goal", "to", "2"], 1),
            );
            (!start.is_empty()).then_some(Header { separator, headings, start, goal })
        });
        headers
            .rev()
            .max_by_key(|header| (!header.goal.is_empty(), header.separator != Separator::Space))
    }

    fn below_header(&self, header: &Header, cells: &[String]) -> Result<Written, Error> {
        if cells.len() > header.headings.len() {
            return Err(Error::input(
                "the row has more cells than the header; put quotes around a cell such as \"10,139\"",
            ));
        }
        let cell = |at: usize| cells.get(at).map_or("", String::as_str);
        let joined =
            |columns: &[usize]| Vec::from_iter(columns.iter().map(|&at| cell(at))).join(",");
        let facts = Vec::from_iter(
            header.headings.iter().enumerate().map(|(at, heading)| (heading.as_str(), cell(at))),
        );
        let mut tag = Tag::of(&facts, &self.options.columns)?;
        // In a graph, the length or the distance of a route is its cost.
        let distance = facts
            .iter()
            .find(|(heading, _)| mentions(heading, "distance dist km"))
            .and_then(|(_, text)| Expected::parse(text));
        tag.expected = tag
            .expected
            .or(distance)
            .or(tag.expected_cost.filter(|_| self.graph.cost_rule.is_none()));
        tag.expected_cost = tag.expected_cost.or(tag.expected);
        Ok(Written {
            start: joined(&header.start),
            goal: (!header.goal.is_empty()).then(|| joined(&header.goal)),
            tag,
        })
    }

    /// Reads `BUCKET MAP WIDTH HEIGHT X Y X Y COST`, in which the map's name may have spaces.
    fn in_scenario(&self, text: &str) -> Result<Written, Error> {
        let layout =
            &self.graph.network.map().ok_or_else(|| Error::input("a scenario needs a map"))?.layout;
        let separator = if text.contains([' ', '\t']) {
            Separator::Space
        } else if text.contains(';') {
            Separator::Mark(';')
        } else {
            Separator::Mark(',')
        };
        let cells = separator.split(text).unwrap_or_default();
        let fault = || {
            Error::input(
                "a line of a scenario has a bucket, a map, its width and height, two cells and a cost; the file may be cut short",
            )
        };
        let [width, height, x, y, to_x, to_y, cost] =
            cells.get(2..).and_then(<[_]>::last_chunk::<SCENARIO_FIGURES>).ok_or_else(fault)?;
        if [width, height].map(|size| whole_number(size))
            != [layout.width, layout.height()].map(|size| Some(size as u32))
        {
            let (size, own) = (
                quote(&format!("{width}x{height}")),
                format!("{}x{}", layout.width, layout.height()),
            );
            return Err(Error::input(format!(
                "the scenario is for a map of {size}, but this one is {own}"
            )));
        }
        let expected = Some(Expected::parse(cost).ok_or_else(fault)?);
        Ok(Written {
            start: format!("{x},{y}"),
            goal: Some(format!("{to_x},{to_y}")),
            tag: Tag { id: None, expected, expected_cost: expected },
        })
    }
}

impl Iterator for Queries {
    type Item = Result<(InstanceRef, Tag), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next.take().or_else(|| self.read_next())
    }
}

impl InstanceReader for Queries {
    fn has_more(&mut self) -> bool {
        self.next = Iterator::next(self);
        self.next.is_some()
    }

    fn notes(&mut self) -> Vec<String> {
        self.notes.sentences()
    }
}
