//! A table of text with column headings, and methods that add and drop columns and format it as Markdown.
//! Other code writes it to a terminal, a spreadsheet or a web page.

use crate::text::escape;

/// A column's heading and alignment.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Text(&'static str),
    Number(&'static str),
}

impl Column {
    pub fn heading(self) -> &'static str {
        let (Self::Text(heading) | Self::Number(heading)) = self;
        heading
    }
}

pub(crate) struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<const N: usize>(
        columns: [Column; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self { columns: columns.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    /// Adds a column that is the same in every row.
    pub fn with_column(mut self, heading: &'static str, value: &str) -> Self {
        self.columns.push(Column::Text(heading));
        self.rows.iter_mut().for_each(|row| row.push(value.into()));
        self
    }

    /// Adds the columns of `right`, which has as many rows.
    pub fn beside(mut self, right: Self) -> Self {
        self.columns.extend(right.columns);
        self.rows.iter_mut().zip(right.rows).for_each(|(row, more)| row.extend(more));
        self
    }

    /// Inserts the columns of `more`, which has as many rows, after the column called `heading`.
    pub fn with_after(mut self, heading: &str, more: Self) -> Self {
        let at = self
            .columns
            .iter()
            .position(|column| column.heading() == heading)
            .map_or(0, |at| at + 1);
        self.columns.splice(at..at, more.columns);
        self.rows.iter_mut().zip(more.rows).for_each(|(row, more)| drop(row.splice(at..at, more)));
        self
    }

    /// Drops the columns that are empty in every row.
    pub fn compact(mut self) -> Self {
        for at in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[at].is_empty()) {
                self.columns.remove(at);
                self.rows.iter_mut().for_each(|row| drop(row.remove(at)));
            }
        }
        self
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = |column: &Column| {
            if let Column::Number(_) = column { "--:".into() } else { "---".into() }
        };
        let mut page =
            line(self.columns.iter().map(|column| escape::markdown(column.heading())).collect());
        page += &line(self.columns.iter().map(rule).collect());
        page.extend(
            self.rows
                .iter()
                .map(|row| line(row.iter().map(|cell| escape::markdown(cell)).collect())),
        );
        page
    }

    /// A `tabular`. The words of a heading stand one above another, to keep the table narrow.
    pub fn latex(&self) -> String {
        let line = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
        let side = |column: &Column| if let Column::Number(_) = column { 'r' } else { 'l' };
        let heading = |column: &Column| {
            let words = Vec::from_iter(column.heading().split(' ').map(escape::latex));
            format!(r"\shortstack[{}]{{\strut {}}}", side(column), words.join(r"\\\strut "))
        };
        let rows =
            self.rows.iter().map(|row| line(row.iter().map(|cell| escape::latex(cell)).collect()));
        format!(
            "\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n",
            String::from_iter(self.columns.iter().map(side)),
            line(self.columns.iter().map(heading).collect()),
            String::from_iter(rows)
        )
    }
}

/// Formats `value` as a cell of a table. `None` gives an empty cell.
pub(crate) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
