//! Recognises the header of a table of boards, and splits each later row into named fields.
//!
//! A series of numbered columns, as in `id,c1,c2,c3,c4`, becomes one field that holds a board.

use super::alphabet::{Alphabet, number};
use super::candidate::holds_board;
use super::labels::TERMINATORS;
use super::prose::{self, OPENERS};
use super::record::Field;
use super::row::{Context, Row};
use crate::text::lines::Lines;
use crate::text::table::{DELIMITERS, Record};
use crate::text::vocabulary::Role;
use std::sync::Arc;

/// The columns of one field: a single column, or a series such as `c1,c2,c3` with one tile each.
pub(super) struct ColumnGroup {
    pub name: String,
    role: Option<Role>,
    first: usize,
    pub width: usize,
}

pub(super) struct Header {
    pub row: Record,
    pub groups: Vec<ColumnGroup>,
}

impl Header {
    /// Parses the next line, whose text is `text`, as a header, without consuming it.
    pub fn peek(text: &str, lines: &mut Lines, context: &Arc<Context>) -> Option<Self> {
        let has_names = text.contains(char::is_alphabetic) || text.starts_with(DELIMITERS);
        let is_code =
            text.trim_end().ends_with(TERMINATORS) || text.trim_start().starts_with(OPENERS);
        let has_rows = text.contains('/') || text.contains("; ");
        if !has_names || is_code || has_rows && holds_board(text, &context.alphabet) {
            return None;
        }
        let width = |row: &Record, lines: &mut Lines| {
            row.cells.len() * usize::from(is_header(row, lines, context))
        };
        let row = Record::find_header(lines, 1, &width)?;
        // NumPy writes a header as a comment.
        Some(Self { groups: groups_of(&row, context), row })
            .filter(|header| !text.starts_with(['#', '/', '%']) || header.named_start().is_some())
    }

    /// The field whose name says that it holds the start.
    pub fn named_start(&self) -> Option<usize> {
        self.with_role(Role::Start).or(self.with_role(Role::Board))
    }

    pub fn with_role(&self, role: Role) -> Option<usize> {
        self.groups.iter().position(|group| group.role == Some(role))
    }

    /// Makes a field of each group's cells in `row`. If the row `is_spilled`, because a board such
    /// as `1,2,3,0` has no quotes, the start and the goal share the surplus cells equally.
    pub fn fields(&self, row: &Record, is_spilled: bool, context: &Arc<Context>) -> Vec<Field> {
        let boards = [self.named_start(), self.with_role(Role::Goal)];
        let surplus = row.cells.len().saturating_sub(self.row.cells.len());
        let share = usize::from(is_spilled) * surplus / boards.iter().flatten().count().max(1);
        let mut cells = row.cells.iter().map(String::as_str);
        let field = |(ColumnGroup { name, role, width, .. }, at): (&ColumnGroup, usize)| {
            let extra = if boards.contains(&Some(at)) { share } else { 0 };
            let own = Vec::from_iter(cells.by_ref().take(width + extra));
            let text = own.join(",");
            if own.len() < 2 || extra > 0 || text.contains([' ', '/']) || prose::is_empty(&text) {
                return Field::new(name, *role, row.line, &text, context);
            }
            let tiles = Row::new(row.line, own.into_iter().map(prose::plain).collect(), &text);
            Field { text, ..Field::with_rows(name, *role, row.line, vec![tiles], context) }
        };
        self.groups.iter().zip(0..).map(field).collect()
    }
}

/// Whether `row` has several names and no board.
fn is_header(row: &Record, lines: &mut Lines, context: &Arc<Context>) -> bool {
    let (names, alphabet) =
        (Vec::from_iter(row.cells.iter().map(|name| prose::plain(name))), &context.alphabet);
    if names.iter().filter(|name| !name.is_empty()).count() < 2 || names[0].contains(TERMINATORS) {
        return false;
    }
    let (series, singles): (Vec<_>, Vec<_>) =
        groups_of(row, context).into_iter().partition(|group| group.width > 1);
    let is_name =
        |name: &str| name.contains(char::is_alphabetic) && !prose::has_enough_cells(name, alphabet);
    if !singles.iter().all(|group| matches!(&*group.name, "" | "#") || is_name(&group.name)) {
        return false;
    }
    let Some(numbers) = series.iter().find(|group| number(&names[group.first]).is_some()) else {
        if prose::is_prose(&names.join(" "), alphabet) {
            return series.iter().all(|group| prose::is_word(&names[group.first]));
        }
        // Single letters are tiles, unless the next line is mostly digits.
        let is_letter =
            |name: &String| !name.contains(char::is_numeric) && !alphabet.is_blank(name);
        return matches!(alphabet, Alphabet::Numbers)
            && names.iter().all(is_letter)
            && lines.peek(row.height).is_some_and(prose::is_mostly_digits);
    };
    // Bare numbers, as in `id,0,1,2,3`, are names only if other columns show that they are not tiles.
    let others = Vec::from_iter(
        singles.iter().filter(|group| !group.name.is_empty() || group.first < numbers.first),
    );
    let is_fact =
        |group: &&ColumnGroup| matches!(group.role, Some(Role::Metadata | Role::Commentary));
    let has_figures = |below: Record| {
        below.cells.len() == names.len()
            && others.iter().all(|group| below.cells[group.first].parse::<f64>().is_ok())
    };
    let mut is_above_figures =
        || Record::peek(lines, row.height, row.delimiter).is_some_and(has_figures);
    !others.is_empty()
        && (others.iter().all(is_fact) || names[numbers.first] == "0" && is_above_figures())
}

/// Groups the columns, joining each numbered series such as `c1 c2 c3` or `0 1 2`.
fn groups_of(header: &Record, context: &Arc<Context>) -> Vec<ColumnGroup> {
    let stem =
        |name: &str| name.contains(char::is_numeric).then(|| name.replace(char::is_numeric, ""));
    let counts_up = |a: &str, b: &str| {
        number(a).zip(number(b)).is_none_or(|(a, b)| a.checked_add(1) == Some(b))
    };
    let (names, mut groups) =
        (Vec::from_iter(header.cells.iter().map(|name| prose::plain(name))), Vec::new());
    for run in names.chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b) && counts_up(a, b)) {
        let name = stem(&run[0]).filter(|_| run.len() > 1).unwrap_or_else(|| run[0].clone());
        let role = match context.options.role_of(&name) {
            None if run.len() > 1 && name.trim_matches('_').eq_ignore_ascii_case("g") => {
                Some(Role::Goal)
            }
            None | Some(Role::Columns) if run.len() > 1 => Some(Role::Board),
            role => role,
        };
        let first = groups.last().map_or(0, |last: &ColumnGroup| last.first + last.width);
        groups.push(ColumnGroup { name, role, first, width: run.len() });
    }
    groups
}
