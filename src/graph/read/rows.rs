//! Splits a file of edges, estimates or coordinates into rows of cells.
//!
//! Each row has one or two names, and then numbers. Such a file often has no header, and its cells may
//! be separated by spaces. So the separator is the one under which the first lines look most like
//! that, and whatever stands above the first such row is a title.

use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::json::objects_as_table;
use crate::text::lines::Lines;
use crate::text::notes::Notes;
use crate::text::numbers::{decimal_number, grouped_number};
use crate::text::plain::{folded, to_plain};
use crate::text::table::{DELIMITERS, Record};
use crate::text::vocabulary::is_summary;

/// How many lines are looked at to tell the form of a file.
pub(super) const SAMPLE_LINES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::graph) enum Separator {
    Mark(char),
    /// Two spaces or more, as between aligned columns whose names have spaces.
    WideGap,
    Space,
}

impl Separator {
    /// Of those that fit a file equally well, the first is taken.
    pub const ALL: [Self; 7] = [
        Self::Mark('\t'),
        Self::Mark(';'),
        Self::Mark('|'),
        Self::Mark(','),
        Self::Space,
        Self::WideGap,
        Self::Mark(':'),
    ];

    /// The cells of `line`, without the empty ones at its end. It is `None` if a quote never closes.
    pub fn split(self, line: &str) -> Option<Vec<String>> {
        let plain = |c: char| if c.is_whitespace() { to_plain(c) } else { Some(c) };
        let line: String = line.chars().filter_map(plain).collect();
        let (code, _comment) = line.split_once(" # ").unwrap_or((&line, ""));
        let record = match self {
            Self::Mark(mark) => Record::of_line(code, mark),
            Self::WideGap => Record::of_line(&code.replace("  ", "\t"), '\t'),
            Self::Space => Record::of_line(&code.replace('\t', " "), ' '),
        }?;
        let mut cells =
            Vec::from_iter((0..record.cells.len()).map(|at| record.cell(at).into_owned()));
        cells.retain(|cell| matches!(self, Self::Mark(_)) || !cell.is_empty());
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Some(cells)
    }
}

pub(in crate::graph) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%'])
        || line.starts_with("//")
        || line.chars().all(|c| c.is_whitespace() || ",;|-=:+\"`{}[]".contains(c))
}

/// Whether `line` closes the file, as `END OF INPUT` does.
pub(in crate::graph) fn is_end(line: &str) -> bool {
    line.len() < 40
        && ["end of input", "end of file", "end", "eof"]
            .contains(&folded(line.trim_end_matches([',', ';'])).as_str())
}

fn is_number(cell: &str) -> bool {
    decimal_number(cell).or_else(|| grouped_number(cell)).is_some()
}

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// What the rows of a kind of file hold.
#[derive(Clone, Copy)]
pub(super) struct RowShape {
    pub names: usize,
    /// The numbers that every row must have. If a row has one name, all the words before these
    /// numbers belong to it.
    pub numbers: usize,
    pub is_header: fn(&[String]) -> bool,
}

impl RowShape {
    fn cells(self, separator: Separator, line: &str) -> Option<Vec<String>> {
        let mut cells = separator.split(line)?;
        if let Some(words @ 2..) = cells
            .len()
            .checked_sub(self.numbers)
            .filter(|_| self.names == 1 && separator == Separator::Space)
        {
            let name = cells[..words].join(" ");
            cells.splice(..words, [name]);
        } else if separator == Separator::Mark(':') {
            // The line may be an entry of a dictionary, such as `'Arad': 366,`.
            cells
                .iter_mut()
                .for_each(|cell| *cell = cell.trim_matches(['{', '}', '\'', ',', ' ']).into());
        }
        Some(cells)
    }

    /// How much `cells` look like a row of such a file.
    fn score(self, separator: Separator, cells: &[String]) -> usize {
        let cells = without_padding(cells);
        let Some((names, rest)) = cells.split_at_checked(self.names).filter(|_| cells.len() > 1)
        else {
            return 0;
        };
        let is_clean = names
            .iter()
            .all(|name| !name.is_empty() && !name.contains(DELIMITERS) && !name.ends_with(':'));
        match separator {
            Separator::Space | Separator::WideGap if !is_clean => 0,
            _ => {
                1 + usize::from(is_clean)
                    + 2 * usize::from(rest.first().is_some_and(|cell| is_number(cell)))
            }
        }
    }
}

fn without_padding(cells: &[String]) -> &[String] {
    &cells[cells.iter().take_while(|cell| cell.is_empty()).count()..]
}

/// How the numbers so far have used a comma or a point.
#[derive(Default)]
struct MarkUse {
    /// Whether some number, such as `1,5`, has it as a decimal mark.
    is_decimal: bool,
    /// The first number, such as `1,200`, in which it could also group digits, and its line.
    doubtful: Option<(usize, String)>,
}

pub(super) struct Rows {
    pub lines: Lines,
    shape: RowShape,
    pub separator: Separator,
    /// The header, if the file has one whose words are known.
    pub header: Option<Row>,
    /// The other rows above the data.
    pub titles: Vec<Row>,
    /// The cells of the first row of data.
    pub first: Vec<String>,
    pub notes: Notes,
    /// The comma, and then the point.
    marks: [MarkUse; 2],
}

impl Rows {
    pub fn open(lines: Lines, shape: RowShape) -> Result<Self, Error> {
        let mut lines = objects_as_table(lines)?;
        while lines.peek(0).is_some_and(is_comment) {
            lines.next();
        }
        let top = lines.number();
        let texts = (0..SAMPLE_LINES).map_while(|ahead| {
            Some((top + ahead, lines.peek(ahead).filter(|text| !is_end(text))?.to_owned()))
        });
        let texts = Vec::from_iter(texts.filter(|(_, text)| !is_comment(text)));
        let split = |separator| {
            let row = |(line, text): &(usize, String)| Row {
                line: *line,
                cells: shape.cells(separator, text).unwrap_or_default(),
            };
            (separator, Vec::from_iter(texts.iter().map(row)))
        };
        let is_header = |row: &Row| {
            (shape.is_header)(&row.cells) && !row.cells.iter().any(|cell| is_number(cell))
        };
        let score = |(separator, rows): &(Separator, Vec<Row>)| {
            rows.iter().map(|row| shape.score(*separator, &row.cells)).sum::<usize>()
                + 2 * rows.iter().take(9).filter(|row| is_header(row)).count()
        };
        let separators = Separator::ALL
            .into_iter()
            .filter(|&separator| shape.names == 1 || separator != Separator::Mark(':'));
        let (separator, mut titles) =
            separators.rev().map(split).max_by_key(score).expect("there are separators");
        let (first_data, named) =
            (first_data_row(&titles, shape), titles.iter().position(is_header));
        // A title can look like a row of data, but a row of data is seldom as wide as the header.
        let is_top = |&at: &usize| {
            at <= first_data
                || titles[..at].iter().all(|row| row.cells.len() != titles[at].cells.len())
        };
        let named = named.filter(is_top);
        let first = titles.drain(named.map_or(first_data, |at| at + 1)..).next();
        let header = named.and_then(|_| titles.pop());
        lines.skip_lines(header.as_ref().or(titles.last()).map_or(0, |row| row.line + 1 - top));
        let first = first.map_or_else(Vec::new, |row| {
            if header.is_some() { row.cells } else { without_padding(&row.cells).into() }
        });
        let mut notes = Notes::default();
        titles.iter().for_each(|title| notes.skip(title.line));
        Ok(Self {
            lines,
            shape,
            separator,
            header,
            titles,
            first,
            notes,
            marks: Default::default(),
        })
    }

    /// The number of cells in a row.
    pub fn width(&self) -> usize {
        self.header.as_ref().map_or(self.first.len(), |header| header.cells.len())
    }

    /// Parses `cell` of `row`, which is its `what`, such as "cost".
    pub fn number(&mut self, row: &Row, at: usize, what: &str) -> Result<f64, Error> {
        let Some(cell) = row.cells.get(at).filter(|cell| !cell.is_empty()) else {
            return Err(Error::input(format!("the {what} is missing")));
        };
        let plain = decimal_number(&cell.replace('−', "-"));
        for (mark, seen) in [',', '.'].into_iter().zip(&mut self.marks).filter(|_| plain.is_some())
        {
            let Some((whole, fraction)) = cell.split_once(mark) else { continue };
            if fraction.len() != 3
                || whole.trim_start_matches('-').len() > 3
                || whole.starts_with('0')
            {
                seen.is_decimal = true;
            } else if seen.doubtful.is_none() {
                seen.doubtful = Some((row.line, cell.clone()));
            }
        }
        let advice = if self.separator == Separator::Space {
            "; if names have spaces, put commas between the cells"
        } else {
            ""
        };
        let infinity =
            ["inf", "infinity", "∞"].contains(&folded(cell).as_str()).then_some(f64::INFINITY);
        let number = plain.or_else(|| grouped_number(cell)).or(infinity);
        number.ok_or_else(|| {
            Error::input(format!("the {what} {} is not a number{advice}", quote(cell)))
        })
    }

    /// Fails if some doubt remains at the end of the file. `is_node` tells a title from a mistyped row.
    pub fn finish(&mut self, is_node: impl Fn(&str) -> bool) -> Result<Vec<String>, Error> {
        // A point is a decimal mark unless the file shows that a comma is one.
        let [comma, point] = std::mem::take(&mut self.marks);
        if let Some((line, cell)) = if comma.is_decimal { point.doubtful } else { comma.doubtful } {
            let fault = format!(
                "{} could be a whole or a decimal number; use points for decimals, and no mark for thousands",
                quote(&cell)
            );
            return Err(Error::input(fault).at_line(line));
        }
        let is_data = |row: &&Row| {
            let names = without_padding(&row.cells).get(..self.shape.names).unwrap_or_default();
            let nodes = names.iter().filter(|name| is_node(name)).count();
            nodes == self.shape.names
                || nodes > 0
                    && row.cells.len() == self.width()
                    && self.separator != Separator::Space
        };
        match self.titles.iter().chain(&self.header).find(is_data) {
            Some(row) => {
                let fault = "this line names a node, but is not written like the lines below it; correct or remove it";
                Err(Error::input(fault).at_line(row.line))
            }
            None => Ok(self.notes.sentences()),
        }
    }
}

/// The index of the first row that is written as most of `rows` are.
fn first_data_row(rows: &[Row], shape: RowShape) -> usize {
    let form = |row: &Row| {
        let cells = without_padding(&row.cells);
        let has_number =
            cells.get(shape.names).is_some_and(|cell| is_number(cell) || cell.starts_with('{'));
        (has_number, cells.len(), cells.iter().take(shape.names).all(|name| is_number(name)))
    };
    let forms = Vec::from_iter(rows.iter().map(form));
    let usual = forms
        .iter()
        .max_by_key(|&form| (forms.iter().filter(|&other| other == form).count(), *form));
    // Among names that are numbers, a row of words is a header, unless it has a number of its own.
    let is_data = |&(has_number, width, is_numeric): &(bool, usize, bool)| {
        usual.is_some_and(|&usual| {
            (has_number, width) == (usual.0, usual.1) && (is_numeric || !usual.2 || has_number)
        })
    };
    forms.iter().position(is_data).unwrap_or(0)
}

impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = self.lines.number();
            let text = match self.lines.next()? {
                Ok(text) if is_end(&text) => {
                    let below = (line + 1..)
                        .zip(&mut self.lines)
                        .find(|(_, text)| !text.as_deref().is_ok_and(is_comment));
                    below.into_iter().for_each(|(line, _)| {
                        self.notes.remark(line, "the rest is skipped, since the input has ended")
                    });
                    return None;
                }
                Ok(text) => text,
                Err(error) => return Some(Err(error)),
            };
            let refuse = |fault: &str| Some(Err(Error::input(fault).at_line(line)));
            if is_comment(&text) {
                // Such a line could be meant as data, since a name may begin with `#`.
                if text
                    .trim_start()
                    .get(1..)
                    .is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
                {
                    self.notes.skip(line);
                }
                continue;
            }
            let Some(mut cells) = self.shape.cells(self.separator, &text) else {
                return refuse("a quote is opened and never closed");
            };
            if self.header.is_none() {
                cells = without_padding(&cells).into();
            }
            let is_total = cells.first().is_some_and(|cell| is_summary(cell))
                && cells.get(1).is_none_or(|cell| cell.is_empty() || self.shape.names == 1);
            if is_total || self.header.as_ref().is_some_and(|header| header.cells == cells) {
                self.notes.skip(line);
            } else if cells.len() > self.width() && !cells[self.width().max(1) - 1].starts_with('{')
            {
                return refuse(&format!(
                    "the row has {} cells, where {} are expected; put quotes around a cell that holds the separator",
                    cells.len(),
                    self.width()
                ));
            } else {
                return Some(Ok(Row { line, cells }));
            }
        }
    }
}
