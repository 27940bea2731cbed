//! Recognises the header line of a table of boards, and uses it to split each later row into named
//! fields. A series of numbered columns, as in `id,c1,c2,c3,c4`, becomes one field that holds a
//! board.

use std::ops::Range;

use super::alphabet::{Alphabet, number};
use super::labels::{TERMINATORS, holds_board};
use super::prose;
use super::record::{Context, RecordField};
use super::row::{Gap, Row};
use crate::text::lines::Lines;
use crate::text::table::{DELIMITERS, Record};
use crate::text::vocabulary::Role;

/// A longer line is not read as a table row. It may be a whole file of nested lists on one line.
pub(super) const MAX_TABLE_LINE: usize = 1 << 20;

/// The columns of one field: a single column, or a series such as `c1,c2,c3` with one tile each.
struct ColumnGroup {
    name: String,
    role: Option<Role>,
    columns: Range<usize>,
}

pub(super) struct TableHeader {
    pub delimiter: char,
    pub line: usize,
    /// How many lines the header covers, since a quoted name may contain a line break.
    pub lines: usize,
    groups: Vec<ColumnGroup>,
}

impl TableHeader {
    /// Parses the next line as a header, without consuming it. A header has several names and no
    /// board.
    pub fn peek(lines: &mut Lines, context: &Context) -> Option<Self> {
        let text = lines.peek(0)?.trim_end().to_owned();
        let has_names = text.contains(char::is_alphabetic) || text.starts_with(DELIMITERS);
        let has_rows = text.contains('/') || text.contains("; ");
        let is_board = has_rows && holds_board(&text, &context.alphabet);
        if !has_names
            || is_board
            || text.ends_with(TERMINATORS)
            || text.trim_start().starts_with(prose::OPENERS)
        {
            return None;
        }
        let headers = DELIMITERS.into_iter().filter(|&mark| text.contains(mark));
        let header = headers
            .filter_map(|delimiter| Self::with_delimiter(delimiter, lines, context))
            .max_by_key(Self::width)?;
        // NumPy writes a header as a comment.
        (!text.starts_with(['#', '/', '%']) || header.names_start()).then_some(header)
    }

    fn with_delimiter(delimiter: char, lines: &mut Lines, context: &Context) -> Option<Self> {
        let row = Record::peek(lines, 0, delimiter)?;
        let names: Vec<String> = row.cells.iter().map(|name| prose::plain(name)).collect();
        let groups = group(&names, context);
        let (runs, singles): (Vec<&ColumnGroup>, Vec<&ColumnGroup>) =
            groups.iter().partition(|group| group.columns.len() > 1);
        let is_name = |name: &String| {
            name.is_empty()
                || name == "#"
                || name.contains(char::is_alphabetic)
                    && !prose::has_enough_cells(name, &context.alphabet)
        };
        if names.iter().filter(|name| !name.is_empty()).count() < 2
            || !singles.iter().all(|group| is_name(&group.name))
            || names[0].contains(TERMINATORS)
        {
            return None;
        }
        // Bare numbers, as in `id,0,1,2,3`, are column names only if the other columns show that
        // they are not tiles.
        let is_header = match runs.iter().find(|run| number(&names[run.columns.start]).is_some()) {
            None if prose::is_prose(&names.join(" "), &context.alphabet) => {
                runs.iter().all(|run| prose::is_word(&names[run.columns.start]))
            }
            // Single letters are tiles, unless the next line is mostly digits.
            None => {
                !names.concat().contains(char::is_numeric)
                    && names.iter().all(|name| !context.alphabet.is_blank(name))
                    && matches!(context.alphabet, Alphabet::Numbers)
                    && lines.peek(row.height).is_some_and(prose::is_mostly_digits)
            }
            Some(run) => {
                let mut others = singles
                    .iter()
                    .filter(|group| {
                        !group.name.is_empty() || group.columns.start < run.columns.start
                    })
                    .peekable();
                let has_number = |group: &&ColumnGroup, below: &[String]| {
                    below.get(group.columns.start).is_some_and(|cell| cell.parse::<f64>().is_ok())
                };
                others.peek().is_some()
                    && (others
                        .clone()
                        .all(|group| matches!(group.role, Some(Role::Metadata | Role::Commentary)))
                        || names[run.columns.start] == "0"
                            && Record::peek(lines, row.height, delimiter).is_some_and(|below| {
                                below.cells.len() == names.len()
                                    && others.all(|group| has_number(group, &below.cells))
                            }))
            }
        };
        is_header.then(|| Self { delimiter, line: lines.number(), lines: row.height, groups })
    }

    pub fn width(&self) -> usize {
        self.groups.last().map_or(0, |group| group.columns.end)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(|group| group.name.as_str())
    }

    pub fn names_start(&self) -> bool {
        self.named_start().is_some()
    }

    /// The field whose name says that it holds the start.
    pub fn named_start(&self) -> Option<usize> {
        let with = |role| self.groups.iter().position(|group| group.role == Some(role));
        with(Role::Start).or_else(|| with(Role::Board))
    }

    pub fn named_goal(&self) -> Option<usize> {
        self.groups.iter().position(|group| group.role == Some(Role::Goal))
    }

    pub fn is_tile_columns(&self, field: usize) -> bool {
        self.groups[field].columns.len() > 1
    }

    /// Makes one field for each column group from the `cells` of a row. If `is_spilled` is set, the
    /// cells beyond the header's width are shared equally between the start and the goal.
    pub fn fields(
        &self,
        cells: &[String],
        line: usize,
        context: &Context,
        is_spilled: bool,
    ) -> Vec<RecordField> {
        let boards = [self.named_start(), self.named_goal()];
        let surplus =
            cells.len().saturating_sub(self.width()) / boards.iter().flatten().count().max(1);
        let mut rest = cells;
        let field = |(at, group): (usize, &ColumnGroup)| {
            let extra = if is_spilled && boards.contains(&Some(at)) { surplus } else { 0 };
            let own;
            (own, rest) = rest.split_at(rest.len().min(group.columns.len() + extra));
            let text = own.join(",");
            let rows = match own {
                _ if prose::is_empty(&text) => Vec::new(),
                [_, _, ..] if extra == 0 && own.iter().all(|cell| !cell.contains([' ', '/'])) => {
                    vec![Row::new(
                        line,
                        Gap::Boundary,
                        own.iter().map(|cell| prose::plain(cell)).collect(),
                        text.as_str().into(),
                    )]
                }
                _ => RecordField::rows_of(&text, line, context),
            };
            RecordField { name: group.name.clone(), role: group.role, line, rows, cell: Some(text) }
        };
        self.groups.iter().enumerate().map(field).collect()
    }
}

/// Groups the columns, joining each numbered series such as `c1 c2 c3` or `0 1 2`.
fn group(names: &[String], context: &Context) -> Vec<ColumnGroup> {
    let stem =
        |name: &str| name.contains(char::is_numeric).then(|| name.replace(char::is_numeric, ""));
    let counts_up = |a: &str, b: &str| number(a).zip(number(b)).is_none_or(|(a, b)| a + 1 == b);
    let mut end = 0;
    let group = |run: &[String]| {
        end += run.len();
        let name = if run.len() > 1 { stem(&run[0]).unwrap_or_default() } else { run[0].clone() };
        let role = match context.role_of(&name) {
            None if run.len() > 1 && name.trim_matches('_').eq_ignore_ascii_case("g") => {
                Some(Role::Goal)
            }
            None | Some(Role::Columns) if run.len() > 1 => Some(Role::Board),
            role => role,
        };
        ColumnGroup { name, role, columns: end - run.len()..end }
    };
    names
        .chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b) && counts_up(a, b))
        .map(group)
        .collect()
}
